//! What the engines of a match were made of when its games were played.
//!
//! A result belongs to the weights that were tested, so a file that an option names may not change.
//! Programs are rebuilt for many harmless reasons, so a change in one is only told.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::arena::client::{EngineSpec, Program};
use crate::system::checksum::{self, Checksum};
use crate::system::tables;

/// Stands for the program of an engine that has no command.
const THIS_BINARY: &str = "this binary";

/// Files are named as the match file names them. Only those count that exist when the match begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The files, and folders of tables, that options name.
    files: BTreeMap<String, Checksum>,
    /// The files that commands name, with every version that has played.
    programs: BTreeMap<String, BTreeSet<Checksum>>,
    /// Those of `files` with which games were played before any record was kept.
    unrecorded: BTreeSet<String>,
}

impl Provenance {
    /// The files as they are now.
    pub fn of(engines: &[EngineSpec]) -> Self {
        let files = option_values(engines).filter_map(|name| Some((name.to_owned(), of_option(name)?)));
        let programs = programs(engines).map(|(name, checksum)| (name.to_owned(), [checksum].into()));
        Self { files: files.collect(), programs: programs.collect(), unrecorded: BTreeSet::new() }
    }

    /// The same, for a folder that has kept no record.
    pub fn assumed(engines: &[EngineSpec]) -> Self {
        let now = Self::of(engines);
        Self { unrecorded: now.files.keys().cloned().collect(), ..now }
    }

    /// The files that these engines' options name, and that have changed or gone.
    pub fn changed_files<'a>(&self, engines: impl IntoIterator<Item = &'a EngineSpec>) -> BTreeSet<String> {
        let has_changed =
            |name: &&str| self.files.get(*name).is_some_and(|&then| of_option(name) != Some(then));
        option_values(engines).filter(has_changed).map(str::to_owned).collect()
    }

    /// For use once the engines have started: a file that they have changed is their output.
    pub fn forget_changed_files(&mut self, engines: &[EngineSpec]) {
        for name in self.changed_files(engines) {
            self.files.remove(&name);
            self.unrecorded.remove(&name);
        }
    }

    /// Records that these engines play as they are now.
    pub fn add_programs<'a>(&mut self, engines: impl IntoIterator<Item = &'a EngineSpec>) {
        for (name, checksum) in programs(engines) {
            self.programs.entry(name.to_owned()).and_modify(|versions| _ = versions.insert(checksum));
        }
    }

    /// Adds the record of other games of the match, and gives the files in which the two differ.
    pub fn join(&mut self, other: Self) -> BTreeSet<String> {
        self.unrecorded.extend(other.unrecorded);
        for (name, versions) in other.programs {
            self.programs.entry(name).or_default().extend(versions);
        }
        let differs =
            |(name, theirs): &(String, _)| self.files.entry(name.clone()).or_insert(*theirs) != theirs;
        other.files.into_iter().filter(differs).map(|(name, _)| name).collect()
    }

    /// Why the games may not be those of the engines as they are now, a sentence for each reason.
    pub fn doubts(&self, engines: &[EngineSpec]) -> Vec<String> {
        let mut now = self.clone();
        now.add_programs(engines);
        let changed = now.programs.iter().filter(|(_, versions)| versions.len() > 1).map(|(name, _)| {
            format!("An engine's program has changed ({name}): another version of it played some or all of the games.")
        });
        let unrecorded = self.unrecorded.iter().map(|name| {
            format!("The folder has no record of what {name} held when its first games were played.")
        });
        changed.chain(unrecorded).collect()
    }
}

fn is_input(program: &Program, name: &str) -> bool {
    !program.writes.iter().any(|output| Path::new(output) == Path::new(name))
}

fn option_values<'a>(engines: impl IntoIterator<Item = &'a EngineSpec>) -> impl Iterator<Item = &'a str> {
    let values = engines.into_iter().flat_map(|EngineSpec { program, .. }| {
        program.options.iter().map(|option| option.value.as_str()).filter(|name| is_input(program, name))
    });
    values.collect::<BTreeSet<_>>().into_iter()
}

/// Tables are too large to read, and which of them a folder has is all that tells in play.
fn of_option(value: &str) -> Option<Checksum> {
    let path = Path::new(value);
    if !path.is_dir() {
        return checksum::of_file(path);
    }
    let tables = tables::list(path).ok()?;
    let line = |table: &_| {
        let (name, size) = (Path::strip_prefix(table, path).ok()?, table.metadata().ok()?.len());
        Some(format!("{:?} {size}\n", name.iter().collect::<Vec<_>>()))
    };
    let listing: String = tables.iter().filter_map(|table| line(table)).collect();
    (!listing.is_empty()).then(|| checksum::of_bytes(listing.as_bytes()))
}

/// Each program, and each of its arguments that is a file, such as a script.
fn programs<'a>(
    engines: impl IntoIterator<Item = &'a EngineSpec>,
) -> impl Iterator<Item = (&'a str, Checksum)> {
    let mut paths = BTreeMap::new();
    for EngineSpec { program, .. } in engines {
        let Some((name, arguments)) = program.words.split_first() else {
            paths.insert(THIS_BINARY, None);
            continue;
        };
        paths.extend(which::which(name).map(|path| (name.as_str(), Some(path))));
        let inputs = arguments.iter().filter(|word| is_input(program, word));
        paths.extend(inputs.map(|word| (word.as_str(), Some(word.into()))));
    }
    paths.into_iter().filter_map(|(name, path)| {
        Some((name, path.map_or_else(checksum::of_this_binary, |path| checksum::of_file(&path))?))
    })
}
