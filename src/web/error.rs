//! Why a request is refused.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::engine::OptionError;
use crate::record::ReadError;
use crate::rules::{PlayError, PositionError, RuleError};

/// The page shows its text to the user.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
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
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error("all engines are busy: close another tab of this board")]
    Busy,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, self.to_string()).into_response()
    }
}
