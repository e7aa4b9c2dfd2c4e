//! An engine for nine men's morris and its variants.

#[doc(hidden)]
pub mod cli;
mod cpu;
pub mod engine;
mod eval;
mod lines;
mod params;
mod plot;
mod protocol;
mod record;
pub mod rules;
mod search;
mod stats;
mod text;
