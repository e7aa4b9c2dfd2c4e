//! What a teacher makes of values and reviews: the openings, a report on each player, a first lesson.

mod explorer;
mod lesson;
mod played;
mod repertoire;
mod report;

pub(crate) use explorer::Explorer;
pub(crate) use lesson::lesson;
pub(crate) use played::{Played, opening};
pub(crate) use repertoire::Repertoire;
pub(crate) use report::PlayerReport;
#[cfg(feature = "cli")]
pub(crate) use {explorer::Branch, report::Tally};
