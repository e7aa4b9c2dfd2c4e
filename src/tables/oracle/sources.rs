//! Which sets of tables to ask, and in what order.

use std::sync::Arc;

use super::built_in::BuiltIn;
use super::source::Source;
use crate::rules::{Position, Rules, Variant};
use crate::sort;
use crate::tables::book::Book;
use crate::tables::error::{Fault, TableError};
use crate::tables::pack::Pack;
use crate::tables::set::TableSet;
use crate::tables::stamp::{TableRules, variants_among};
use crate::tables::storage::{Storage, is_pack};

#[derive(Debug)]
pub(super) struct Sources {
    /// The user's sets, first that for the limits in force.
    pub given: Vec<Source>,
    pub built_in: Option<BuiltIn>,
    pub book: Option<Book>,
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

/// The sets and the packs of a folder that serve these rules, and why the others do not.
pub(super) fn open(storage: &Arc<dyn Storage>, rules: Rules) -> (Vec<Source>, Vec<TableError>) {
    let names = storage.names();
    let sets = TableRules::among(&names, rules).into_iter().map(|set| TableSet::open(storage, set));
    let (empty, mut sets): (Vec<_>, Vec<_>) = sets.partition(TableSet::is_empty);
    let mut errors: Vec<_> = empty.iter().flat_map(TableSet::take_errors).collect();
    let (mut held, mut misfits) = (variants_among(&names), Vec::new());
    for name in names.iter().filter(|name| is_pack(name)) {
        match Pack::open(&**storage, name).map(|pack| (pack.set_under(rules), pack)) {
            Ok((Ok(set), pack)) => sets.push(TableSet::of_pack(pack, set)),
            Ok((Err(misfit), pack)) if pack.rules.rules.variant() == rules.variant() => misfits.push(misfit),
            Ok((Err(_), pack)) => held.push(pack.rules.rules.variant()),
            Err(error) => errors.push(error),
        }
    }
    // Packs of other rules may lie beside the one that serves.
    errors.extend(misfits.into_iter().filter(|_| sets.is_empty()));
    if sets.is_empty() && errors.is_empty() {
        let others =
            Variant::ALL.iter().copied().filter(|&other| other != rules.variant() && held.contains(&other));
        errors.push(Fault::NoTables { wanted: rules.variant(), held: others.collect() }.at(storage.path("")));
    }
    let mut sources: Vec<_> = sets.into_iter().map(|set| Source::new(set, rules)).collect();
    sort::by_key(&mut sources, |source| !source.is_exact());
    (sources, errors)
}
