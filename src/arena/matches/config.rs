//! A match as its file describes it.

use std::path::{Path, PathBuf};

use super::openings::{Balance, Generator};
use super::schedule::{Schedule, ScheduleKind};
use crate::arena::client::EngineSpec;
use crate::arena::referee::{Referee, TablesRule};
use crate::arena::stats::{Anchor, Sprt};
use crate::rules::{RuleOption, Rules};
use crate::system::tables;

#[derive(Clone, Debug)]
pub struct Config {
    /// The match file.
    pub path: PathBuf,
    pub rules: Rules,
    /// As the file gives them, before any flags.
    pub(super) file_rules: Rules,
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

impl Config {
    pub const MAX_CONCURRENCY: usize = 1024;

    /// The files that a run needs, as far as the match file shows: any word of a command and any
    /// value of an option may name one.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let words = self.engines.iter().flat_map(|EngineSpec { program, .. }| {
            program.words.iter().chain(program.options.iter().map(|option| &option.value))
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
    pub fn command(&self, dir: &Path) -> String {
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

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.engines.len(), self.games)
    }

    /// What makes the openings, unless they come from a file.
    pub fn generator(&self) -> Option<Generator> {
        let OpeningSource::Generated { balance, plies } = self.openings else { return None };
        Some(Generator::new(self.rules, balance, plies, self.seed))
    }
}
