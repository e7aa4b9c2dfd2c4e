//! Moves and positions as text.

mod bans;
mod foreign;
mod ledger;
mod moves;
mod position;

pub use moves::MoveError;
pub(crate) use moves::{is_pass, join_captures};
pub use position::PositionError;
