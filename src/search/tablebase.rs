//! What the search asks of endgame tables.

use crate::rules::Position;
use crate::tables::Wdl;

/// A source of exact values, shared by the threads of a search.
pub trait Tablebase: Sync {
    /// The position's value for its mover, if it is known.
    fn probe(&self, position: &Position) -> Option<Wdl>;

    /// The faults that probes have come across since the last call, a line for each.
    fn take_errors(&self) -> Vec<String>;
}
