//! An engine for nine men's morris and its variants.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cpu;
mod diagram;
pub mod engine;
mod eval;
mod host;
mod lines;
#[cfg(feature = "native")]
mod native;
mod params;
mod patterns;
pub mod protocol;
mod record;
pub mod review;
pub mod rules;
mod search;
mod tables;
mod text;
pub mod web;

/// What [`engine::Engine::new`] runs on.
#[cfg(feature = "native")]
type DefaultPlatform = native::platform::System;
#[cfg(not(feature = "native"))]
type DefaultPlatform = host::Bare;
