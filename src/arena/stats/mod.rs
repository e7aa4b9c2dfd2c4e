//! What game results say about strength: Elo with its interval, ratings, and a sequential test.

mod elo;
mod ratings;
mod sample;
mod share;
mod sprt;

pub use elo::Estimate;
pub use ratings::{Anchor, Pairing, Rating, Ratings};
pub use sample::{ENOUGH_GAMES, Pentanomial, Points, Trinomial};
pub use share::wilson_interval;
pub use sprt::{Sprt, Verdict};

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_964;
