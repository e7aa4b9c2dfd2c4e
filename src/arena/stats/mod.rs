//! What game results say about strength: Elo with its interval, ratings, and a sequential test.

mod elo;
mod matrix;
mod normal;
mod ratings;
mod sample;
mod sprt;

pub use elo::Estimate;
pub use matrix::Matrix;
pub use normal::wilson_interval;
pub use ratings::{Anchor, Pairing, Rating, Ratings};
pub use sample::{ENOUGH_GAMES, Pentanomial, Points, Trinomial};
pub use sprt::{EloModel, Sprt, Verdict};
