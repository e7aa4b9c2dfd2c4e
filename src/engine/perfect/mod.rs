//! Playing by the oracle: it ranks the moves, and the engine chooses among the best.

mod choice;
mod player;
mod traps;

pub(super) use player::PerfectPlayer;
