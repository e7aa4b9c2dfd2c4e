//! What a position is worth without looking ahead.

mod features;
mod handwritten;
pub mod network;

#[cfg(feature = "cli")]
pub use features::features;
pub use handwritten::{Breakdown, Handwritten, Term};

use crate::cpu::Cpu;
use crate::patterns::Patterns;

/// A way to judge positions. Each thread of a search has its own clone.
pub trait Evaluator: Clone + Send {
    /// Whether its values are a network's, which the search leans on more.
    const IS_NETWORK: bool;

    /// Whether its values depend on which side the search is for.
    fn takes_sides(&self) -> bool {
        false
    }

    /// The worth of an unfinished position to its mover. A man is about 100. It may depend only on
    /// what the key holds, since the search caches it. Mark it `#[inline(always)]`,
    /// or it misses the instructions that the search is compiled for.
    fn evaluate(&self, cpu: impl Cpu, patterns: &Patterns) -> i32;
}
