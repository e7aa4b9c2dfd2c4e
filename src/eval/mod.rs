//! What a position is worth without looking ahead.

mod features;
mod handwritten;
mod pair;
mod survey;

pub use features::features;
pub use handwritten::{Breakdown, Handwritten, Term};
pub use pair::Pair;
#[cfg(test)]
pub use survey::tests::for_random_positions;
pub use survey::{Phase, Survey, Terrain};

use crate::rules::{Move, Position};

/// A way to judge positions, which may keep state for each ply of the path being searched.
///
/// The search tells it of the root and of each step down. A step from `ply` replaces whatever was
/// kept for deeper plies, so nothing is ever undone. Each thread has its own clone. Mark the
/// methods `#[inline(always)]`, or they miss the instructions that the search is compiled for.
pub trait Evaluator: Clone + Send {
    /// The search starts from `root`, which is ply 0.
    fn set_root(&mut self, _root: &Position) {}

    /// The search steps from `parent`, which is at `ply`, by a move.
    fn on_move(&mut self, _ply: usize, _parent: &Position, _mv: Move) {}

    /// The worth to its mover of the unfinished position at `ply`. A man is about 100. It may
    /// depend on the men, the hands and the side alone: the search caches it, and so skips this
    /// call at about half of its nodes.
    fn evaluate(&mut self, ply: usize, survey: &Survey) -> i32;
}
