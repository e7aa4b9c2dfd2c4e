//! Analysis of many positions and of whole games, on all cores.

mod batch;
mod exam;
mod finding;
mod judgement;
mod ordered;
mod output;
mod recipe;
mod row;

pub use batch::{Event, analyse};
pub use exam::Tally;
pub use finding::Analyst;
pub use output::{Format, Output};
pub use recipe::Recipe;
pub use row::{JsonScore, Row};
