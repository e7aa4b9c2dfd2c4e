//! Going on after an interruption, and putting shards together.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use crate::faults::against_mock;
use crate::{Arena, TWO_ENGINES, wait_until};

const JOURNAL: &str = "out/journal.jsonl";

/// A match that has been played without a break into `whole`.
fn played_whole(terms: &str) -> Arena {
    let arena = Arena::new(&format!("{terms}\nconcurrency = 2\nno_progress_plies = 20\n{TWO_ENGINES}"));
    arena.run("--out whole").success();
    arena
}

#[track_caller]
fn assert_like_the_whole(arena: &Arena) {
    assert_eq!(arena.read("out/result.json"), arena.read("whole/result.json"));
    assert_eq!(arena.games("out"), arena.games("whole"));
}

fn start(arena: &Arena, flags: &str) -> Child {
    arena.command(flags).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// The games that the last run played, for each of which two engines were told of a new game.
fn games_logged(arena: &Arena) -> usize {
    arena.read("log").matches("inewgame\n").count() / 2
}

pub fn contents(arena: &Arena, dir: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(arena.path(dir)).unwrap().map(|file| file.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn a_killed_match_goes_on_and_plays_no_game_twice() {
    let arena = played_whole("games = 40");
    let finished = || {
        fs::read(arena.path(JOURNAL)).map_or(0, |bytes| bytes.iter().filter(|&&byte| byte == b'\n').count())
    };
    let mut runner = start(&arena, "--out out");
    wait_until("some games are over", || finished() >= 3);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let before = finished();
    arena.play();
    assert_eq!(games_logged(&arena), 40 - before);
    assert_like_the_whole(&arena);
}

#[test]
fn writes_that_were_cut_off_lose_only_their_own_game() {
    let arena = played_whole("games = 8");
    arena.run("--out out").success();
    for name in [JOURNAL, "out/games.pgn", "out/generated-openings.txt", "out/result.json"] {
        let text = arena.read(name);
        arena.write(name, &text[..text.len() - 4]);
    }
    arena.play();
    assert_eq!(games_logged(&arena), 1);
    assert_like_the_whole(&arena);
}

#[test]
#[cfg(unix)]
fn a_match_that_cannot_write_stops_and_later_goes_on() {
    let arena = played_whole("games = 40");
    assert!(arena.run_with_file_limit(16, "--out out").failure(1).contains("journal.jsonl"));
    arena.play();
    assert!(games_logged(&arena) < 40);
    assert_like_the_whole(&arena);
}

#[test]
fn a_changed_file_is_explained_and_nothing_is_touched() {
    let arena = played_whole("games = 2");
    let (file, before) = (arena.read("match.toml"), contents(&arena, "whole"));
    arena.write(
        "match.toml",
        file.replace("depth 3", "depth 4").replace("games = 2", "games = 2\nflying = 'off'"),
    );
    let error = arena.run("--out whole").failure(1);
    assert!(error.contains("engine 1 limit was `depth 3` and is now `depth 4`"), "{error}");
    assert!(error.contains("flying was not set and is now `off`"), "{error}");
    assert_eq!(contents(&arena, "whole"), before);

    arena.write("match.toml", format!("# The same match.\nseed = 1\n{}", file.replace('\n', "\r\n")));
    arena.run("--out whole").success();
    assert_eq!(contents(&arena, "whole"), before);
}

#[test]
fn a_changed_opening_file_is_a_changed_match() {
    let arena = Arena::new(&format!("games = 2\nopenings.file = 'book'\n{TWO_ENGINES}"));
    arena.write("book", "d6 f4");
    arena.play();
    arena.write("book", "d6 d2");
    let error = arena.run("--out out").failure(1);
    assert!(error.contains("openings was `1 from a file") && error.contains("`, in book\n"), "{error}");
}

#[test]
fn damage_inside_the_journal_is_an_error_with_its_line() {
    let arena = Arena::new(&format!("games = 4\n{TWO_ENGINES}"));
    arena.play();
    arena.write(JOURNAL, arena.read(JOURNAL).replace("{\"index\":1,", "{\"index\":1"));
    assert!(arena.run("--out out").failure(1).contains("journal.jsonl: line 2 is damaged"));
}

#[test]
fn two_runners_cannot_share_a_folder() {
    let arena = against_mock("limit = 'depth 1'", "stall");
    let mut first = start(&arena, "--out out");
    wait_until("the first is playing", || arena.path("out/games.pgn").exists());
    let second = arena.run("--out out");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.failure(1).contains("another merels is playing"));
}

#[test]
fn merged_shards_give_the_result_of_one_run() {
    let arena = played_whole("games = 10");
    for shard in 1..=3 {
        arena.run(&format!("--out part{shard} --shard {shard}/3")).success();
    }
    assert_eq!(arena.result("part3")["games"], 2);
    assert!(arena.run("--out out --merge part3 part1").failure(1).contains("4 games are missing"));
    arena.run("--out out --merge part1 part2").success();
    assert_like_the_whole(&arena);
}

#[test]
fn merged_shards_stop_an_sprt_where_one_run_does() {
    let arena = played_whole("games = 120\nsprt = { elo0 = 0, elo1 = 200 }");
    assert!(arena.result("whole")["games"].as_u64().unwrap() < 120);
    for shard in 1..=2 {
        arena.run(&format!("--out part{shard} --shard {shard}/2")).success();
    }
    arena.run("--out out --merge part1 part2").success();
    assert_like_the_whole(&arena);
}

#[test]
fn a_shard_of_another_match_is_not_merged() {
    let arena = played_whole("games = 2");
    arena.write("match.toml", format!("seed = 2\n{}", arena.read("match.toml")));
    assert!(arena.run("--out out --merge whole").failure(1).contains("seed was `1` and is now `2`"));
    assert!(!arena.path("out").exists());
}

#[test]
fn a_folder_of_version_1_is_resumed() {
    let arena = Arena::stored("match-v1");
    let journal = arena.read(JOURNAL);
    assert_eq!(arena.play()["games"], 4);
    assert_eq!(games_logged(&arena), 1);
    assert!(arena.read(JOURNAL).starts_with(&journal));
    let last_opening = arena.read("out/generated-openings.txt").lines().nth(1).unwrap().to_owned();
    assert!(arena.read("log").contains(&format!("position startpos moves {last_opening}\n")));

    arena.write("out/match.json", "{\"version\": 3}");
    assert!(arena.run("--out out").failure(1).contains("is of version 3"));
}
