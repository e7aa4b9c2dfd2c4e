//! The engine's tables, and its oracle for the rules in use.

use std::path::Path;
use std::sync::Arc;

use crate::rules::Rules;
use crate::tables::Oracle;
use crate::tables::storage::Storage;

#[derive(Debug, Default)]
pub(super) struct TableCache {
    /// The user's files, which are opened once the rules are known.
    storage: Option<Arc<dyn Storage>>,
    oracle: Option<Oracle>,
}

impl TableCache {
    pub fn new(storage: Option<Arc<dyn Storage>>, oracle: Option<Oracle>) -> Self {
        Self { storage, oracle }
    }

    pub fn is_set(&self) -> bool {
        self.storage.is_some()
    }

    /// Whether `TablesPath` with this value would change nothing.
    pub fn is_at(&self, dir: Option<&Path>) -> bool {
        self.storage.as_ref().map(|storage| storage.path("")).as_deref() == dir
    }

    /// Opens the oracle for these rules, unless it is open.
    pub fn prepare(&mut self, rules: &Rules) -> &mut Oracle {
        self.oracle.take_if(|oracle| oracle.rules() != rules);
        self.oracle.get_or_insert_with(|| Oracle::new(*rules, self.storage.as_ref()))
    }

    /// That of the rules that were prepared last.
    pub fn oracle(&self) -> Option<&Oracle> {
        self.oracle.as_ref()
    }

    pub fn take_errors(&self) -> Vec<String> {
        self.oracle.iter().flat_map(Oracle::take_errors).map(|error| error.to_string()).collect()
    }
}
