//! Commands to a running engine, and its answers.

use std::fmt;
use std::time::Duration;

use super::process::{NoReply, Process, Stopwatch};
use super::protocol::Protocol;
use super::script::Script;
use super::transcript::printable;
use crate::protocol::{Command, Reply};
use crate::rules::Color;

/// How long an engine has for the handshake, and to get ready for a game.
pub const READY_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Conversation {
    pub process: Process,
    pub protocol: Protocol,
    /// All that is sent, if it is to be kept.
    pub script: Option<Script>,
    /// The last line sent, and the time since.
    sent: String,
    watch: Stopwatch,
    /// What has come since, apart from the line that was awaited. It is read only on demand, which
    /// keeps the reading off the engine's clock.
    heard: Vec<String>,
}

/// A line that was awaited.
pub struct Answer {
    pub line: String,
    pub reply: Reply,
    pub time: Duration,
}

/// A wait that came to nothing.
#[derive(Debug)]
pub struct Silence {
    pub sent: String,
    pub awaited: &'static str,
    pub cause: NoReply,
    /// The last line since `sent` that means nothing in the protocol.
    stray_line: Option<String>,
}

impl Conversation {
    pub(super) fn new(process: Process, protocol: Protocol) -> Self {
        let (sent, heard) = Default::default();
        Self { process, protocol, script: None, sent, watch: Stopwatch::start(), heard }
    }

    /// Sends commands in one write.
    pub fn send(&mut self, commands: &[Command]) {
        let lines: Vec<_> = commands.iter().map(|command| command.spell(self.protocol.dialect())).collect();
        if let Some(script) = &mut self.script {
            script.add(&lines);
        }
        self.sent = lines.last().cloned().unwrap_or_default();
        self.heard.clear();
        self.watch = Stopwatch::start();
        self.process.send(lines);
    }

    /// The last line that was sent.
    pub fn sent(&self) -> String {
        self.sent.clone()
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
        self.watch = Stopwatch::start();
    }

    /// The next line that starts with the word `awaited`, if it comes within `patience` of the last
    /// line sent.
    pub fn await_line(&mut self, awaited: &'static str, patience: Duration) -> Result<Answer, Silence> {
        let answer = self.listen(awaited, patience);
        if let Some(script) = self.script.as_mut().filter(|_| answer.is_err() || awaited == "bestmove") {
            script.pause(self.watch.read());
        }
        answer.map_err(|cause| {
            let is_stray = |line: &&String| !line.trim().is_empty() && self.parse(line).is_none();
            Silence {
                sent: self.sent(),
                awaited,
                cause,
                stray_line: self.heard.iter().rfind(is_stray).cloned(),
            }
        })
    }

    fn listen(&mut self, awaited: &str, patience: Duration) -> Result<Answer, NoReply> {
        loop {
            let line = self.process.read_line(&mut self.watch, patience)?;
            match (line.split_whitespace().next() == Some(awaited)).then(|| self.parse(&line)).flatten() {
                Some(reply) => return Ok(Answer { line, reply, time: self.watch.read() }),
                None => self.heard.push(line),
            }
        }
    }

    /// Waits until the engine is ready, so that no stale answer is left to be taken for a new one.
    pub fn synchronise(&mut self, patience: Duration) -> Result<(), Silence> {
        self.send(&[Command::IsReady]);
        self.await_line("readyok", patience).map(drop)
    }

    pub fn new_game(&mut self) -> Result<(), Silence> {
        self.send(&[Command::NewGame]);
        self.synchronise(READY_TIMEOUT)
    }

    pub(super) fn heard(&self) -> &[String] {
        &self.heard
    }

    /// What has come unawaited since the last line was sent. Any score is read as if White had moved.
    pub fn replies(&self) -> impl Iterator<Item = Reply> {
        self.heard.iter().filter_map(|line| self.parse(line))
    }

    fn parse(&self, line: &str) -> Option<Reply> {
        Reply::parse(line, self.protocol.dialect(), Color::White)
    }

    /// The first error that the engine has reported since the last line was sent.
    pub fn complaint(&self) -> Option<String> {
        self.replies().find_map(|reply| match reply {
            Reply::Error(cause) => Some(cause),
            // Sanmill's way to refuse an option.
            Reply::Notice(text) => text.starts_with("unsupported setoption").then_some(text),
            _ => None,
        })
    }
}

impl Silence {
    pub fn is_timeout(&self) -> bool {
        matches!(self.cause, NoReply::Timeout(_))
    }
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sent, awaited, cause, stray_line } = self;
        match cause {
            NoReply::Timeout(time) => {
                write!(f, "it was sent `{sent}`, and gave no `{awaited}` in {} s", time.as_secs())
            }
            _ => write!(f, "it was sent `{sent}`, and {cause} before its `{awaited}`"),
        }?;
        stray_line.iter().try_for_each(|line| {
            write!(f, "; this line of it means nothing in the protocol: `{:.300}`", printable(line))
        })
    }
}
