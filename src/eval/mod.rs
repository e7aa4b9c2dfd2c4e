//! What a position is worth without looking ahead.

mod features;
mod handwritten;
pub mod patterns;

pub use features::features;
pub use handwritten::{Breakdown, Handwritten, Term};

use crate::rules::{Move, Position, Rules};

/// A way to judge positions, which may keep state for each ply of the path being searched.
///
/// The search tells it of the root and of each step down. A step from `ply` replaces whatever was
/// kept for deeper plies, so nothing is ever undone. Each thread has its own clone. Mark the
/// methods `#[inline(always)]`, or they miss the instructions that the search is compiled for.
pub trait Evaluator: Clone + Send {
    /// The search starts from `root`, which is ply 0.
    fn set_root(&mut self, _root: &Position) {}

    /// The search steps from `parent`, which is at `ply`, by a move or, if `None`, by a pass.
    fn on_move(&mut self, _ply: usize, _parent: &Position, _mv: Option<Move>) {}

    /// The worth to its mover of the unfinished position at `ply`. A man is about 100.
    fn evaluate(&mut self, rules: &Rules, ply: usize, position: &Position) -> i32;
}
