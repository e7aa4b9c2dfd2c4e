//! A match as its file describes it.

mod file;
mod parse;
mod protocol;
mod settings;

use std::io;
use std::path::{Path, PathBuf};

pub use protocol::Protocol;
pub use settings::MatchSettings;
use thiserror::Error;

use super::Limit;
use super::openings::Balance;
use super::referee::Referee;
use super::schedule::{Schedule, ScheduleKind};
use crate::native::stats::Sprt;
use crate::native::text;
use crate::rules::Rules;

const MAX_FILE_BYTES: u64 = 256 << 10;

#[derive(Clone, Debug)]
pub struct Config {
    pub rules: Rules,
    /// For each pairing.
    pub games: usize,
    pub seed: u64,
    pub concurrency: usize,
    pub format: ScheduleKind,
    pub referee: Referee,
    pub openings: OpeningSource,
    pub sprt: Option<Sprt>,
    pub engines: Vec<EngineSpec>,
}

#[derive(Clone, Debug)]
pub enum OpeningSource {
    /// At least `plies` long.
    Generated { balance: Balance, plies: Option<usize> },
    /// Cut off after `plies`.
    File { path: PathBuf, plies: Option<usize> },
}

#[derive(Clone, Debug)]
pub struct EngineSpec {
    pub name: String,
    /// The program and its arguments; empty for this binary.
    pub command: Vec<String>,
    pub protocol: Protocol,
    pub limit: Limit,
    pub options: Vec<OptionSetting>,
}

#[derive(Clone, Debug)]
pub struct OptionSetting {
    pub name: String,
    pub value: String,
    /// Its line in the match file, if it comes from one.
    pub line: Option<usize>,
}

#[derive(Debug, Error)]
pub enum ConfigError {
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    #[error("{}", .0.display())]
    Parse(PathBuf, #[source] parse::MatchFileError),
}

impl Config {
    pub const MAX_CONCURRENCY: usize = 1024;

    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let text = text::read(path, MAX_FILE_BYTES).map_err(|error| ConfigError::Read(path.into(), error))?;
        parse::MatchText(&text).config().map_err(|error| ConfigError::Parse(path.into(), error))
    }

    pub(super) fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.engines.len(), self.games)
    }
}

/// The name that a misspelt one most likely stands for.
pub(super) fn nearest<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(&wrong.to_lowercase(), &name.to_lowercase());
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
