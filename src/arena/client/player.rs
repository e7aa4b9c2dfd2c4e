//! A running engine as a player for the referee.

use std::fmt;
use std::time::Duration;

use super::conversation::Conversation;
use super::handshake::{self, FLUSH_HINT, StartError};
use super::process::ProcessContext;
use super::program::Program;
use super::protocol::{Protocol, SentGame};
use super::transcript::Evidence;
use super::{sanmill, standard};
use crate::arena::limit::Limit;
use crate::arena::referee::{Failure, Player, Request, Termination, Turn};
use crate::rules::{Game, Rules};

/// An engine as it is entered for a match or an exam.
#[derive(Clone, Debug)]
pub struct EngineSpec {
    pub name: String,
    pub program: Program,
    pub limit: Limit,
}

/// An engine that has been given the rules and its own options.
pub struct Client {
    pub(super) engine: Conversation,
    /// `None` between games.
    sent_game: Option<SentGame>,
    has_finished_a_game: bool,
}

impl Client {
    /// Starts an engine, and gives it with any warnings about its options.
    pub(super) fn start(
        spec: &EngineSpec,
        rules: &Rules,
        timeout: Duration,
        context: ProcessContext,
    ) -> Result<(Self, Vec<String>), StartError> {
        let mut engine = handshake::start(&spec.program, context)?;
        let introduction = handshake::introduce(&mut engine, &spec.program, rules, timeout)?;
        // It would forfeit every game.
        if introduction.is_called("muhle intelligence") && matches!(spec.limit, Limit::Nodes(_)) {
            return Err(StartError::Refused(
                "it is Muhle-Intelligence, which ignores a limit of nodes".into(),
            ));
        }
        Ok((Self { engine, sent_game: None, has_finished_a_game: false }, introduction.warnings))
    }

    pub(super) fn end_game(&mut self) {
        (self.sent_game, self.has_finished_a_game) = (None, true);
    }

    /// Whether this process is in its first game, and so has only just read its files.
    pub fn is_new(&self) -> bool {
        !self.has_finished_a_game
    }

    /// Puts a remark into the log, among this engine's lines.
    pub fn remark(&self, text: fmt::Arguments<'_>) {
        self.engine.process.remark(text);
    }

    /// Ends the engine, and gives its last lines.
    pub fn into_evidence(self) -> Evidence {
        self.engine.process.into_evidence()
    }

    fn ask_for_move(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure> {
        if self.sent_game.is_none() {
            self.engine.new_game().map_err(|silence| silence.cause)?;
        }
        let setup = self.sent_game.get_or_insert_default().setup(game, self.engine.protocol);
        match self.engine.protocol {
            Protocol::Sanmill => sanmill::think(&mut self.engine, game, setup, request),
            _ => standard::think(&mut self.engine, game, setup, request),
        }
    }
}

impl Player for Client {
    fn think(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure> {
        match self.ask_for_move(game, request) {
            Err(Failure::Fault(Termination::Time, what)) if self.engine.process.is_silent() => {
                Err(Failure::Fault(Termination::Time, format!("{what}; if it had one, {FLUSH_HINT}")))
            }
            answer => answer,
        }
    }

    fn turn_time(&self, movetime: Duration) -> Duration {
        match self.engine.protocol {
            Protocol::Sanmill => movetime + sanmill::capture_time(movetime),
            _ => movetime,
        }
    }
}
