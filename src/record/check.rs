//! One set of limits for writing and for reading: the reader's.

use super::error::Cause;
use super::game_record::Record;
use super::reader::read;
use crate::rules::Rules;

/// Why a record could not be read back from its PGN.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LimitError(Box<Cause>);

impl Record {
    /// Checks that a record put together by a program can be read back once it is written.
    ///
    /// # Errors
    ///
    /// If it is over a limit on the size of a game, such as [`MAX_NESTING`](super::MAX_NESTING).
    pub fn check(&self) -> Result<(), LimitError> {
        read(&self.to_string(), Rules::default()).map(drop).map_err(|error| LimitError(error.cause))
    }
}
