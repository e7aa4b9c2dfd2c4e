//! Playing a match from its file to its folder.

mod arena;
mod event;
mod merge;
mod prepare;
mod publisher;
mod rematch;
mod run;

pub use event::MatchEvent;
pub use merge::merge;
pub use rematch::Rematch;
pub use run::Run;
