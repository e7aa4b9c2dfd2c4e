//! The file that says which match a folder holds, and in which version of the folder's format.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::FolderError;
use crate::arena::config::MatchSettings;
use crate::system::text;

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Manifest<S> {
    version: u64,
    settings: S,
}

/// All that every version has in common.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// The stored settings, or `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<MatchSettings>, FolderError> {
    let text = match text::read(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(FolderError::at(path))?,
    };
    let damaged = |error: serde_json::Error| FolderError::Damaged {
        path: path.to_owned(),
        line: error.line(),
        cause: error.to_string(),
    };
    let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
    if version != VERSION {
        return Err(FolderError::Version { path: path.to_owned(), version });
    }
    Ok(Some(serde_json::from_str::<Manifest<MatchSettings>>(&text).map_err(damaged)?.settings))
}

pub(super) fn write(file: &mut dyn Write, settings: &MatchSettings) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *file, &Manifest { version: VERSION, settings })?;
    writeln!(file)
}
