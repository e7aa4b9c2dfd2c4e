//! Which sets of tables to ask, and in what order.

use std::sync::Arc;

use super::built_in::BuiltIn;
use super::source::Source;
use crate::rules::{Position, Rules};
use crate::sort;
use crate::tables::error::{Fault, TableError};
use crate::tables::set::TableSet;
use crate::tables::stamp::{TableRules, variants_among};
use crate::tables::storage::Storage;

#[derive(Debug)]
pub(super) struct Sources {
    /// The user's sets, first that for the limits in force.
    pub given: Vec<Source>,
    pub built_in: Option<BuiltIn>,
}

impl Sources {
    #[inline(always)]
    pub fn built_in_for(&self, position: &Position) -> Option<&BuiltIn> {
        self.built_in.as_ref().filter(|built_in| built_in.covers(position))
    }

    pub fn all_for<'a>(&'a self, position: &Position) -> impl Iterator<Item = &'a Source> + use<'a> {
        self.given.iter().chain(self.built_in_for(position).into_iter().flat_map(BuiltIn::sources))
    }
}

/// The sets of a folder that serve these rules, and why the others do not.
pub(super) fn open(storage: &Arc<dyn Storage>, rules: Rules) -> (Vec<Source>, Vec<TableError>) {
    let names = storage.names();
    let sets = TableRules::among(&names, rules).into_iter().map(|set| TableSet::open(storage, set));
    let (empty, sets): (Vec<_>, Vec<_>) = sets.partition(TableSet::is_empty);
    let mut errors: Vec<_> = empty.iter().flat_map(TableSet::take_errors).collect();
    if sets.is_empty() && errors.is_empty() {
        let mut held = variants_among(&names);
        held.retain(|&variant| variant != rules.variant());
        errors.push(Fault::NoTables { wanted: rules.variant(), held }.at(storage.path("")));
    }
    let mut sources: Vec<_> = sets.into_iter().map(|set| Source::new(set, rules)).collect();
    sort::by_key(&mut sources, |source| !source.is_exact());
    (sources, errors)
}
