//! Tuning: positions from self-play, a fit of the weights to them, and SPSA.

pub mod data;
pub mod datagen;
pub mod exclude;
pub mod fit;
pub mod match_file;
pub mod players;
pub mod sampler;
pub mod spsa;
pub mod train;
