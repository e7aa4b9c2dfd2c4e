//! An engine for nine men's morris and its variants.

#[doc(hidden)]
pub mod cli;
mod cpu;
pub mod rules;
mod text;
