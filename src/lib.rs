//! An engine for nine men's morris and its variants.
//!
//! Start with [`rules`] and [`engine`]; `docs/rust.md` in the repository shows the usual jobs. With
//! the feature `native`, which is on by default, the engine has files, threads and a clock. Without
//! it the crate is a core that only computes, and builds for `wasm32-unknown-unknown`: see
//! [`engine::Engine::with_host`].

#[cfg(feature = "cli")]
mod analyse;
#[doc(hidden)]
pub mod api;
#[cfg(feature = "cli")]
mod arena;
mod assets;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod coach;
mod cpu;
mod decode;
pub mod diagram;
pub mod engine;
mod eval;
mod host;
pub mod learning;
mod lines;
#[cfg(feature = "cli")]
mod packing;
mod params;
mod patterns;
#[cfg(feature = "cli")]
mod plot;
pub mod protocol;
mod puzzles;
pub mod record;
pub mod review;
pub mod rules;
mod search;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "native")]
mod solver;
mod sort;
#[cfg(feature = "cli")]
mod stdio;
mod sync;
#[cfg(feature = "native")]
mod system;
pub mod tables;
mod text;
#[cfg(feature = "cli")]
mod tune;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use arena::functions;

/// The browser board's requests and replies, without a server.
pub mod web {
    pub use crate::api::{Backend, RequestError};
}

#[cfg(all(doctest, feature = "native"))]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// What [`engine::Engine::new`] runs on.
#[cfg(feature = "native")]
type DefaultPlatform = system::platform::System;
#[cfg(not(feature = "native"))]
type DefaultPlatform = host::Bare;
