//! `merels match`, through the real binary and real child engines.

#[path = "../common/mod.rs"]
mod common;
mod exam;
mod faults;
mod judging;
mod mock;
mod outputs;
mod play;
mod provenance;
mod ratings;
mod refusals;
mod resume;
mod rule_sets;
mod sanmill;

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use common::Finished;
use serde_json::Value;
use tempfile::TempDir;

/// This binary against itself, deterministic and with decisive games.
const TWO_ENGINES: &str = r#"
[[engine]]
name = "deep"
limit = "depth 3"
options = { Hash = 1 }

[[engine]]
name = "shallow"
limit = "depth 1"
options = { Hash = 1 }
"#;

/// A scratch directory with a match file, in which the runner is started.
struct Arena(TempDir);

impl Arena {
    fn new(match_file: &str) -> Self {
        let arena = Self(TempDir::new().unwrap());
        arena.write("match.toml", match_file);
        arena
    }

    /// A match of `tests/data`, with its folder as `out`.
    fn stored(name: &str) -> Self {
        let stored = common::data(name);
        let arena = Self::new(&fs::read_to_string(stored.join("match.toml")).unwrap());
        fs::create_dir(arena.path("out")).unwrap();
        for name in ["match.json", "journal.jsonl", "generated-openings.txt"] {
            fs::copy(stored.join(name), arena.path("out").join(name)).unwrap();
        }
        arena
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command that plays the match with these flags, which are split at blanks.
    fn command(&self, flags: &str) -> Command {
        let mut command = common::merels(["match", "match.toml"]);
        command.args(flags.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn run(&self, flags: &str) -> Finished {
        common::finish(&mut self.command(flags), "")
    }

    /// The same, as on a disk that is full once a file has so many blocks of 512 bytes.
    #[cfg(unix)]
    fn run_with_file_limit(&self, blocks: u32, flags: &str) -> Finished {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" match match.toml {flags}");
        common::finish(Command::new("sh").args(["-c", &script, common::BINARY]).current_dir(&self.0), "")
    }

    /// Plays the match into `out`, and gives its `result.json`.
    #[track_caller]
    fn play(&self) -> Value {
        self.run("--out out --log log").success();
        self.result("out")
    }

    fn result(&self, dir: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{dir}/result.json"))).unwrap()
    }

    /// The value of one tag in each game of `out`.
    fn tags(&self, name: &str) -> Vec<String> {
        let (pgn, start) = (self.read("out/games.pgn"), format!("[{name} \""));
        pgn.lines()
            .filter_map(|line| Some(line.strip_prefix(&start)?.strip_suffix("\"]")?.to_owned()))
            .collect()
    }

    /// The words of a folder's games, without the times.
    fn games(&self, dir: &str) -> Vec<String> {
        let pgn = self.read(&format!("{dir}/games.pgn"));
        pgn.split_whitespace().filter(|word| !word.ends_with("s}")).map(str::to_owned).collect()
    }

    /// Waits until no mock engine is running: each holds a lock for as long as it lives.
    #[track_caller]
    fn assert_no_mock_lives(&self) {
        let file = File::open(self.path(mock::ALIVE)).unwrap();
        wait_until("the mock engines have ended", || file.try_lock().is_ok());
    }
}

#[track_caller]
fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The standing of one engine.
fn standing<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["standings"].as_array().unwrap().iter().find(|standing| standing["name"] == name).unwrap()
}
