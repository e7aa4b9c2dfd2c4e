//! Interrupted solves, and damaged or foreign files.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::{ask, common, copy_of, folder, run_on, six, solved};

/// Each file's checksum, by its name.
pub fn contents(dir: &Path) -> BTreeMap<OsString, u32> {
    let files = fs::read_dir(dir).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), crc32fast::hash(&fs::read(file.path()).unwrap()))).collect()
}

#[test]
fn a_killed_solve_keeps_its_tables_and_goes_on() {
    let dir = folder();
    let mut solve = common::merels(["solve", "--variant", "six", "--threads", "1", "--dir"]);
    let mut child = solve.arg(dir.path()).stderr(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(progress.any(|line| line.contains("5 against 4")));
    child.kill().unwrap();
    child.wait().unwrap();

    let written = || fs::metadata(dir.path().join("six-4-4.table")).unwrap().modified().unwrap();
    let before = written();
    assert!(!run_on(dir.path(), "solve --variant six").stderr.contains("4 against 4"));
    assert_eq!(written(), before);
    assert_eq!(contents(dir.path()), contents(six()));
}

#[test]
fn a_partial_set_grows_into_the_whole() {
    let dir = solved("--variant six --max-men 8");
    assert_eq!(contents(dir.path()).len(), 6);
    run_on(dir.path(), "solve --variant six").success();
    assert_eq!(contents(dir.path()), contents(six()));
}

#[test]
fn any_damage_is_named_played_around_and_mended() {
    let damages: [fn(&mut Vec<u8>); 7] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.push(0),
        |bytes| bytes[0] ^= 1,
        |bytes| bytes[40] ^= 1,
        |bytes| bytes[300] ^= 1,
        |bytes| *bytes = fs::read(six().join("six-3-4.table")).unwrap(),
    ];
    let dir = copy_of(six());
    let path = dir.path().join("six-3-3.table");
    for (number, damage) in damages.into_iter().enumerate() {
        let mut bytes = fs::read(six().join("six-3-3.table")).unwrap();
        damage(&mut bytes);
        fs::write(&path, bytes).unwrap();
        assert!(run_on(dir.path(), "tables verify").failure(1).contains("six-3-3.table"), "damage {number}");

        let replies =
            ask(dir.path(), "six", "position fen W.W/B../...B/.W./B.. w 0 0\ngo depth 4\ngo depth 4");
        let errors: Vec<_> = replies.lines().filter(|line| line.starts_with("info string error:")).collect();
        assert!(errors.len() == 1 && errors[0].contains("six-3-3.table"), "damage {number}: {replies}");
        assert!(replies.contains("unproven") && !replies.contains("bestmove none"), "{replies}");
    }
    fs::write(&path, "not a table").unwrap();
    run_on(dir.path(), "solve --variant six").success();
    assert_eq!(contents(dir.path()), contents(six()));
}

#[test]
fn verify_notices_a_change_to_any_byte() {
    let dir = solved("--variant three");
    assert_eq!(run_on(dir.path(), "tables verify").success(), "1 file verified\n");
    let path = dir.path().join("three-3-3.table");
    let sound = fs::read(&path).unwrap();
    for at in (0..sound.len()).step_by(3) {
        let mut bytes = sound.clone();
        bytes[at] ^= 0x10;
        fs::write(&path, bytes).unwrap();
        assert!(run_on(dir.path(), "tables verify").failure(1).contains("three-3-3.table"), "byte {at}");
    }
}

#[test]
fn tables_of_other_rules_are_neither_used_nor_replaced() {
    let replies = ask(six(), "six", "setoption Flying on\ngo depth 2");
    assert!(
        replies.contains("six-3-3.table: it is for six, Flying off, not for six, Flying on"),
        "{replies}"
    );
    assert!(replies.contains("tbhits 0"), "{replies}");
    assert!(ask(six(), "nine", "go depth 2").contains("holds no tables for nine"));
    assert!(run_on(six(), "solve --variant six --flying on").failure(1).contains("another folder"));
}

#[test]
fn what_cannot_be_done_is_refused_before_it_starts() {
    let dir = folder();
    let refusal = run_on(dir.path(), "solve --variant twelve --capture-per-mill --max-men 6").failure(1);
    assert!(refusal.contains("CapturePerMill"), "{refusal}");
    for (flags, cause) in [
        ("--variant lasker --capture-per-mill --dry-run", "CapturePerMill"),
        ("--rule-set gar --dry-run", "MillReturn"),
        ("--variant six --draw-rules --no-progress-plies 0", "--no-progress-plies"),
        ("--variant six --max-men 6 --hands", "lasker"),
        ("--max-men 9 --memory 1", "--memory"),
    ] {
        let refusal = run_on(dir.path(), &format!("solve {flags}")).failure(1);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(run_on(dir.path(), "solve --max-men 5").failure(2).contains("--max-men"));
    let plan = run_on(dir.path(), "solve --max-men 8 --dry-run").stderr;
    assert!(
        ["6 tables to solve", "Time:", "Memory:", "Disk:"].iter().all(|part| plan.contains(part)),
        "{plan}"
    );
    assert!(run_on(dir.path(), "tables verify").failure(1).contains("holds no such tables"));
    assert!(ask(&dir.path().join("missing"), "six", "isready").contains("error: cannot read the folder"));
}

#[test]
fn files_of_version_1_open() {
    let dir = common::data("tables-v1");
    assert_eq!(run_on(&dir, "tables verify").success(), "3 files verified\n");
    assert!(run_on(&dir, "tables stats --variant three").success().contains("3\t3\t120\t63\t45\t"));
    assert!(ask(&dir, "three", "position fen B.W/.WB/BW. w 0 0\ngo depth 1").contains("score mate"));
    let replies = ask(&dir, "six", "position startpos moves d6\ngo depth 1");
    assert!(replies.contains("score cp 0") && !replies.contains("info string"), "{replies}");
}
