//! `merels datagen`, `tune`, `spsa` and `train`, through the real program.

#[path = "../common/mod.rs"]
mod common;
mod datagen;
mod network;
#[cfg(unix)]
mod outputs;
mod spsa;
mod train;
mod tune;

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use common::Finished;
use merels::engine::Engine;
use merels::rules::Variant;
use tempfile::TempDir;

/// An empty working folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = common::merels(shlex::split(line).unwrap());
        command.current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Finished {
        common::finish(&mut self.command(line), "")
    }

    /// Starts a command, and waits until it has written something to `file`.
    fn start(&self, line: &str, file: &str) -> Running {
        let mut running = Running(self.command(line).stdout(Stdio::null()).spawn().unwrap());
        while !fs::metadata(self.path(file)).is_ok_and(|found| found.len() > 0) {
            assert_eq!(running.0.try_wait().unwrap().filter(|status| !status.success()), None);
            std::thread::sleep(Duration::from_millis(2));
        }
        running
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in a file of `tests/data`.
    fn fetch(&self, name: &str) {
        fs::copy(common::data(name), self.path(name)).unwrap();
    }

    /// An engine that has read one of the folder's files as its `WeightsFile`.
    fn engine(&self, weights: &str) -> Engine {
        let mut engine = Engine::new();
        engine.set_option("WeightsFile", self.path(weights).to_str().unwrap()).unwrap();
        engine
    }

    fn value(&self, weights: &str, name: &str) -> i32 {
        let settings = self.engine(weights).tunables(Variant::Nine);
        settings.iter().find(|setting| setting.name == name).unwrap().value
    }
}

/// A command that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// The cells of a data file's rows: position, result, score, exact value and game.
fn rows(data: &str) -> Vec<Vec<&str>> {
    data.lines().filter(|line| !line.starts_with('#')).skip(1).map(|line| line.split(',').collect()).collect()
}
