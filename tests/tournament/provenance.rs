//! A match belongs to the files and programs that played it.

use std::fs;

use crate::resume::contents;
use crate::{Arena, TWO_ENGINES, common, mock};

const WEIGHTS: [&str; 2] = ["version = 1\nmoving_men = 90\n", "version = 1\nmoving_men = 91\n"];

fn with_option(terms: &str, option: &str) -> Arena {
    Arena::new(&format!("{terms}\n{}", TWO_ENGINES.replacen("Hash = 1", &format!("Hash = 1, {option}"), 1)))
}

fn with_weights() -> Arena {
    let arena = with_option("games = 4", "WeightsFile = 'tuned.toml'");
    arena.write("tuned.toml", WEIGHTS[0]);
    arena
}

/// A mock that is given the file `data`, against this binary.
fn with_mock(behaviour: &str, keys: &str) -> Arena {
    let engines = format!("[[engine]]\nname = 'merels'\noptions.Hash = 1\n{}", mock::table(behaviour));
    let arena = Arena::new(&format!("games = 2\nlimit = 'depth 1'\n{engines}options.File = 'data'\n{keys}"));
    arena.write("data", "old");
    arena
}

#[track_caller]
fn assert_refused(arena: &Arena, flags: &str, file: &str) {
    let run = arena.run(flags);
    assert!(run.stdout.is_empty(), "{run:?}");
    let error = run.failure(1);
    assert!(error.contains(&format!("played with another version of {file},")), "{flags}: {error}");
}

#[test]
fn other_weights_get_no_verdict_from_the_old_games() {
    let arena = with_weights();
    arena.play();
    let before = contents(&arena, "out");
    arena.write("tuned.toml", WEIGHTS[1]);
    for flags in ["--out out", "--out out --shard 1/2", "--out out --game 1", "--out new --merge out"] {
        assert_refused(&arena, flags, "tuned.toml");
    }
    assert!(contents(&arena, "out") == before && !arena.path("new").exists());

    arena.write("tuned.toml", WEIGHTS[0]);
    assert_eq!(arena.play()["doubts"], serde_json::json!([]));
}

#[test]
fn a_network_and_a_folder_of_tables_count_too() {
    let arena = with_option("games = 2", "NetworkFile = 'my.network'");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/nine.network"), arena.path("my.network")).unwrap();
    arena.play();
    fs::copy(common::data("release-1.0/nine.network"), arena.path("my.network")).unwrap();
    assert_refused(&arena, "--out out", "my.network");

    let arena = with_option("variant = 'three'\ngames = 2", "TablesPath = 'tables'");
    let add = |name: &str| fs::copy(common::data("tables-v1").join(name), arena.path("tables").join(name));
    fs::create_dir(arena.path("tables")).unwrap();
    add("three-3-3.table").unwrap();
    arena.play();
    arena.write("tables/notes.txt", "no table");
    arena.play();
    add("six-3-3.table").unwrap();
    assert_refused(&arena, "--out out", "tables");
}

#[test]
fn shards_must_agree_with_each_other_even_where_their_files_are_absent() {
    let arena = with_weights();
    for (dir, shard, weights) in [("one", 1, WEIGHTS[0]), ("two", 2, WEIGHTS[0]), ("other", 2, WEIGHTS[1])] {
        arena.write("tuned.toml", weights);
        arena.run(&format!("--out {dir} --shard {shard}/2")).success();
    }
    fs::remove_file(arena.path("tuned.toml")).unwrap();
    assert_refused(&arena, "--out out --merge one other", "tuned.toml");
    arena.run("--out out --merge one two").success();
    assert_refused(&arena, "--out out --merge other", "tuned.toml");
    arena.write("tuned.toml", WEIGHTS[1]);
    assert_refused(&arena, "--out out", "tuned.toml");
}

#[test]
fn a_file_that_has_gone_is_missed_even_if_the_engine_does_not_mind() {
    let arena = with_mock("plain", "");
    arena.play();
    fs::remove_file(arena.path("data")).unwrap();
    assert_refused(&arena, "--out out", "data");
}

#[test]
fn no_game_counts_whose_engine_may_have_read_a_file_that_changed_during_the_run() {
    let arena = with_mock("writes-in-play", "");
    assert_refused(&arena, "--out out", "data");
    assert_eq!(arena.result("out")["games"], 0);
}

#[test]
fn what_an_engine_writes_itself_may_change() {
    for (behaviour, keys) in [("writes-at-start", ""), ("writes-in-play", "writes = ['data']")] {
        let arena = with_mock(behaviour, keys);
        arena.run("--out out --shard 1/2").success();
        assert_eq!(arena.play()["games"], 2);
        assert_ne!(arena.read("data"), "old");
    }
}

#[test]
fn a_changed_program_is_told_for_as_long_as_its_games_count() {
    let mock = toml::Value::from(mock::command("plain") + " script");
    let arena = Arena::new(&format!(
        "games = 4\nlimit = 'depth 1'\nengine = [{{ name = 'a' }}, {{ name = 'b', command = {mock} }}]"
    ));
    let is_told = |flags: &str, script: &str| {
        arena.write("script", script);
        arena.run(flags).stdout.contains("An engine's program has changed (script)")
    };
    assert!(!is_told("--out one --shard 1/2", "old"));
    assert!(is_told("--out one --shard 1/2", "new"));
    assert!(!is_told("--out one --shard 1/2", "old"), "the new one has not played");
    assert!(!is_told("--out two --shard 2/2", "new"));
    assert!(is_told("--out out --merge one two", "new"));
    assert!(is_told("--out one", "new") && is_told("--out one", "old"));
    assert!(arena.read("one/report.html").contains("program has changed"));
    assert_eq!(arena.result("one")["doubts"].as_array().unwrap().len(), 1);
}

#[test]
fn a_folder_without_games_takes_any_files() {
    let arena = with_weights();
    arena.run("--out out --shard 3/3").success();
    arena.write("tuned.toml", WEIGHTS[1]);
    assert_eq!(arena.play()["games"], 4);
}

#[test]
fn a_folder_of_version_1_says_that_it_kept_no_record_and_keeps_one_from_then_on() {
    let arena = with_weights();
    arena.run("--out out --shard 1/2").success();
    let manifest: serde_json::Value = serde_json::from_str(&arena.read("out/match.json")).unwrap();
    arena.write(
        "out/match.json",
        serde_json::json!({"version": 1, "settings": manifest["settings"]}).to_string(),
    );
    for _ in 0..2 {
        assert!(arena.run("--out out").success().contains("no record of what tuned.toml held"));
    }
    arena.write("tuned.toml", WEIGHTS[1]);
    assert_refused(&arena, "--out out", "tuned.toml");
}

#[test]
fn a_folder_of_version_2_is_resumed_with_its_own_weights_only() {
    let arena = Arena::stored("match-v2");
    fs::copy(common::data("match-v2/weights.toml"), arena.path("weights.toml")).unwrap();
    let result = arena.play();
    assert!(result["games"] == 4 && result["doubts"][0].as_str().unwrap().contains("this binary"));
    arena.write("weights.toml", WEIGHTS[1]);
    assert_refused(&arena, "--out out", "weights.toml");
}
