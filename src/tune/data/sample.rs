//! A labelled position, and what can be wrong with its row.

use std::io;

use crate::record::data_file::HeaderError;
use crate::record::{self, GameResult};
use crate::rules::{Position, PositionError, Rules};

/// A position and what is known of its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub rules: Rules,
    pub position: Position,
    /// The samples of one game follow each other and share this number.
    pub game: u64,
    /// How the game ended.
    pub result: Option<GameResult>,
    /// A search's score for White; a man is about 100.
    pub score: Option<i32>,
    /// The result of perfect play.
    pub exact: Option<GameResult>,
}

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: {fault}")]
    Row { line: u64, fault: Fault },
    #[error(transparent)]
    Record(#[from] record::ReadError),
}

/// What is wrong with a row.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error("the position has no label: give a result such as 1-0, in a column of its own")]
    NoLabel,
    #[error("'{0}' is no result: write 1-0, 1/2-1/2 or 0-1, or White's points as 1, 0.5 or 0")]
    Result(String),
    #[error("'0,5' may be one cell or two: write 0.5")]
    DecimalComma,
    #[error("'{0}' is no score: write a whole number, in which a man is about 100")]
    Score(String),
    #[error("a quotation mark is never closed, and swallows the rows after it")]
    OpenQuote,
}
