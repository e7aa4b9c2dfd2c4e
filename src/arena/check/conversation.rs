//! One process of the engine, and a script of all that it was sent.

use std::process;
use std::time::Duration;

use super::Candidate;
use super::fault::{Fault, Wait};
use super::script::Script;
use crate::arena::client::{NoReply, Process, ProcessContext, READY_TIMEOUT, Stopwatch, standard};
use crate::arena::referee::Referee;
use crate::arena::{OptionSetting, Protocol};
use crate::protocol::{Command, Go, OptionLine, Reply, Setup};
use crate::rules::{Color, Game};

/// How soon after a nudge an answer must come, to count as one that was ready all along.
const NUDGE_TIME: Duration = Duration::from_millis(500);

pub struct Conversation {
    process: Process,
    protocol: Protocol,
    script: Script,
    listed_options: Vec<OptionLine>,
    /// The last line sent, and the time since.
    sent: String,
    watch: Stopwatch,
    /// What has come since, apart from the line that was awaited.
    pub replies: Vec<Reply>,
}

/// A line that was awaited.
pub struct Answer {
    pub line: String,
    pub reply: Reply,
    pub time: Duration,
}

impl Conversation {
    pub fn start(candidate: &Candidate) -> Result<Self, Fault> {
        let (program, arguments) = candidate.command.split_first().expect("a command has a program");
        let mut command = process::Command::new(program);
        command.args(arguments);
        let process = Process::spawn(command, ProcessContext { halt: candidate.halt.clone(), log: None });
        Ok(Self {
            process: process.map_err(|error| Fault::Spawn(program.clone(), error))?,
            protocol: candidate.protocol,
            script: Script::default(),
            listed_options: Vec::new(),
            sent: String::new(),
            watch: Stopwatch::start(),
            replies: Vec::new(),
        })
    }

    /// All that a match does before the first game.
    pub fn introduce(&mut self, candidate: &Candidate) -> Result<(), Fault> {
        let (rules, dialect) = (&candidate.rules, self.protocol.dialect());
        self.send(&Command::Handshake(dialect));
        self.await_promptly(dialect.handshake_ok(), READY_TIMEOUT)?;
        let option = |reply| if let Reply::Option(option) = reply { Some(option) } else { None };
        self.listed_options = self.replies.drain(..).filter_map(option).collect();
        let rule_options = standard::rule_options(rules, self.protocol, &self.listed_options);
        let own =
            candidate.options.iter().map(|OptionSetting { name, value, .. }| (name.clone(), value.clone()));
        for (name, value) in
            rule_options.map_err(|lack| Fault::Rules(rules.variant(), lack))?.into_iter().chain(own)
        {
            self.set_option(name, value)?;
        }
        self.new_game()
    }

    pub fn lists(&self, option: &str) -> bool {
        self.listed_options.iter().any(|listed| listed.name.eq_ignore_ascii_case(option))
    }

    /// It may take long, since an engine may load large files.
    fn set_option(&mut self, name: String, value: String) -> Result<(), Fault> {
        self.send(&Command::SetOption { name, value });
        let sent = self.sent.clone();
        self.synchronise(Referee::default().timeout)?;
        self.complaint().map_or(Ok(()), |cause| Err(Fault::Refused { sent, cause }))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.send(&Command::NewGame);
        self.synchronise(READY_TIMEOUT)
    }

    pub fn synchronise(&mut self, patience: Duration) -> Result<(), Fault> {
        self.send(&Command::IsReady);
        self.await_promptly("readyok", patience).map(drop)
    }

    pub fn send(&mut self, command: &Command) {
        self.sent = command.spell(self.protocol.dialect());
        self.script.add(self.sent.clone());
        self.replies.clear();
        self.watch = Stopwatch::start();
        self.process.send([self.sent.clone()]);
    }

    pub fn send_position(&mut self, game: &Game) {
        let (rules, start) = (game.rules(), &game.positions()[0]);
        let moves: Vec<_> = game.moves().iter().map(|&mv| rules.move_text(mv)).collect();
        let start = (*start != rules.start()).then(|| self.protocol.position(rules, start));
        self.send(&Command::Position(Setup { start, moves: moves.join(" ") }));
    }

    /// The last line that was sent.
    pub fn sent(&self) -> String {
        self.sent.clone()
    }

    /// Whether a `bestmove` that was not awaited has come since the last line was sent.
    pub fn has_moved(&self) -> bool {
        self.replies.iter().any(|reply| matches!(reply, Reply::BestMove { .. }))
    }

    /// The first error that the engine has reported since the last line was sent.
    pub fn complaint(&self) -> Option<String> {
        self.replies
            .iter()
            .find_map(|reply| if let Reply::Error(cause) = reply { Some(cause.clone()) } else { None })
    }

    /// The next line that starts with the word `awaited`, if it comes within `patience` of the last
    /// line sent.
    pub fn await_line(&mut self, awaited: &'static str, patience: Duration) -> Result<Answer, Fault> {
        let mut stray_line = None;
        let cause = loop {
            let line = match self.process.read_line(&mut self.watch, patience) {
                Ok(line) => line,
                Err(cause) => break cause,
            };
            match Reply::parse(&line, self.protocol.dialect(), Color::White) {
                Some(reply) if line.split_whitespace().next() == Some(awaited) => {
                    return Ok(Answer { line, reply, time: self.watch.read() });
                }
                Some(reply) => self.replies.push(reply),
                None if line.trim().is_empty() => {}
                None => stray_line = Some(line),
            }
        };
        self.script.pause(self.watch.read());
        Err(Fault::NoAnswer(Wait { sent: self.sent(), awaited, cause, stray_line }))
    }

    /// Awaits an answer that needs no thought. One that sits in a buffer comes when the program ends.
    pub fn await_promptly(&mut self, awaited: &'static str, patience: Duration) -> Result<Answer, Fault> {
        self.await_line(awaited, patience).map_err(|fault| {
            self.unflushed_or(fault, awaited, "its input was closed", |this| {
                this.process.close_input();
                this.watch = Stopwatch::start();
            })
        })
    }

    /// Searches. A `bestmove` that sits in a buffer comes with the next line that is flushed.
    pub fn search(&mut self, go: Go, patience: Duration) -> Result<Answer, Fault> {
        self.send(&Command::Go(go));
        let answer = self.await_line("bestmove", patience).map_err(|fault| {
            self.unflushed_or(fault, "bestmove", "it was sent another command", |this| {
                this.send(&Command::IsReady)
            })
        })?;
        self.script.pause(answer.time);
        Ok(answer)
    }

    fn unflushed_or(
        &mut self,
        fault: Fault,
        awaited: &'static str,
        nudge: &'static str,
        give_nudge: impl FnOnce(&mut Self),
    ) -> Fault {
        if !fault.is_timeout() {
            return fault;
        }
        give_nudge(self);
        self.await_line(awaited, NUDGE_TIME).map_or(fault, |_| Fault::Unflushed { awaited, nudge })
    }

    /// Tells the engine to quit, and waits for that.
    pub fn quit(&mut self, patience: Duration) -> Result<(), Fault> {
        self.send(&Command::Quit);
        loop {
            match self.process.read_line(&mut self.watch, patience) {
                Ok(_) => {}
                Err(NoReply::Exit(_)) => return Ok(()),
                Err(_) => {
                    self.script.pause(patience);
                    return Err(Fault::Lingers(patience));
                }
            }
        }
    }

    /// Kills the engine, and gives its script and the end of its standard error.
    pub fn end(self) -> (Script, Vec<String>) {
        (self.script, self.process.into_evidence().stderr)
    }
}
