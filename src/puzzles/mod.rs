//! Positions with exactly one right move, each proven by tables or by a search to the end.

mod casual;
mod finder;
mod proof;

pub(crate) use finder::Finder;

use crate::rules::{Move, Position, Rules};
use crate::tables::Wdl;

/// A position with no past, in which one move alone wins, or one alone does not lose.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub rules: Rules,
    pub start: Position,
    /// A win or a draw.
    pub value: Wdl,
    /// The right move, and best play after it.
    pub line: Vec<Move>,
}

impl Puzzle {
    pub fn solution(&self) -> Move {
        self.line[0]
    }

    /// `position; value; move`
    #[cfg(feature = "cli")]
    pub fn exam_line(&self) -> String {
        format!("{}; {}; {}", self.rules.fen(&self.start), self.value, self.rules.move_text(self.solution()))
    }
}
