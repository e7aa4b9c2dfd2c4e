//! The answers of the exams and the books that ship.
//!
//! Only endings are checked, unless `MERELS_TABLES` names a folder with a whole solve for each, in a
//! subfolder of its name.

use std::path::Path;
use std::{env, fs};

use serde_json::Value;

use crate::{common, json_lines, run_on};

/// Each line of a file, with what `tables probe` says of it where that is all known.
fn probed(file: &str, dir: &Path) -> Vec<(String, Value)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    let mut probe = common::merels(["tables", "probe", "--format", "json", "--dir"]);
    let rows = json_lines(&common::finish(probe.arg(dir).arg(&path), "").success());
    let text = fs::read_to_string(path).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect();
    assert_eq!(lines.len(), rows.len());
    lines.into_iter().zip(rows).filter(|(_, row)| !row.to_string().contains("unknown")).collect()
}

#[test]
fn the_answers_are_those_of_the_tables() {
    let (whole, endings) = (env::var_os("MERELS_TABLES"), crate::folder());
    let dir = whole.as_ref().map_or(endings.path(), Path::new);
    for (variant, flags, in_endings) in [
        ("nine", "--variant nine", 72),
        ("noflying", "--variant noflying --no-progress-plies 0", 6),
        ("twelve", "--variant twelve", 19),
        ("lasker", "--variant lasker --no-progress-plies 0", 41),
        ("gar", "--rule-set gar", 37),
    ] {
        let dir = &dir.join(variant);
        if whole.is_none() {
            run_on(dir, &format!("solve {flags} --max-men 8")).success();
        }
        let exam = probed(&format!("exams/{variant}.txt"), dir);
        assert_eq!(exam.len(), if whole.is_some() { 1000 } else { in_endings }, "{variant}");
        for (line, row) in exam {
            let [_, value, moves] = line.split("; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
            let keeping = row["moves"].as_array().unwrap().iter().filter(|mv| mv["value"] == row["value"]);
            let mut keeping: Vec<_> = keeping.map(|mv| mv["move"].as_str().unwrap()).collect();
            let mut listed: Vec<_> = moves.split(' ').collect();
            keeping.sort_unstable();
            listed.sort_unstable();
            assert_eq!((value.split(' ').next(), listed), (row["value"].as_str(), keeping), "{line}");
        }
        if whole.is_some() {
            let book = probed(&format!("books/{variant}.txt"), dir);
            assert!(book.len() == 200 && book.iter().all(|(_, row)| row["value"] == "draw"), "{variant}");
        }
    }
}
