//! Why a record cannot be read.

use std::io;

use crate::lines::MAX_LINE_BYTES;
use crate::rules::{PlayError, PositionError, RuleError};

/// A record that cannot be read, and the line at fault.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub line: usize,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a NUL byte is no text; save the file as UTF-8, or as UTF-16 with a byte-order mark")]
    NotText,
    #[error("longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("the game is over the limit of {0} {1}")]
    TooLarge(usize, &'static str),
    #[error("'{0}' is no position, move or tag")]
    Unrecognised(String),
    #[error("'{0}' is no tag: write [Name \"value\"]")]
    BadTag(String),
    #[error("this '{0}' is never closed")]
    Unclosed(char),
    #[error("this ')' closes nothing")]
    Unopened,
    #[error("move number {found} comes where {expected} is due, so moves are missing")]
    MissingMoves { found: u32, expected: u32 },
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Move(#[from] PlayError),
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: self }
    }
}
