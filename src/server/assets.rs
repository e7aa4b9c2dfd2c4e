//! The page's files, compiled into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web/page"]
struct Page;

pub(super) async fn serve(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some(file) = Page::get(name) else {
        return (StatusCode::NOT_FOUND, "no such page").into_response();
    };
    ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response()
}
