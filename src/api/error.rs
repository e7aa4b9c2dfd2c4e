//! Why a request is refused.

use crate::engine::OptionError;
use crate::record::ReadError;
use crate::rules::{PlayError, PositionError, RuleError};

/// The page shows its text to the user.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is no route '{0}'")]
    UnknownRoute(String),
    #[error("the request is not what this route takes: {0}")]
    Json(#[from] serde_json::Error),
    #[error("there is no rule option '{0}'")]
    UnknownRule(String),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Move(#[from] PlayError),
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("there is no position and no game in this text")]
    NoRecord,
    #[error("the collection is over the limit of {0} {1}; merels analyse has none")]
    TooLarge(usize, &'static str),
    #[error(transparent)]
    Option(#[from] OptionError),
}

/// Why a request of the board is refused, in words that the page can show.
///
/// ```
/// # use merels::engine::{Engine, Signals};
/// # let mut board = merels::web::Backend::new(Engine::new(), Default::default(), 1);
/// let error = board.answer("position", r#"{"moves": ["d6", "d6"]}"#, &Signals::new(), |_| {}).unwrap_err();
/// assert!(error.to_string().contains("'d6' at ply 2"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct RequestError(Refusal);

impl RequestError {
    pub(super) fn new(cause: Refusal) -> Self {
        Self(cause)
    }
}
