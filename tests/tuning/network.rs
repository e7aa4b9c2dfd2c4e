//! The network, its files, and the refusals of its trainer.

use std::fs;

use crate::common::{self, finish, merels, script};

const POSITION: &str = "position startpos moves d6 f4 d2 b4 g4 d7 a4";

fn network_value(setup: &str) -> Option<i32> {
    let replies = script(format!("{setup}\neval\n"));
    let line = replies.lines().find(|line| line.starts_with("network "))?;
    Some(line.split_whitespace().nth(1).unwrap().parse().unwrap())
}

#[test]
fn it_is_the_default_in_nine_until_the_hand_written_terms_are_asked_for() {
    assert!(network_value("").is_some_and(|value| value.abs() < 75), "the empty board is a draw");
    assert!(
        network_value("position startpos moves d6 a7 f4 a1 b4 g7 d2 c5 f6 e3 f2xa7")
            .is_some_and(|value| value < -75)
    );
    for setup in ["Evaluation handwritten", "placing_men 120", "Flying off", "Variant six", "Skill 10"] {
        assert_eq!(network_value(&format!("setoption {setup}")), None, "{setup}");
    }
}

#[test]
fn the_portable_path_searches_the_same_tree() {
    let counts = |replies: String| -> Vec<String> {
        let lines = replies.lines().filter_map(|line| line.split_once(" nps "));
        lines.map(|(start, _)| start.to_owned()).collect()
    };
    let commands = format!("{POSITION}\ngo depth 7\n");
    let portable = counts(finish(merels([""; 0]).env("MERELS_PORTABLE", "1"), &commands).success());
    assert_eq!(portable.len(), 7);
    assert_eq!(portable, counts(script(commands)));
}

/// A network of version 1 with every weight zero but each head's last: it values all positions alike.
fn constant_network() -> Vec<u8> {
    let head = [vec![0; (64 + 32) * 32 + 3 * 32 * 4], 16_384i32.to_le_bytes().to_vec()].concat();
    let body = [vec![0; 3_033 * 128], head.repeat(16)].concat();
    [b"MERELSNN", [1, 1, crc32fast::hash(&body)].map(u32::to_le_bytes).as_flattened(), &body].concat()
}

#[test]
fn a_file_of_version_1_is_used_and_a_damaged_one_refused() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("my.network");
    let (sound, setup) = (constant_network(), format!("setoption NetworkFile {}", path.display()));
    fs::write(&path, &sound).unwrap();
    assert_eq!(network_value(&format!("{setup}\n{POSITION}")), Some(50));
    for (bytes, cause) in [(&sound[..sound.len() - 1], "cut short"), (&sound[1..], "not a Merels network")] {
        fs::write(&path, bytes).unwrap();
        let error = script(format!("{setup}\n"));
        assert!(error.contains("my.network") && error.contains(cause), "{error}");
    }
}

#[test]
fn training_needs_the_tables_of_nine() {
    let dir = tempfile::tempdir().unwrap();
    let out = dir.path().join("my.network");
    let train = |variant| {
        let (tables, out) = (dir.path().to_str().unwrap(), out.to_str().unwrap());
        common::run(["train", "--variant", variant, "--tables", tables, "--out", out]).failure(1)
    };
    assert!(train("nine").contains("merels solve"));
    assert!(train("six").contains("merels tune"));
    assert!(!out.exists());
}
