//! The file that says which match a folder holds, and in which version of the folder's format.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::FolderError;
use crate::arena::matches::provenance::Provenance;
use crate::arena::matches::settings::MatchSettings;
use crate::system::text;

const VERSION: u64 = 2;
const MAX_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u64,
    pub settings: MatchSettings,
    /// Version 1 has none.
    pub provenance: Option<Provenance>,
}

/// All that every version has in common.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Manifest>, FolderError> {
    let text = match text::read(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(FolderError::at(path))?,
    };
    let damaged = |error: serde_json::Error| FolderError::Damaged {
        path: path.to_owned(),
        line: error.line(),
        cause: error.to_string(),
    };
    match serde_json::from_str(&text).map_err(damaged)? {
        Versioned { version: 1..=VERSION } => serde_json::from_str(&text).map(Some).map_err(damaged),
        Versioned { version } => Err(FolderError::Version { path: path.to_owned(), version }),
    }
}

pub(super) fn write(
    file: &mut dyn Write,
    settings: &MatchSettings,
    provenance: &Provenance,
) -> io::Result<()> {
    let manifest =
        Manifest { version: VERSION, settings: settings.clone(), provenance: Some(provenance.clone()) };
    serde_json::to_writer_pretty(&mut *file, &manifest)?;
    writeln!(file)
}
