//! The files of a match folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::FolderError;
use crate::system::output;

pub(super) const MANIFEST: &str = "match.json";
pub(super) const LOCK: &str = "match.lock";
pub(super) const GAMES: &str = "journal.jsonl";
pub(super) const OPENINGS: &str = "generated-openings.txt";
pub(super) const PGN: &str = "games.pgn";
pub const RESULT: &str = "result.json";
pub const REPORT: &str = "report.html";

/// All the files of a match folder.
pub fn files(dir: &Path) -> [PathBuf; 7] {
    [MANIFEST, LOCK, GAMES, OPENINGS, PGN, RESULT, REPORT].map(|name| dir.join(name))
}

/// Replaces a file whole, or not at all.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FolderError> {
    output::replace(path, write).map_err(FolderError::at(path))
}
