//! What game results say about strength: Elo with its interval, and a sequential test.

mod elo;
mod sample;
mod share;
mod sprt;

pub use elo::Estimate;
pub use sample::{Pentanomial, Points, Trinomial};
pub use share::wilson_interval;
pub use sprt::{Sprt, Verdict};
