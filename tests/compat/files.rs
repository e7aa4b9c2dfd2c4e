//! The files in `tests/data/release-1.0`, through the real program.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::{self, Finished, script};

/// A copy of the release's files to work in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy(&common::data("release-1.0"), folder.path());
        Self(folder)
    }

    fn run(&self, line: &str) -> Finished {
        common::finish(common::merels(shlex::split(line).unwrap()).current_dir(&self.0), "")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

fn set_path(option: &str, name: &str) -> String {
    format!("setoption name {option} value {}\n", common::data(name).display())
}

#[test]
fn tables_and_their_opening_give_exact_values() {
    let ask = |variant, position| {
        let tables = set_path("TablesPath", "tables-v1");
        script(format!("{tables}setoption Variant {variant}\nposition {position}\ngo depth 1\n"))
    };
    let replies = ask("six", "startpos moves d6");
    assert!(replies.contains("score cp 0 ") && !replies.contains("info string"), "{replies}");
    let replies = ask("three", "fen B.W/.WB/BW. w 0 0");
    assert!(replies.contains("score mate") && !replies.contains("tbhits 0 "), "{replies}");
}

#[test]
fn an_unfinished_solve_goes_on_to_the_same_tables() {
    let folder = Folder::new();
    let resumed = folder.run("solve --variant six --no-progress-plies 0 --dir unfinished-solve");
    assert!(resumed.stderr.contains("3 already finished"), "{resumed:?}");
    resumed.success();
    folder.run("tables verify --dir unfinished-solve").success();
    let stats = folder.run("tables stats --variant six --dir unfinished-solve").success();
    // As release 1.0 counted them. The first is seeded from a resume file, and the last from all.
    for counts in ["4\t4\t33087\t15560\t8101\t37\t38", "6\t6\t61736\t27145\t16819\t37\t36"] {
        assert!(stats.contains(counts), "{stats}");
    }
}

#[test]
fn weights_are_taken() {
    let replies = script(format!(
        "setoption Variant six\n{}params\n",
        set_path("WeightsFile", "release-1.0/weights.toml")
    ));
    let row = replies.lines().find(|line| line.starts_with("placing_men ")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("117"), "{replies}");
    assert!(!replies.contains("error"), "{replies}");
}

#[test]
fn a_network_gives_the_values_that_it_gave() {
    let network = set_path("NetworkFile", "release-1.0/nine.network");
    let replies =
        script(format!("{network}position startpos moves d6 a7 f4 a1 b4 g7 d2 c5 f6 e3 f2xa7\neval\n"));
    let row = replies.lines().find(|line| line.starts_with("network ")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("-266"), "{replies}");
    assert!(!replies.contains("info string"), "{replies}");
}

#[test]
fn an_unfinished_match_goes_on() {
    let folder = Folder::new();
    let played = folder.read("match/journal.jsonl");
    folder.run("match match.toml --out match").success();
    let journal = folder.read("match/journal.jsonl");
    assert!(journal.starts_with(&played));
    assert_eq!((played.lines().count(), journal.lines().count()), (2, 6));
    assert!(folder.read("match/result.json").contains("\"complete\": true"));
    let report = folder.read("match/report.html");
    assert!(
        report.contains("e5 book;b4 +0.02/10 0.029s;e3 -0.16/2 0.040s;") && report.contains("{\"number\":6,")
    );
    let reviewed = folder.run("analyse match/games.pgn --depth 1 --format json").success();
    assert!(reviewed.contains("\"game\":6"), "{reviewed}");
}

#[test]
fn training_data_is_fitted_and_continued() {
    let folder = Folder::new();
    folder.run("tune positions.csv --out new.toml").success();
    assert!(folder.read("new.toml").contains("variant = \"six\""));
    let old = folder.read("positions.csv");
    folder.run("datagen --variant six --nodes 100 --positions 120 --out positions.csv").success();
    let added = folder.read("positions.csv").strip_prefix(&old).map(|rows| rows.lines().count());
    assert_eq!(added, Some(20));
}

#[test]
fn an_unfinished_spsa_goes_on() {
    let folder = Folder::new();
    let flags =
        "--variant six --tune moving_men=40,moving_mobility=4 --limit 'depth 3' --games 120 --batch 4";
    let resumed = folder.run(&format!("spsa {flags} --out spsa.toml"));
    assert!(resumed.stderr.contains("continuing after 8 games"), "{resumed:?}");
    resumed.success();
    assert!(folder.read("spsa.state.json").contains("\"now\":{\"pairs\":60,"));
}
