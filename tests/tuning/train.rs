//! `merels train`, on the variants whose tables are small.

use std::fs;

use crate::Folder;
use crate::common::script;

fn solved(variant: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("solve --variant {variant} --dir .")).success();
    folder
}

/// Trains, and gives the shares of errors that it reports, added up, and the file.
fn train(folder: &Folder, out: &str, flags: &str) -> (f64, Vec<u8>) {
    let report = folder.run(&format!("train --tables . --out {out} {flags}")).success();
    let shares = report.split(' ').filter_map(|word| word.strip_suffix('%')?.parse::<f64>().ok());
    (shares.sum(), fs::read(folder.path(out)).unwrap())
}

#[test]
fn tables_become_a_network_that_the_engine_uses() {
    let folder = solved("six");
    let (before, _) = train(&folder, "short", "--variant six --games 100 --epochs 1");
    let (after, _) = train(&folder, "long", "--variant six --games 100 --epochs 9 --from short");
    assert!(after < 0.7 * before, "{before}, then {after}");

    let replies = script(format!(
        "setoption NetworkFile {}\nsetoption Variant six\neval\n",
        folder.path("long").display()
    ));
    assert!(replies.contains("\nnetwork ") && !replies.contains("error"), "{replies}");
}

#[test]
fn the_seed_decides_the_network_on_any_number_of_threads() {
    let folder = solved("three");
    let bytes = |flags| train(&folder, "out", &format!("--variant three --games 20 --epochs 2 {flags}")).1;
    let first = bytes("--threads 1");
    assert!(first == bytes("--threads 3") && first != bytes("--seed 2"));
}

#[test]
fn excluded_positions_stay_out() {
    let folder = solved("three");
    folder.run("datagen --variant three --positions 300 --out some.csv").success();
    let positions = |flags: &str| -> usize {
        let line = format!("train --variant three --tables . --out n --games 1000 --epochs 1 {flags}");
        // Many threads on many games nest deeply, which tries the stack too.
        let line = line + " --threads 16";
        let progress = folder.run(&line).stderr;
        progress.split(' ').nth(2).unwrap().parse().expect(&progress)
    };
    assert!(positions("--exclude some.csv") + 100 < positions(""));
}

#[test]
fn it_needs_all_the_tables() {
    let folder = Folder::new();
    assert!(folder.run("train --tables . --out my.network").failure(1).contains("merels solve"));
    folder.run("solve --max-men 6 --dir .").success();
    assert!(folder.run("train --tables . --out my.network").failure(1).contains("lacks some tables of nine"));
    assert!(!folder.path("my.network").exists());
}
