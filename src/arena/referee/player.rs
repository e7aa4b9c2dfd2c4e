//! What the referee asks of a player, and the answer.

use std::time::Duration;

use super::termination::Termination;
use crate::arena::limit::Limit;
use crate::engine::{Clock, Score};
use crate::rules::{Game, Move};

/// Whatever chooses moves.
pub trait Player {
    /// A move for the side to move in `game`, which is not over.
    fn think(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure>;

    /// The time that a whole turn may take when its limit is `movetime`.
    fn turn_time(&self, movetime: Duration) -> Duration {
        movetime
    }
}

/// The terms on which a player is asked for a move.
#[derive(Clone, Debug)]
pub struct Request {
    /// The mover's limit.
    pub limit: Limit,
    /// White's and Black's clock, for those that play on one.
    pub clocks: [Option<Clock>; 2],
    /// An answer that takes longer forfeits, so there is no need to wait for it.
    pub deadline: Duration,
}

/// A player's answer.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub mv: Move,
    pub score: Option<Score>,
    /// `None` if the score is exact.
    pub bound: Option<Bound>,
    pub depth: Option<u32>,
    pub time: Duration,
}

/// A score that proves only one side: the value is at least that, or at most.
#[derive(Clone, Copy, Debug)]
pub enum Bound {
    Lower,
    Upper,
}

impl Bound {
    /// UCI's word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lower => "lowerbound",
            Self::Upper => "upperbound",
        }
    }
}

/// Why a player gave no move.
#[derive(Debug)]
pub enum Failure {
    /// The game ends here. The text completes a sentence that starts with the player's colour.
    Fault(Termination, String),
    /// The game was called off, through no fault of the player's.
    Interrupted,
}
