//! What the search asks of endgame tables.

use crate::rules::Position;
use crate::tables::Wdl;

/// A source of exact values, shared by the threads of a search.
pub trait Tablebase: Sync {
    /// The position's value for its mover, if it is known.
    fn probe(&self, position: &Position) -> Option<Wdl>;

    /// The plies to the end of a won or lost position, if they are quick to find and no draw rule
    /// can cut them short.
    fn plies_to_end(&self, _position: &Position) -> Option<u32> {
        None
    }

    /// Whether its hits are reported. Those of the built-in tables would pass for the user's.
    fn counts_hits(&self) -> bool {
        true
    }

    /// The faults that probes have come across since the last call, a line for each.
    fn take_errors(&self) -> Vec<String>;
}
