//! Keeps other sites out. Loopback alone does not: any page that the user visits can send requests
//! there, and can point a host name of its own at it.

use axum::extract::{DefaultBodyLimit, Request};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Room for an annotated game of over 10,000 plies.
const MAX_REQUEST_BYTES: usize = 1 << 20;
/// Room for the largest collection in Base64.
const MAX_COLLECTION_BYTES: usize = 48 << 20;

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // The next binary on this port may have another page.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) async fn guard(mut request: Request, next: Next) -> Response {
    let limit =
        if request.uri().path() == "/api/collection" { MAX_COLLECTION_BYTES } else { MAX_REQUEST_BYTES };
    DefaultBodyLimit::max(limit).apply(&mut request);
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    };
    if response.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let refusal = format!("larger than the limit of {limit} bytes; merels analyse has none");
        response = (StatusCode::PAYLOAD_TOO_LARGE, refusal).into_response();
    }
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Any port passes, since a tunnel may lead here from another.
fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_loopback = |host: &Authority| {
        !host.as_str().contains('@')
            && LOOPBACK_NAMES.iter().any(|name| name.eq_ignore_ascii_case(host.host()))
    };
    let host = host.filter(is_loopback).ok_or("the Host must be 127.0.0.1 or localhost")?;
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err("the Origin must be this server"),
        _ => Ok(()),
    }
}
