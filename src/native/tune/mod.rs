//! Tuning: positions from self-play, a fit of the weights to them, and SPSA.

pub mod data;
pub mod datagen;
pub mod fit;
mod players;
pub mod spsa;
pub mod train;
