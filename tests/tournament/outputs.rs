//! The log, a game played again, and what a match may write to.

use crate::faults::against_mock;
use crate::{Arena, TWO_ENGINES};

#[test]
fn the_log_tells_each_engines_games_and_their_verdicts() {
    let arena = against_mock("limit = 'depth 1'", "none");
    arena.play();
    let log = arena.read("log");
    let remarks =
        log.lines().filter(|line| line.contains(" mock[")).filter_map(|line| line.split_once("] # "));
    assert_eq!(
        remarks.map(|(_, remark)| remark).collect::<Vec<_>>(),
        [
            "game 1: Black against merels",
            "game 1: 1-0, no move given: Black gave no move in a live game",
            "game 2: White against merels",
            "game 2: 0-1, no move given: White gave no move in a live game",
        ]
    );
}

#[test]
fn one_game_is_played_again_with_or_without_its_folder() {
    let arena = Arena::new(&format!("games = 6\n{TWO_ENGINES}"));
    arena.run("--out out --variant twelve").success();
    let (journal, stored) = (arena.read("out/journal.jsonl"), arena.games("out").join(" "));
    assert!(arena.read("out/report.html").contains("\"merels match match.toml --out out --variant=twelve\""));
    for flags in ["--out out", ""] {
        let run = arena.run(&format!("--variant=twelve --game 4 {flags}"));
        assert!(run.stderr.starts_with("game 4, shallow against deep: "), "{run:?}");
        assert_eq!(run.stderr.contains("the same moves"), !flags.is_empty());
        let words: Vec<_> = run.stdout.split_whitespace().filter(|word| !word.ends_with("s}")).collect();
        assert!(run.stdout.contains("[Round \"4\"]") && stored.contains(&words.join(" ")));
    }
    assert_eq!(arena.read("out/journal.jsonl"), journal);
    for (flags, message) in [
        ("--game 7", "there is no game 7: the match has 6"),
        ("--game 0", "numbered from 1"),
        ("--game 1 --out nowhere", "nowhere holds no match"),
        ("--game 1 --out out", "variant was `twelve`"),
    ] {
        assert!(arena.run(flags).failure(1).contains(message), "{flags}");
    }
}

#[test]
fn a_forfeit_that_is_played_again_shows_its_last_lines() {
    let stderr = against_mock("limit = 'depth 1'", "exit").run("--game 2").stderr;
    assert!(stderr.contains("\n< go depth 1\n! out of cheese\n"), "{stderr}");
}

#[test]
fn the_log_may_be_no_file_that_the_match_needs() {
    let engines = TWO_ENGINES.replacen("Hash = 1", "Hash = 1, WeightsFile = 'weights'", 1);
    let arena = Arena::new(&format!("games = 2\nopenings.file = 'book'\n{engines}"));
    arena.write("book", "d6 f4");
    arena.write("weights", "");
    for log in ["match.toml", "./book", "weights", "out/journal.jsonl"] {
        for flags in ["--out out", "--out out --game 1"] {
            assert!(
                arena.run(&format!("{flags} --log {log}")).failure(1).contains("this run needs that file")
            );
        }
    }
    assert_eq!((arena.read("book"), arena.path("out").exists()), ("d6 f4".to_owned(), false));
}

#[test]
fn a_match_does_not_overwrite_the_games_that_are_its_openings() {
    let arena = Arena::new(&format!("games = 2\nopenings.file = 'games.pgn'\n{TWO_ENGINES}"));
    arena.write("games.pgn", "d6 f4");
    assert!(arena.run("--out .").failure(1).contains("this run needs that file"));
}

#[test]
#[cfg(unix)]
fn a_log_that_cannot_be_written_stops_the_match() {
    let arena = Arena::new(&format!("games = 40\n{TWO_ENGINES}"));
    let run = arena.run_with_file_limit(40, "--out out --log log");
    assert!(run.failure(1).contains("cannot write the log log"));
    assert!(arena.read("out/journal.jsonl").lines().count() < 40);
}

#[test]
#[cfg(unix)]
fn a_report_that_is_a_link_is_written_through() {
    let arena = Arena::new(&format!("games = 2\n{TWO_ENGINES}"));
    arena.play();
    std::fs::remove_file(arena.path("out/report.html")).unwrap();
    std::os::unix::fs::symlink("../published.html", arena.path("out/report.html")).unwrap();
    arena.play();
    assert!(arena.path("out/report.html").is_symlink() && arena.read("published.html").contains("Standings"));
}

#[test]
#[cfg(unix)]
fn a_slurm_task_plays_on_the_cores_that_it_was_given() {
    for (per_task, expected) in [(None, "--concurrency 64\n"), (Some("8"), "--concurrency 8\n")] {
        let mut job =
            std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments/slurm/job.sh"));
        job.args(["play", "echo", "match.toml", "out", "2"]).env_remove("SLURM_CPUS_PER_TASK");
        job.envs([("SLURM_ARRAY_TASK_ID", "1"), ("SLURM_CPUS_ON_NODE", "64")]);
        job.envs(per_task.map(|cores| ("SLURM_CPUS_PER_TASK", cores)));
        assert!(crate::common::finish(&mut job, "").success().ends_with(expected));
    }
}
