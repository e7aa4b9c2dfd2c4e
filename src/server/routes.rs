//! The routes of [`crate::api`] over HTTP.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::value::RawValue;

use super::pool::Pool;
use crate::api::{Answer, Refusal, Routes};
use crate::engine::{EngineConfig, Signals};
use crate::rules::Rules;

type Shared = (Routes, Arc<Pool>);

/// `rules` are those of a new page's first game.
pub(super) fn api(rules: Rules, config: EngineConfig) -> Router {
    let with_body = async |State(shared), Path(route), Json(body)| respond(shared, route, body).await;
    Router::new()
        .route("/api/setup", get(async |State(shared)| respond(shared, "setup".into(), Box::default()).await))
        .route("/api/{route}", post(with_body))
        .with_state((Routes { rules, has_tables: config.has_tables() }, Pool::new(config)))
}

/// Works on another thread, since a large file would hold up all other requests.
async fn respond((routes, pool): Shared, route: String, body: Box<RawValue>) -> Result<Response, Refusal> {
    // When a connection closes, the server drops this future.
    let listener = StopOnDrop(Signals::new());
    let signals = listener.0.clone();
    let answer = match tokio::task::spawn_blocking(move || routes.answer(&route, body.get(), &signals)).await
    {
        Ok(answer) => answer?,
        Err(panic) => return Ok((StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()).into_response()),
    };
    match answer {
        Answer::Json(json) => Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response()),
        Answer::Pgn(text) => Ok(text.into_response()),
        Answer::Job(job) => pool.stream(job).await,
    }
}

struct StopOnDrop(Signals);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::UnknownRoute(_) => StatusCode::NOT_FOUND,
            Self::Json(_) => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::BAD_REQUEST,
        };
        (status, self.to_string()).into_response()
    }
}
