//! The order of things: what each command does to the searches that were asked for before it.

use std::io::{self, BufRead};
use std::sync::Arc;

use super::backlog::Task;
use super::shared::Shared;
use crate::engine::Signals;
use crate::lines::Lines;
use crate::protocol::{Command, Dialect, Go, Intent, Parsed, Reply};
use crate::rules::Color;

pub struct Intake {
    shared: Arc<Shared>,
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

impl Intake {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, has_shaken_hands: false, unstopped: Vec::new(), latest: None }
    }

    pub fn read(mut self, lines: Lines<impl BufRead>) -> io::Result<()> {
        let result = self.read_to_quit(lines);
        if result.is_err() {
            self.stop_all();
        }
        result
    }

    fn read_to_quit(&mut self, lines: Lines<impl BufRead>) -> io::Result<()> {
        for line in lines {
            let Some(Parsed { warning, command }) = Command::parse(&line?) else { continue };
            if let Some(warning) = warning {
                self.say(&warning)?;
            }
            match command {
                Ok(Command::Quit) => {
                    if self.has_shaken_hands {
                        self.stop_all();
                    }
                    break;
                }
                Ok(command) => self.accept(command)?,
                Err(error) if error.intent == Intent::Unknown => {
                    self.say(&Reply::Error(error.to_string()))?
                }
                Err(error) => self.in_turn(Task::Execute(Err(error), Signals::new()))?,
            }
        }
        Ok(())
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

    fn stop_all(&mut self) {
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

    fn end_endless_search(&mut self) {
        if let Some(latest) = self.latest.take().filter(|latest| latest.unlimited || latest.pondering) {
            latest.signals.stop();
        }
    }

    fn submit(&mut self, task: Task) -> io::Result<()> {
        match self.shared.backlog.offer(task) {
            None => Ok(()),
            Some(task @ Task::Interject(_)) => self.shared.run(task),
            Some(task) => {
                // The engine is idle, so every search has ended.
                self.unstopped.clear();
                self.shared.run(task)
            }
        }
    }
}

/// However reading ends, the other thread must not be left waiting.
impl Drop for Intake {
    fn drop(&mut self) {
        self.end_endless_search();
        self.shared.backlog.close();
    }
}
