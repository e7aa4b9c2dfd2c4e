//! Analysis of many positions and of whole games, on all cores.

mod batch;
mod ordered;
mod output;

pub use batch::{Event, analyse};
pub use output::{Format, Output};
