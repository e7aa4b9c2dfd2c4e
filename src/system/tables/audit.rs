//! Looking over files of tables, whatever rules they are for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::write::RESUME_EXTENSION;
use super::{Folder, verify_blocks};
use crate::rules::Variant;
use crate::tables::error::Fault;
use crate::tables::file::BlockFile;
use crate::tables::opening::Span;
use crate::tables::pack::Pack;
use crate::tables::stamp::{OPENING_EXTENSION, TABLE_EXTENSION, TableRules};
use crate::tables::table::Stats;
use crate::tables::{Material, TableError};

/// What a file holds, by its header.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
enum Contents {
    Table(Material),
    Opening(Span),
}

impl Contents {
    fn stamp(self, rules: &TableRules) -> String {
        match self {
            Self::Table(material) => rules.table_stamp(material),
            Self::Opening(_) => rules.opening_stamp(),
        }
    }
}

fn open<T: DeserializeOwned>(path: &Path) -> Result<BlockFile<T>, TableError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    BlockFile::open(&Folder::new(path.parent().unwrap_or(path)), &name)
}

fn rules_of<T>(file: &BlockFile<T>) -> Result<TableRules, TableError> {
    TableRules::parse(&[&file.header.rules]).ok_or_else(|| file.error(Fault::Header))
}

/// Any file that is not named like those of a folder's sets is taken for a pack.
pub(crate) fn is_pack(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    [TABLE_EXTENSION, OPENING_EXTENSION, RESUME_EXTENSION].iter().all(|&other| extension != other)
}

pub(crate) fn open_pack(path: &Path) -> Result<Pack, TableError> {
    Pack::open(
        &Folder::new(path.parent().unwrap_or(path)),
        &path.file_name().unwrap_or_default().to_string_lossy(),
    )
}

/// The variant and the counts of each table in a file.
pub(crate) fn stats(path: &Path) -> Result<Vec<(Variant, Stats)>, TableError> {
    if is_pack(path) {
        let pack = open_pack(path)?;
        let tables = pack.contents.parts.iter().filter_map(|part| pack.table(part.material()));
        Ok(tables.map(|part| (pack.rules.rules.variant(), part.stats)).collect())
    } else if path.extension().is_some_and(|extension| extension == TABLE_EXTENSION) {
        let file = open::<Stats>(path)?;
        Ok(vec![(rules_of(&file)?.rules.variant(), file.header.about)])
    } else {
        Ok(Vec::new())
    }
}

/// Checks every byte of a file, and that it holds what its name says.
pub(crate) fn verify(path: &Path) -> Result<(), TableError> {
    if is_pack(path) {
        return verify_blocks(&open_pack(path)?.file);
    }
    let file = open::<Contents>(path)?;
    let (rules, extension) = (rules_of(&file)?, path.extension().unwrap_or_default().to_string_lossy());
    let right_name = match file.header.about {
        Contents::Table(material) if extension == OPENING_EXTENSION => {
            rules.table_name(material, TABLE_EXTENSION)
        }
        Contents::Table(material) => rules.table_name(material, &extension),
        Contents::Opening(span) => rules.opening_name(span.first),
    };
    if !std::path::absolute(path).is_ok_and(|path| path.ends_with(&right_name)) {
        return Err(file.error(Fault::Misnamed(right_name)));
    }
    verify_blocks(&file)
}

/// The tables that are missing, though others of their set are made from them by a move that
/// places no man. A set that merely stops early, as after `--max-men`, has none.
pub(crate) fn gaps(paths: &[PathBuf]) -> Vec<TableError> {
    let needs = |path: &PathBuf| {
        let file = open::<Stats>(path)
            .ok()
            .filter(|_| path.extension().is_some_and(|found| found == TABLE_EXTENSION))?;
        let (rules, table) = (rules_of(&file).ok()?, file.header.about.material);
        let needed = table
            .successors()
            .filter(|smaller| smaller.in_hand() == table.in_hand())
            .chain([table.swapped()]);
        let name =
            |table| Some(path.with_file_name(rules.table_name(table, TABLE_EXTENSION).rsplit('/').next()?));
        needed.flat_map(|table| [table, table.swapped()]).map(name).collect::<Option<Vec<_>>>()
    };
    let missing: BTreeSet<_> =
        paths.iter().filter_map(needs).flatten().filter(|path| !path.exists()).collect();
    missing.into_iter().map(|path| Fault::Gap.at(path)).collect()
}

/// Two files of one variant that no rules would have made both, each with its stamp.
pub(crate) fn mixed_rules(paths: &[PathBuf]) -> Option<[(&Path, String); 2]> {
    let mut samples = BTreeMap::new();
    for (path, file) in paths.iter().filter_map(|path| Some((path.as_path(), open::<Contents>(path).ok()?))) {
        samples.entry((path.parent(), file.header.rules)).or_insert((path, file.header.about));
    }
    let fits = |stamp: &str, contents: Contents, beside: &str| {
        let (own, other) = (TableRules::parse(&[stamp])?, TableRules::parse(&[beside])?);
        let is_same_set =
            own.rules.variant() == other.rules.variant() && own.subfolder() == other.subfolder();
        is_same_set.then_some(contents.stamp(&TableRules::parse(&[stamp, beside])?) == stamp)
    };
    samples.iter().find_map(|((_, stamp), &(path, contents))| {
        let ((_, other), &(other_path, _)) =
            samples.iter().find(|((_, other), _)| fits(stamp, contents, other) == Some(false))?;
        Some([(path, stamp.clone()), (other_path, other.clone())])
    })
}
