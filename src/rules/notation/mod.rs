//! Moves and positions as text.

mod bans;
mod foreign;
mod moves;
mod position;

pub use moves::MoveError;
pub(crate) use moves::join_captures;
pub use position::PositionError;
