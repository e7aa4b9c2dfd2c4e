//! The folder that `TablesPath` names, and its tables for the rules in use.

use std::io;
use std::path::PathBuf;

use crate::rules::Rules;
use crate::tables::{Tables, folder};

#[derive(Debug)]
pub(super) struct Library {
    dir: PathBuf,
    tables: Option<Box<Tables>>,
    errors: Vec<String>,
}

impl Library {
    /// Fails if the folder cannot be read. Its files are opened once the rules are known.
    pub fn new(dir: PathBuf) -> io::Result<Self> {
        folder::list(&dir)?;
        Ok(Self { dir, tables: None, errors: Vec::new() })
    }

    pub fn is_at(&self, dir: &str) -> bool {
        self.dir.as_os_str() == dir
    }

    /// The tables for these rules, unless there are none.
    pub fn tables(&mut self, rules: &Rules) -> Option<&Tables> {
        if self.tables.as_ref().is_none_or(|tables| tables.rules() != rules) {
            let tables = Tables::open(&self.dir, rules);
            self.errors.extend(tables.take_errors().iter().map(ToString::to_string));
            if tables.is_empty() && self.errors.is_empty() {
                self.errors.push(self.lack(rules));
            }
            self.tables = Some(Box::new(tables));
        }
        self.tables.as_deref().filter(|tables| !tables.is_empty())
    }

    fn lack(&self, rules: &Rules) -> String {
        let lack = format!("{} holds no tables for {}", self.dir.display(), rules.variant());
        match folder::list(&self.dir).unwrap_or_default().first() {
            Some(file) => format!("{lack}, only others such as {}", file.display()),
            None => lack,
        }
    }

    pub fn take_errors(&mut self) -> Vec<String> {
        let found = self.tables.iter().flat_map(|tables| tables.take_errors());
        self.errors.drain(..).chain(found.map(|error| error.to_string())).collect()
    }
}
