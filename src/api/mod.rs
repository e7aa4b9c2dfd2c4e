//! Requests and replies as data, for the server and the two packages.
//!
//! Each thing that a front end sends or gets is mapped here, once, and crosses over as JSON. No game
//! is kept: a request carries its own. The names are those of the HTTP routes; where a package has
//! others, they are taken too, and the package renames what it gets.
//!
//! Only what [`crate::web`] exports is for other programs. The rest may change in any release.

mod analysis;
mod backend;
mod coach;
mod collection;
mod error;
mod game;
mod import;
mod json;
mod packs;
mod record;
mod routes;
mod rules;
mod search;
mod setup;
mod think;
mod view;

pub use analysis::{AnalysisData, Fields};
pub use backend::{Backend, RequestError};
pub use error::Refusal;
pub use game::{GameData, OutcomeData, legal_move};
pub use import::read_records;
pub use json::{Pairs, Text, from_json, to_json};
pub use packs::describe_pack;
pub use record::{RecordData, notation};
pub use routes::{Answer, Routes};
pub use rules::RulesData;
pub use search::{JsonScore, LimitsData, LineData, SearchData, bounded, set_option};
pub use setup::Layout;
pub use think::{Job, LONGEST_JOB};
