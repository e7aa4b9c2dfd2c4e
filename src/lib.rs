//! An engine for nine men's morris and its variants.

mod analyse;
#[doc(hidden)]
pub mod cli;
mod cpu;
mod diagram;
pub mod engine;
mod eval;
mod lines;
mod memory;
mod params;
mod plot;
mod protocol;
mod record;
pub mod rules;
mod search;
mod stats;
mod tables;
mod text;
mod tournament;
mod tune;
mod web;
