//! The order of things: what each command does to the searches that were asked for before it.

use std::io;
use std::ops::ControlFlow;

use super::command::Command;
use super::dialect::Dialect;
use super::error::{Intent, ParseError};
use super::go::Go;
use super::parse::Parsed;
use super::reply::Reply;
use crate::engine::Signals;
use crate::lines::Line;
use crate::rules::Color;

/// What is left of a command once its effect on the searches before it has been dealt with.
pub enum Task {
    /// A finished line that needs nothing of the engine, such as `readyok`.
    Say(String),
    /// The same, but it need not wait for the search just before it to end.
    Interject(String),
    /// A line for the session, with the signals that reach its search if it is a `go`.
    Execute(Result<Command, ParseError>, Signals),
}

/// Where tasks wait for their turn.
pub trait Queue {
    /// Takes a task, and tells whether all searches before it are known to have ended.
    fn submit(&mut self, task: Task) -> io::Result<bool>;
}

pub struct Intake<Q> {
    pub queue: Q,
    /// After a handshake a GUI is in charge, and not a script.
    has_shaken_hands: bool,
    /// The searches that a `stop` would end. Some may have ended by themselves.
    unstopped: Vec<Signals>,
    /// The search that was asked for last, until it is stopped or a command waits behind it.
    latest: Option<Latest>,
}

struct Latest {
    signals: Signals,
    unlimited: bool,
    pondering: bool,
}

impl<Q: Queue> Intake<Q> {
    pub fn new(queue: Q) -> Self {
        Self { queue, has_shaken_hands: false, unstopped: Vec::new(), latest: None }
    }

    /// Takes the next line. It breaks at `quit`.
    pub fn read(&mut self, line: &Line) -> io::Result<ControlFlow<()>> {
        let Some(Parsed { warning, command }) = Command::parse(line) else {
            return Ok(ControlFlow::Continue(()));
        };
        if let Some(warning) = warning {
            self.say(&warning)?;
        }
        match command {
            Ok(Command::Quit) => {
                if self.has_shaken_hands {
                    self.stop_all();
                }
                return Ok(ControlFlow::Break(()));
            }
            Ok(command) => self.accept(command)?,
            Err(error) if error.intent == Intent::Unknown => self.say(&Reply::Error(error.to_string()))?,
            Err(error) => self.in_turn(Task::Execute(Err(error), Signals::new()))?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn accept(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Debug(_) | Command::Quit => {}
            Command::Stop => self.stop_all(),
            Command::PonderHit => self.ponderhit(),
            Command::IsReady => self.say(&Reply::ReadyOk)?,
            Command::Go(go) => self.search(go)?,
            command => {
                self.has_shaken_hands |= matches!(command, Command::Handshake(_));
                self.in_turn(Task::Execute(Ok(command), Signals::new()))?;
            }
        }
        Ok(())
    }

    fn search(&mut self, go: Go) -> io::Result<()> {
        let signals = Signals::new();
        let latest = Latest { signals: signals.clone(), unlimited: go.is_endless(), pondering: go.ponder };
        self.in_turn(Task::Execute(Ok(Command::Go(go)), signals.clone()))?;
        self.unstopped.push(signals);
        self.latest = Some(latest);
        Ok(())
    }

    fn ponderhit(&mut self) {
        if let Some(latest) = &mut self.latest {
            latest.pondering = false;
            latest.signals.ponderhit();
        }
    }

    pub fn stop_all(&mut self) {
        self.latest = None;
        self.unstopped.drain(..).for_each(|signals| signals.stop());
    }

    /// Gives a reply that touches no search. It overtakes a search that is still wanted, but not
    /// a stopped one, whose `bestmove` the sender must be able to get out of the way.
    fn say(&mut self, reply: &Reply) -> io::Result<()> {
        // These replies are spelt alike for every dialect and mover.
        let line = reply.spell(Dialect::Uci, Color::White);
        self.submit(if self.latest.is_some() { Task::Interject(line) } else { Task::Say(line) })
    }

    /// Waits behind a finite search, and ends an endless one.
    fn in_turn(&mut self, task: Task) -> io::Result<()> {
        self.end_endless_search();
        self.submit(task)
    }

    pub fn end_endless_search(&mut self) {
        if let Some(latest) = self.latest.take().filter(|latest| latest.unlimited || latest.pondering) {
            latest.signals.stop();
        }
    }

    fn submit(&mut self, task: Task) -> io::Result<()> {
        if self.queue.submit(task)? {
            self.unstopped.clear();
        }
        Ok(())
    }
}
