//! A set's files in a folder.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use crate::rules::Position;
use crate::tables::cache::Caches;
use crate::tables::entry::Entry;
use crate::tables::error::Faults;
use crate::tables::opening::{Opening, Span};
use crate::tables::stamp::TableRules;
use crate::tables::storage::Storage;
use crate::tables::table::Table;
use crate::tables::{Material, Wdl};

#[derive(Debug)]
pub(super) struct Files {
    rules: TableRules,
    storage: Arc<dyn Storage>,
    /// By [`Material::index`]. Those with men in hand are thousands, so each opens when it is needed.
    tables: Vec<OnceCell<Option<Box<Table>>>>,
    openings: Vec<Opening>,
    pub cache: Caches,
}

impl Files {
    pub fn open(storage: &Arc<dyn Storage>, rules: TableRules, faults: &Faults) -> Self {
        let open = |span| faults.or_report(Opening::open(&**storage, &rules, span));
        Self {
            rules,
            storage: Arc::clone(storage),
            tables: (0..Material::count(&rules.rules)).map(|_| OnceCell::new()).collect(),
            openings: Span::all(&rules.rules).into_iter().filter_map(open).collect(),
            cache: Caches::new(),
        }
    }

    pub fn has_opening(&self, span: Span) -> bool {
        self.openings.iter().any(|opening| opening.results.file.header.about == span)
    }

    #[inline(always)]
    pub fn table(&self, material: Material, faults: &Faults) -> Option<&Table> {
        let open = || faults.or_report(Table::open(&*self.storage, &self.rules, material)).map(Box::new);
        self.tables.get(material.index(&self.rules.rules)?)?.get_or_init(open).as_deref()
    }

    /// Only losses have their lengths stored.
    #[inline(always)]
    pub fn entry(&self, position: &Position, plies: u32, faults: &Faults) -> Option<Entry> {
        let Some(table) = self.table(Material::of(position), faults) else {
            let locate = |opening| Some((opening, Opening::slot(opening, position)?));
            let (opening, slot) = self.openings.iter().find_map(locate)?;
            return faults.or_report(opening.results.get(&self.cache, slot)).map(Entry::placing);
        };
        let (slot, most) = (table.slot(position), table.longest());
        let wdl = faults.or_report(table.results.get(&self.cache, slot))?;
        if wdl != Wdl::Loss || most <= plies {
            return Some(Entry { wdl, least: 1, most });
        }
        let plies = faults.or_report(table.loss_plies(&self.cache, slot))?;
        Some(Entry { wdl, least: plies, most: plies })
    }
}
