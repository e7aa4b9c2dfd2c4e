//! Whether a folder holds this very match.

use std::path::{Path, PathBuf};

use super::error::FolderError;
use super::files::{self, GAMES, MANIFEST, OPENINGS, PGN, REPORT, RESULT};
use super::manifest::{self, Manifest};
use crate::arena::matches::config::Config;
use crate::arena::matches::provenance::Provenance;
use crate::arena::matches::settings::MatchSettings;

pub struct Identity<'a> {
    pub config: &'a Config,
    pub settings: MatchSettings,
}

impl Identity<'_> {
    /// The record of the games in `dir`, if it holds this match. It is an error if it holds
    /// another, or if the engines would now play with other files.
    pub fn find_in(&self, dir: &Path) -> Result<Option<Provenance>, FolderError> {
        self.provenance_of(dir, |_| true)
    }

    /// The record of all the games in `shards` and in `dir`, which may be new. Merging starts no
    /// engine, so their files need not be on this machine.
    pub fn gather(&self, dir: &Path, shards: &[PathBuf]) -> Result<Provenance, FolderError> {
        let is_here = |name: &String| Path::new(name).exists();
        let mut all = self.provenance_of(dir, is_here)?.unwrap_or_default();
        for shard in shards {
            let theirs =
                self.provenance_of(shard, is_here)?.ok_or_else(|| FolderError::NoMatch(shard.clone()))?;
            FolderError::refuse_changed(shard, all.join(theirs))?;
        }
        Ok(all)
    }

    fn provenance_of(
        &self,
        dir: &Path,
        counts: fn(&String) -> bool,
    ) -> Result<Option<Provenance>, FolderError> {
        let (Some(manifest), engines) = (self.manifest_of(dir)?, &self.config.engines) else {
            return Ok(None);
        };
        let provenance = manifest.provenance.unwrap_or_else(|| Provenance::assumed(engines));
        FolderError::refuse_changed(
            dir,
            provenance.changed_files(engines).into_iter().filter(counts).collect(),
        )?;
        Ok(Some(provenance))
    }

    pub(super) fn manifest_of(&self, dir: &Path) -> Result<Option<Manifest>, FolderError> {
        let Some(mut stored) = manifest::read(&dir.join(MANIFEST))? else {
            let in_the_way = [GAMES, OPENINGS, PGN, RESULT, REPORT].map(|name| dir.join(name));
            return in_the_way
                .into_iter()
                .find(|path| path.exists())
                .map(FolderError::Foreign)
                .map_or(Ok(None), Err);
        };
        // Without a game there is nothing that a changed file could be mistaken for.
        if !dir.join(GAMES).metadata().is_ok_and(|journal| journal.len() > 0) {
            stored.provenance = Some(Provenance::default());
        }
        match self.settings.changes_since(&stored.settings, self.config) {
            changes if changes.is_empty() => Ok(Some(stored)),
            changes => Err(FolderError::Changed { dir: dir.to_owned(), changes }),
        }
    }

    pub(super) fn store(&self, dir: &Path, provenance: &Provenance) -> Result<(), FolderError> {
        files::replace(&dir.join(MANIFEST), |file| manifest::write(file, &self.settings, provenance))
    }
}
