//! What a match is: its file, its schedule and openings, its totals, and the folder that keeps it.

pub mod config;
pub mod file;
pub mod folder;
pub mod openings;
pub mod pgn;
pub mod provenance;
pub mod schedule;
pub mod scoreboard;
pub mod settings;
