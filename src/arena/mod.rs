//! Matches between engines: the match file, openings, the referee, and a folder that keeps it all.

pub mod check;
pub mod client;
mod config;
pub mod exam;
mod folder;
mod limit;
pub mod openings;
mod pgn;
pub mod referee;
pub mod report;
mod runner;
mod schedule;
mod scoreboard;
pub mod stats;

pub use config::{Config, EngineSpec, OptionSetting, Protocol, split_command};
pub use limit::Limit;
pub use runner::{MatchEvent, Rematch, Run, merge};
pub use schedule::Shard;
pub use scoreboard::Scoreboard;
