//! The page's files, compiled into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../web/page/", $name))),)*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "analysis.js",
    "api.js",
    "app.js",
    "board.css",
    "board.js",
    "dialog.css",
    "dom.js",
    "editor.js",
    "engine-panel.js",
    "exchange.js",
    "game-view.js",
    "geometry.js",
    "graph.js",
    "icon.svg",
    "index.html",
    "input.js",
    "main.js",
    "move-list.js",
    "notation.js",
    "page.css",
    "panel.css",
    "play.js",
    "players.js",
    "rules-form.js",
    "shapes.js",
    "store.js",
    "study.js",
    "turn.js",
];

pub(super) async fn serve(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(&(name, text)) = FILES.iter().find(|&&(name, _)| name == wanted) else {
        return (StatusCode::NOT_FOUND, "no such page").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
