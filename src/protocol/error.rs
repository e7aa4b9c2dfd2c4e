//! What can be wrong with a line to an engine.

use thiserror::Error;

use crate::lines::MAX_LINE_BYTES;

/// Deeper than any count that could finish, and shallow enough for the stack.
pub(super) const MAX_PERFT_DEPTH: u32 = 64;

/// A line that is no command.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{error}")]
pub struct ParseError {
    pub intent: Intent,
    pub error: SyntaxError,
}

/// What a faulty line was meant to be, which decides what its sender now expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Position,
    Search,
    Query,
    /// A command that would have waited its turn, and after which nothing is expected.
    Other,
    /// Nothing that may touch a search.
    Unknown,
}

/// What is wrong with a line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SyntaxError {
    #[error("unknown command '{0}'; 'help' lists the commands")]
    UnknownCommand(String),
    #[error("the line is longer than {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("expected '{0}'")]
    Usage(&'static str),
    #[error("expected 'moves' after 'startpos', found '{0}'")]
    MissingMoves(String),
    #[error("'{0}' needs a number")]
    MissingNumber(String),
    #[error("'{limit}' needs a number, not '{word}'")]
    NotANumber { limit: String, word: String },
    #[error("'perft' needs a depth from 0 to {MAX_PERFT_DEPTH}, not '{0}'")]
    PerftDepth(String),
}
