//! A position's patterns as sets of points, for both sides at once, and the moves that follow.
//!
//! This stands apart from `rules` for speed alone. Mills, threats, mobility and moves all follow
//! from a few sets, which [`Patterns`] works out once; asking `rules` for each in turn makes the
//! search less than half as fast. It restates the board's geometry and leaves every other rule to
//! `rules`, and `tests` holds the two together under every mix of the rule options.
//!
//! On the 3x3 grid the sets leave out the centre's lines. That will do for an estimate, in a game
//! so small that the search sees its end, and the moves there come from `rules`.

mod local;
mod masks;
pub mod movegen;
mod pair;
mod sets;
#[cfg(test)]
mod tests;

pub use masks::BoardMasks;
pub use pair::Pair;
pub use sets::{Patterns, Phase};
