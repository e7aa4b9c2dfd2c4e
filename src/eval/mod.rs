//! What a position is worth without looking ahead.

mod features;
mod handwritten;
pub mod network;
mod pair;
mod survey;

pub use features::features;
pub use handwritten::{Breakdown, Handwritten, Term};
pub use pair::Pair;
#[cfg(test)]
pub use survey::tests::for_random_positions;
pub use survey::{Phase, Survey, Terrain};

use crate::cpu::Cpu;

/// A way to judge positions. Each thread of a search has its own clone.
pub trait Evaluator: Clone + Send {
    /// The worth of an unfinished position to its mover. A man is about 100. It may depend on the
    /// men, the hands and the side alone, since the search caches it. Mark it `#[inline(always)]`,
    /// or it misses the instructions that the search is compiled for.
    fn evaluate(&self, cpu: impl Cpu, survey: &Survey) -> i32;
}
