//! Every way in which a game of a match can end.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Ending;

/// Why a game ended. The names are stored in match folders and shown in `result.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Termination {
    TwoMen,
    Blocked,
    Line,
    FullBoard,
    Repetition,
    NoProgress,
    AgreedDraw,
    Resignation,
    /// The true value, by the tables.
    Adjudication,
    /// A draw, for a game that the rules would have let go on for ever.
    MoveLimit,
    IllegalMove,
    NoMove,
    Time,
    Crash,
    Flood,
    /// No result: an engine is known to play by another rule here.
    Void,
}

impl Termination {
    /// Whether the loser lost by misbehaving.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::IllegalMove | Self::NoMove | Self::Time | Self::Crash | Self::Flood)
    }

    /// Whether the side to move broke the game off, by its fault or not.
    pub fn is_irregular(self) -> bool {
        self.is_forfeit() || self == Self::Void
    }
}

impl From<Ending> for Termination {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::TwoMen => Self::TwoMen,
            Ending::Blocked => Self::Blocked,
            Ending::Line => Self::Line,
            Ending::FullBoard => Self::FullBoard,
            Ending::Repetition => Self::Repetition,
            Ending::NoProgress => Self::NoProgress,
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TwoMen => "two men left",
            Self::Blocked => "blocked",
            Self::Line => "line of three",
            Self::FullBoard => "full board",
            Self::Repetition => "repetition",
            Self::NoProgress => "no progress",
            Self::AgreedDraw => "agreed draw",
            Self::Resignation => "resignation",
            Self::Adjudication => "adjudication",
            Self::MoveLimit => "move limit",
            Self::IllegalMove => "illegal move",
            Self::NoMove => "no move given",
            Self::Time => "time forfeit",
            Self::Crash => "engine crash",
            Self::Flood => "output flood",
            Self::Void => "void",
        })
    }
}
