//! An engine for nine men's morris and its variants.

#[doc(hidden)]
pub mod cli;
mod cpu;
mod lines;
mod plot;
mod record;
pub mod rules;
mod stats;
mod text;
