//! Why a request is refused.

use crate::engine::OptionError;
use crate::rules::{MoveError, PlayError, PositionError, RuleError};

/// Every front end shows its text to the user.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("there is no route '{0}'")]
    UnknownRoute(String),
    /// The request has not the shape that is wanted.
    #[error("{0}")]
    Json(String),
    #[error("there is no rule option '{name}'; there are {known}")]
    UnknownRule { name: String, known: String },
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move of a game.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A move that is only named.
    #[error("move '{0}': {1}")]
    Move(String, MoveError),
    /// A record cannot be read, or written as it stands.
    #[error("{0}")]
    Record(String),
    #[error("there is no position and no game in this text")]
    NoRecord,
    #[error("the collection is over the limit of {0} {1}; merels analyse has none")]
    TooLarge(usize, &'static str),
    #[error(transparent)]
    Option(#[from] OptionError),
    /// An option or a limit has no meaning where it is given.
    #[error("{0}")]
    Unfit(String),
    #[error("the request was stopped")]
    Stopped,
}
