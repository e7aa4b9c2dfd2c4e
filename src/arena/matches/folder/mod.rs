//! The folder of a match.
//!
//! Two journals hold all that was played and all the openings that were generated. The files that
//! people read are made from them, so no crash or full disk can leave those at odds for long.

mod error;
mod files;
mod identity;
mod journal;
mod manifest;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

pub use error::FolderError;
use files::{GAMES, LOCK, OPENINGS, PGN};
pub use files::{REPORT, RESULT, files, replace};
pub use identity::Identity;
use journal::{Journal, Offset};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::openings::Opening;
use super::provenance::Provenance;
use super::scoreboard::{Scoreboard, Summary};
use crate::arena::client::{EngineSpec, Evidence};
use crate::rules::Rules;
use crate::system::output::{self, Lock};

/// A line of the journal of games.
#[derive(Serialize, Deserialize)]
pub struct JournalEntry {
    #[serde(flatten)]
    pub summary: Summary,
    pub pgn: String,
    /// Of the engine that broke the game off, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
}

impl JournalEntry {
    fn parse(line: &str, scheduled: usize) -> Result<Self, String> {
        let entry: Self =
            serde_json::from_str(line).map_err(|_| "it is no game; delete it to play that game again")?;
        (entry.summary.index < scheduled).then_some(entry).ok_or_else(|| "the match has no such game".into())
    }
}

/// A match folder, which no other process may write to while this is held.
pub struct Folder<'a> {
    dir: &'a Path,
    identity: &'a Identity<'a>,
    provenance: Provenance,
    journal: Journal,
    games: BTreeMap<usize, (Summary, Offset)>,
    openings_journal: Journal,
    openings: Vec<Opening>,
    /// `games.pgn`, once it is up to date.
    pgn: Option<File>,
    _lock: Lock,
}

/// The generated openings of `dir`, and one game if it is finished. The match may be under way.
pub fn look_up(
    dir: &Path,
    config: &Config,
    index: usize,
) -> Result<(Vec<Opening>, Option<Summary>), FolderError> {
    let (mut game, scheduled) = (None, config.schedule().games());
    journal::scan(&dir.join(GAMES), |line, _| {
        let JournalEntry { summary, .. } = JournalEntry::parse(line, scheduled)?;
        game = game.or((summary.index == index).then_some(summary));
        Ok(())
    })?;
    Ok((scan_openings(dir, config.rules)?, game))
}

impl<'a> Folder<'a> {
    /// Opens the folder of this match, or makes it, for games of that `provenance`.
    pub fn open(
        dir: &'a Path,
        identity: &'a Identity<'a>,
        mut provenance: Provenance,
    ) -> Result<Self, FolderError> {
        fs::create_dir_all(dir).map_err(FolderError::at(dir))?;
        let lock = Lock::acquire(&dir.join(LOCK)).map_err(FolderError::at(&dir.join(LOCK)))?;
        let lock = lock.ok_or_else(|| FolderError::Busy(dir.to_owned()))?;
        let stored = identity.manifest_of(dir)?.and_then(|manifest| manifest.provenance);
        FolderError::refuse_changed(dir, provenance.join(stored.clone().unwrap_or_default()))?;
        if stored.as_ref() != Some(&provenance) {
            identity.store(dir, &provenance)?;
        }
        let (rules, scheduled) = (identity.config.rules, identity.config.schedule().games());
        let (mut games, mut openings) = (BTreeMap::new(), Vec::new());
        let journal = Journal::open(&dir.join(GAMES), |line, offset| {
            let JournalEntry { summary, .. } = JournalEntry::parse(line, scheduled)?;
            games.entry(summary.index).or_insert((summary, offset));
            Ok(())
        })?;
        let openings_journal = Journal::open(&dir.join(OPENINGS), |line, _| {
            parse_opening(rules, line).map(|opening| openings.push(opening))
        })?;
        Ok(Self {
            dir,
            identity,
            provenance,
            journal,
            games,
            openings_journal,
            openings,
            pgn: None,
            _lock: lock,
        })
    }

    /// Holds engines that have just read their files against the record, before their game is added.
    pub fn admit(&mut self, engines: [&EngineSpec; 2]) -> Result<(), FolderError> {
        FolderError::refuse_changed(self.dir, self.provenance.changed_files(engines))?;
        let before = self.provenance.clone();
        self.provenance.add_programs(engines);
        if self.provenance == before { Ok(()) } else { self.identity.store(self.dir, &self.provenance) }
    }

