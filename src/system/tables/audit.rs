//! Looking over files of tables, whatever rules they are for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Folder, verify_blocks};
use crate::rules::{RuleOption, Rules, Variant};
use crate::tables::error::Fault;
use crate::tables::file::BlockFile;
use crate::tables::opening::Span;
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

/// The rules that some stamps name, the later ones laid over the earlier.
fn parse_stamps(stamps: &[&str]) -> Option<TableRules> {
    let mut rules = TableRules::plain(Rules::default());
    for part in stamps.iter().flat_map(|stamp| stamp.split(", ")) {
        let (name, value) = part.split_once(' ').unwrap_or((RuleOption::Variant.name(), part));
        let option = RuleOption::find(name)?;
        rules.rules.set(option, value).ok()?;
        rules.draw_rules |= option == RuleOption::NoProgressPlies;
    }
    Some(rules)
}

fn rules_of<T>(file: &BlockFile<T>) -> Result<TableRules, TableError> {
    parse_stamps(&[&file.header.rules]).ok_or_else(|| file.error(Fault::Header))
}

/// The variant and the counts of a table, or `None` for another kind of file.
pub(crate) fn stats(path: &Path) -> Result<Option<(Variant, Stats)>, TableError> {
    if path.extension().is_none_or(|extension| extension != TABLE_EXTENSION) {
        return Ok(None);
    }
    let file = open::<Stats>(path)?;
    Ok(Some((rules_of(&file)?.rules.variant(), file.header.about)))
}

/// Checks every byte of a file, and that it holds what its name says.
pub(crate) fn verify(path: &Path) -> Result<(), TableError> {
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
        let (own, other) = (parse_stamps(&[stamp])?, parse_stamps(&[beside])?);
        let is_same_set =
            own.rules.variant() == other.rules.variant() && own.subfolder() == other.subfolder();
        is_same_set.then_some(contents.stamp(&parse_stamps(&[stamp, beside])?) == stamp)
    };
    samples.iter().find_map(|((_, stamp), &(path, contents))| {
        let ((_, other), &(other_path, _)) =
            samples.iter().find(|((_, other), _)| fits(stamp, contents, other) == Some(false))?;
        Some([(path, stamp.clone()), (other_path, other.clone())])
    })
}
