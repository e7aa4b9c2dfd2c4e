//! Looking over a folder's files, whatever rules they are for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

use super::file::{BlockFile, Fault, TableError};
use super::table::{self, RESUME_EXTENSION, Stats, TABLE_EXTENSION};
use super::{Material, opening};
use crate::rules::{Rules, Variant};

/// What the header of any kind of file may say.
#[derive(Deserialize)]
struct AnyHeader {
    #[serde(flatten)]
    material: Option<Material>,
}

/// The files of a folder that are ours by their names, in order.
pub(crate) fn list(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let extensions = [TABLE_EXTENSION, RESUME_EXTENSION, opening::EXTENSION];
    paths.retain(|path| path.extension().is_some_and(|found| extensions.iter().any(|&ours| found == ours)));
    paths.sort();
    Ok(paths)
}

/// The variant of a file's stamp.
fn variant<T>(file: &BlockFile<T>) -> Result<Variant, TableError> {
    let name = file.header.rules.split(',').next().unwrap_or_default();
    name.parse().map_err(|_| file.error(Fault::Header))
}

/// The variant and the counts of a table, or `None` for another kind of file.
pub(crate) fn stats(path: &Path) -> Result<Option<(Variant, Stats)>, TableError> {
    if path.extension().is_none_or(|extension| extension != TABLE_EXTENSION) {
        return Ok(None);
    }
    let file = BlockFile::<Stats>::open(path)?;
    Ok(Some((variant(&file)?, file.header.about)))
}

/// Checks every byte of a file, and that it holds what its name says.
pub(crate) fn verify(path: &Path) -> Result<(), TableError> {
    let file = BlockFile::<AnyHeader>::open(path)?;
    let (rules, dir) = (Rules::new(variant(&file)?), Path::new(""));
    let right_name = match file.header.about.material {
        Some(material) => table::path(dir, &rules, material, TABLE_EXTENSION),
        None => opening::path(dir, &rules),
    };
    if right_name.file_stem() != path.file_stem() {
        let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        return Err(file.error(Fault::Foreign { found: stem(&right_name), wanted: stem(path) }));
    }
    file.verify()
}