    pub fn scoreboard(&self) -> Scoreboard {
        let mut scoreboard = Scoreboard::of(self.identity.config, self.games());
        if scoreboard.games > 0 {
            scoreboard.doubts = self.provenance.doubts(&self.identity.config.engines);
        }
        scoreboard
    }

    /// The finished games, in the schedule's order.
    pub fn games(&self) -> impl Iterator<Item = Summary> {
        self.games.values().map(|&(summary, _)| summary)
    }

    pub fn has_game(&self, index: usize) -> bool {
        self.games.contains_key(&index)
    }

    pub fn add_game(&mut self, entry: &JournalEntry) -> Result<(), FolderError> {
        let line = serde_json::to_string(entry).expect("an entry is plain data");
        self.games.insert(entry.summary.index, (entry.summary, self.journal.append(&line)?));
        let appended = self.pgn.as_mut().map_or(Ok(()), |pgn| pgn.write_all(entry.pgn.as_bytes()));
        appended.map_err(|error| FolderError::at(&self.dir.join(PGN))(error))
    }

    /// The openings generated so far. They are kept because another version of the engine would
    /// judge candidates differently.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }

    /// Stores those of `openings` that go beyond the stored ones.
    pub fn extend_openings(&mut self, openings: &[Opening]) -> Result<(), FolderError> {
        for opening in openings.iter().skip(self.openings.len()) {
            self.openings_journal.append(&opening.move_list(&self.identity.config.rules))?;
            self.openings.push(opening.clone());
        }
        Ok(())
    }

    /// Copies the games that this folder lacks from another of the same match.
    pub fn absorb(&mut self, other: &Path) -> Result<(), FolderError> {
        let config = self.identity.config;
        let (openings, scheduled) = (scan_openings(other, config.rules)?, config.schedule().games());
        if openings.iter().zip(&self.openings).any(|(theirs, ours)| theirs != ours) {
            return Err(FolderError::OtherOpenings(other.to_owned()));
        }
        self.extend_openings(&openings)?;
        let mut added = Ok(());
        journal::scan(&other.join(GAMES), |line, _| {
            let entry = JournalEntry::parse(line, scheduled)?;
            if added.is_ok() && !self.has_game(entry.summary.index) {
                added = self.add_game(&entry);
            }
            Ok(())
        })?;
        added
    }

    /// A finished game in full.
    pub fn entry(&mut self, index: usize) -> Result<JournalEntry, FolderError> {
        self.read(self.games[&index].1).map_err(FolderError::at(&self.dir.join(GAMES)))
    }

    fn read<T: DeserializeOwned>(&mut self, offset: Offset) -> io::Result<T> {
        Ok(serde_json::from_str(&self.journal.line_at(offset)?)?)
    }

    /// Writes `games.pgn` anew with the first `count` games.
    pub fn rewrite_pgn(&mut self, count: usize) -> Result<(), FolderError> {
        #[derive(Deserialize)]
        struct Text {
            pgn: String,
        }
        self.pgn = None;
        let offsets: Vec<_> = self.games.values().take(count).map(|&(_, offset)| offset).collect();
        replace(&self.dir.join(PGN), |file| {
            offsets
                .into_iter()
                .try_for_each(|offset| file.write_all(self.read::<Text>(offset)?.pgn.as_bytes()))
        })
    }

    /// The same, and adds later games as they come. A device or FIFO waits for the end of the run.
    pub fn follow_in_pgn(&mut self, count: usize) -> Result<(), FolderError> {
        let path = self.dir.join(PGN);
        if !output::is_stream(&path) {
            self.rewrite_pgn(count)?;
            self.pgn = Some(output::append(&path).map_err(FolderError::at(&path))?);
        }
        Ok(())
    }
}

fn parse_opening(rules: Rules, line: &str) -> Result<Opening, String> {
    Opening::from_move_list(rules, line).map_err(|error| error.to_string())
}

/// The stored openings of a folder that is not ours to write to.
fn scan_openings(dir: &Path, rules: Rules) -> Result<Vec<Opening>, FolderError> {
    let mut openings = Vec::new();
    journal::scan(&dir.join(OPENINGS), |line, _| {
        parse_opening(rules, line).map(|opening| openings.push(opening))
    })?;
    Ok(openings)
}
