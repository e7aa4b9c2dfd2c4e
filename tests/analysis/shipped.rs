//! The exams and books that come with the project.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{finish, merels, script};

/// Each file of a folder, with the variant or the rule set that it is named after.
fn files(folder: &str) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().replace("gar", "morabaraba"), path))
        .collect()
}

#[test]
fn every_exam_has_a_thousand_positions_of_its_variant() {
    for (variant, path) in files("exams") {
        let mut analyse = merels(["analyse", "--variant", &variant, "--depth", "1"]);
        let report = finish(analyse.arg(path), "").success();
        assert!(report.contains(" of 1000; while placing: "), "{variant}");
    }
}

#[test]
fn every_opening_is_legal_in_its_variant() {
    for (variant, path) in files("books") {
        let book = fs::read_to_string(path).unwrap();
        let openings = book.lines().filter(|line| !line.starts_with('#'));
        let commands: Vec<_> = openings.map(|moves| format!("position startpos moves {moves}\n")).collect();
        assert!(commands.len() >= 100, "{variant}");
        assert_eq!(script(format!("setoption variant {variant}\n{}", commands.concat())), "", "{variant}");
    }
}
