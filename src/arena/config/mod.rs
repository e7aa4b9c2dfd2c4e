//! A match as its file describes it.

mod engine;
mod file;
mod parse;
mod protocol;
mod settings;

use std::io;
use std::path::{Path, PathBuf};

pub use engine::{EngineSpec, OptionSetting, split_command};
pub use protocol::Protocol;
pub use settings::MatchSettings;
use thiserror::Error;

use super::openings::Balance;
use super::referee::{Referee, TablesRule};
use super::schedule::{Schedule, ScheduleKind};
use crate::arena::stats::{Anchor, Sprt};
use crate::rules::{RuleOption, Rules};
use crate::system::{tables, text};

const MAX_FILE_BYTES: u64 = 256 << 10;

#[derive(Clone, Debug)]
pub struct Config {
    /// The match file.
    pub path: PathBuf,
    pub rules: Rules,
    /// As the file gives them, before any flags.
    file_rules: Rules,
    /// For each pairing.
    pub games: usize,
    pub seed: u64,
    pub concurrency: usize,
    pub format: ScheduleKind,
    pub referee: Referee,
    pub tables: Option<TablesRule>,
    pub openings: OpeningSource,
    pub sprt: Option<Sprt>,
    pub anchor: Option<Anchor>,
    pub engines: Vec<EngineSpec>,
}

#[derive(Clone, Debug)]
pub enum OpeningSource {
    /// At least `plies` long.
    Generated { balance: Balance, plies: Option<usize> },
    /// Cut off after `plies`.
    File { path: PathBuf, plies: Option<usize> },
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
        parse::MatchText(&text).config(path).map_err(|error| ConfigError::Parse(path.into(), error))
    }

    /// The files that a run needs, as far as the match file shows: any word of a command and any
    /// value of an option may name one.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        let words = self.engines.iter().flat_map(|engine| {
            engine.command.iter().chain(engine.options.iter().map(|option| &option.value))
        });
        let mut inputs: Vec<_> = words.map(PathBuf::from).filter(|path| path.is_file()).collect();
        inputs.push(self.path.clone());
        if let OpeningSource::File { path, .. } = &self.openings {
            inputs.push(path.clone());
        }
        // Whoever opens the tables says what is wrong with their folder.
        inputs.extend(self.tables.iter().flat_map(|rule| tables::list(&rule.path).unwrap_or_default()));
        inputs
    }

    /// The command that runs this match in `dir`, for a shell.
    pub(super) fn command(&self, dir: &Path) -> String {
        let quoted = |path: &Path| shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned();
        let (mut command, mut rules) =
            (format!("merels match {} --out {}", quoted(&self.path), quoted(dir)), self.file_rules);
        for &option in RuleOption::ALL {
            let value = self.rules.get(option);
            if rules.get(option) != value && rules.set(option, &value).is_ok() {
                command.push_str(&format!(" --{}={value}", option.key().replace('_', "-")));
            }
        }
        command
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
