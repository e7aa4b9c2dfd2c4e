//! The browser board's requests and replies, without a server.

pub use crate::api::{Backend, RequestError};
