//! The engine's tables: those that it was given, or those of a folder for the rules in use.

use std::io;
use std::path::{Path, PathBuf};

use crate::host::Platform;
use crate::rules::Rules;
use crate::tables::Tables;
use crate::tables::stamp::TableRules;

#[derive(Debug, Default)]
pub(super) struct TableCache {
    /// The folder that `TablesPath` names.
    dir: Option<PathBuf>,
    tables: Option<Box<Tables>>,
    /// The rules that were asked for last, so that what they lack is said once.
    prepared: Option<Rules>,
    errors: Vec<String>,
    notice: Option<String>,
}

impl TableCache {
    /// Fails if the folder cannot be read. Its files are opened once the rules are known.
    pub fn of_folder(platform: &dyn Platform, dir: &Path) -> io::Result<Self> {
        platform.list_tables(dir)?;
        Ok(Self { dir: Some(dir.into()), ..Self::default() })
    }

    pub fn of_tables(tables: Tables) -> Self {
        Self { tables: Some(Box::new(tables)), ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.dir.is_some() || self.tables.is_some()
    }

    /// Whether `TablesPath` with this value would change nothing.
    pub fn is_at(&self, dir: Option<&Path>) -> bool {
        dir.map_or(!self.is_set(), |dir| self.dir.as_deref() == Some(dir))
    }

    /// Opens the folder's tables for these rules, unless they are open.
    pub fn prepare(&mut self, platform: &dyn Platform, rules: &Rules) {
        if self.prepared.replace(*rules) == Some(*rules) {
            return;
        }
        let Some(dir) = &self.dir else {
            if self.tables.is_some() && self.get(rules).is_none() {
                self.errors.push("the tables are for other rules, and are not used".into());
            }
            return;
        };
        self.tables = platform.open_tables(dir, rules).map(Box::new);
        let heeds_draw_rules = self.tables.as_ref().is_some_and(|tables| tables.heed_draw_rules());
        self.notice = if heeds_draw_rules { None } else { other_draw_rules(platform, dir, rules) };
        self.errors = self.take_errors();
        if self.get(rules).is_none() && self.errors.is_empty() {
            self.errors.extend(self.dir.as_ref().map(|dir| no_tables(platform, dir, rules)));
        }
    }

    /// The tables for these rules, unless there are none.
    pub fn get(&self, rules: &Rules) -> Option<&Tables> {
        self.tables.as_deref().filter(|tables| tables.rules() == rules && !tables.is_empty())
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub fn take_errors(&mut self) -> Vec<String> {
        let found = self.tables.iter().flat_map(|tables| tables.take_errors());
        self.errors.drain(..).chain(found.map(|error| error.to_string())).collect()
    }
}

/// Says so if the folder has tables of the variant for draw rules other than these.
fn other_draw_rules(platform: &dyn Platform, dir: &Path, rules: &Rules) -> Option<String> {
    let own = dir.join(TableRules::with_draw_rules(*rules)?.subfolder());
    let is_other = |file: &&PathBuf| {
        let is_of_variant =
            file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(rules.variant().name()));
        is_of_variant && file.parent().is_some_and(|parent| parent != dir && parent != own)
    };
    let files = platform.list_tables(dir).ok()?;
    let other = files.iter().find(is_other)?.parent()?.display();
    Some(format!(
        "the tables in {other} are for other draw rules and are not used: values leave the draw rules aside"
    ))
}

fn no_tables(platform: &dyn Platform, dir: &Path, rules: &Rules) -> String {
    let lack = format!("{} holds no tables for {}", dir.display(), rules.variant());
    match platform.list_tables(dir).unwrap_or_default().first() {
        Some(file) => format!("{lack}, only others such as {}", file.display()),
        None => lack,
    }
}
