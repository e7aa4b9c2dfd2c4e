//! The routes under `/api`.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;

use super::guard::COLLECTION_ROUTE;
use super::pool::Pool;
use crate::api::{self, Import, Job, Refusal, Setup};
use crate::engine::EngineConfig;
use crate::rules::Rules;

/// `rules` are those of a new page's first game.
pub(super) fn api(rules: Rules, config: EngineConfig) -> Router {
    let has_tables = config.has_tables();
    let engines = Pool::new(config);
    Router::new()
        .route("/api/setup", get(move || async move { Json(Setup::new(&rules, has_tables)) }))
        .route("/api/rules", post(async |Json(keys)| api::rules(keys).map(Json)))
        .route(COLLECTION_ROUTE, post(collection))
        .route("/api/position", post(async |Json(game)| api::position(game).map(Json)))
        .route("/api/import", post(async |Json(text)| api::import(text).map(Json)))
        .route("/api/export", post(async |Json(tree)| api::export(tree)))
        .route("/api/search", streamed(&engines, Job::search))
        .route("/api/review", streamed(&engines, Job::review))
        .route("/api/values", streamed(&engines, Job::values))
        .route("/api/puzzles", streamed(&engines, Job::puzzles))
}

/// On another thread, since a large file would hold up all other requests.
async fn collection(Json(text): Json<Import>) -> Response {
    let answer = tokio::task::spawn_blocking(|| api::collection(text).map(Json).into_response());
    answer
        .await
        .unwrap_or_else(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response())
}

fn streamed<T>(engines: &Arc<Pool>, job: fn(T) -> Result<Job, Refusal>) -> MethodRouter
where
    T: DeserializeOwned + Send + 'static,
{
    let engines = engines.clone();
    post(move |Json(request)| async move { engines.stream(job(request)?).await })
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, self.to_string()).into_response()
    }
}
