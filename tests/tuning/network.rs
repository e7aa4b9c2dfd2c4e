//! The networks and their files.

use std::fs;

use crate::common::{self, finish, merels, script};

const POSITION: &str = "position startpos moves d6 f4 d2 b4 g4 d7 a4";

fn network_value(setup: &str) -> Option<i32> {
    let replies = script(format!("{setup}\neval\n"));
    let line = replies.lines().find(|line| line.starts_with("network "))?;
    Some(line.split_whitespace().nth(1).unwrap().parse().unwrap())
}

#[test]
fn one_is_the_default_in_each_large_variant_until_the_hand_written_terms_are_asked_for() {
    assert!(network_value("").is_some_and(|value| value.abs() < 75), "the empty board is a draw");
    assert!(
        network_value("position startpos moves d6 a7 f4 a1 b4 g7 d2 c5 f6 e3 f2xa7")
            .is_some_and(|value| value < -75)
    );
    for setup in ["Flying off", "Variant noflying", "Variant twelve", "Variant lasker"] {
        assert!(network_value(&format!("setoption {setup}")).is_some(), "{setup}");
    }
    for setup in ["Evaluation handwritten", "placing_men 120", "Variant six", "Skill 10"] {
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
fn a_file_of_version_2_gives_the_value_that_it_gave() {
    let file = common::data("network-v2/six.network.zst");
    let (dir, bytes) =
        (tempfile::tempdir().unwrap(), zstd::decode_all(&fs::read(file).unwrap()[..]).unwrap());
    let path = dir.path().join("six.network");
    fs::write(&path, bytes).unwrap();
    let setup = format!("setoption Variant six\nsetoption NetworkFile {}", path.display());
    assert_eq!(network_value(&format!("{setup}\nposition startpos moves b4 c5 d6 f2")), Some(13));
}

#[test]
fn a_network_of_another_game_is_refused_whichever_is_set_first() {
    let file = format!("setoption NetworkFile {}/assets/nine.network", env!("CARGO_MANIFEST_DIR"));
    for (rules, game) in
        [("Variant twelve", "twelve"), ("Variant lasker", "lasker"), ("Flying off", "nine without flying")]
    {
        for command in ["eval", "go depth 1"] {
            for setup in [format!("{file}\nsetoption {rules}"), format!("setoption {rules}\n{file}")] {
                let replies = script(format!("{setup}\n{command}\n"));
                let error = replies.lines().next().unwrap();
                assert!(error.starts_with("info string error: network file "), "{replies}");
                assert!(
                    error.ends_with(&format!("nine.network: made for nine, and not used for {game}")),
                    "{error}"
                );
            }
        }
    }
    assert!(script(format!("setoption Variant twelve\n{file}\n")).contains("not used for twelve"));
    assert_eq!(script(format!("setoption RuleSet wmd\n{file}\n")), "");
    assert_eq!(script(format!("{}\nsetoption Variant twelve\n", file.replace("nine.", "twelve."))), "");
}
