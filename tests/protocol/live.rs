//! A running engine, for tests that must see one reply before they say more.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::common::BINARY;

/// Only a hang takes this long, however loaded the machine is.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Live {
    child: Child,
    lines: Receiver<String>,
}

impl Live {
    pub fn start() -> Self {
        let mut child = Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// An engine that has answered the handshake of `dialect`.
    pub fn greeted(dialect: &str) -> Self {
        let mut engine = Self::start();
        engine.send(dialect).until(&format!("{dialect}ok"));
        engine
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self
    }

    /// The next line; `None` once the engine has ended.
    #[track_caller]
    pub fn next(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
        }
    }

    /// The output up to and with the first line that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> String {
        let mut output = String::new();
        loop {
            let line = self.next().unwrap_or_else(|| panic!("the engine ended before '{prefix}':\n{output}"));
            output.extend([&line, "\n"]);
            if line.starts_with(prefix) {
                return output;
            }
        }
    }

    /// Sends a command that has a reply of one line.
    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines).next().expect("the engine ended")
    }

    /// Checks that no `bestmove` comes before the answer to an `isready`.
    #[track_caller]
    pub fn assert_searching(&mut self) {
        let output = self.send("isready").until("readyok");
        assert!(!output.contains("bestmove"), "{output}");
    }

    pub fn close_input(&mut self) -> &mut Self {
        self.child.stdin = None;
        self
    }

    /// The remaining output of an engine that must now end with success.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let output = std::iter::from_fn(|| self.next()).map(|line| line + "\n").collect();
        assert!(self.child.wait().unwrap().success());
        output
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
