//! The local rules, which need more than the men: marks, spent mills, removals and passes.
//!
//! The sides always take turns. A side that acts twice running has its opponent pass in between,
//! and each removal is a turn of its own. A position keeps the rest in its `ledger`, which `play`
//! brings up to date, and `movegen` has the plain generator that these rules take.

mod ledger;
mod movegen;
mod play;

pub(super) use ledger::{Customs, Duty, Ledger};
