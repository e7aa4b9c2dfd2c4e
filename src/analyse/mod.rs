//! Analysis of many positions and of whole games, on all cores.

mod batch;
mod engines;
mod output;

pub use batch::{BatchEvent, analyse};
pub use engines::engines;
pub use output::{Format, Output};
