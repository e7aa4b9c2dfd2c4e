//! The files of one set of tables, open for look-ups.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;

use super::cache::Caches;
use super::error::{Fault, TableError};
use super::metric::Metric;
use super::opening::{Opening, Span};
use super::stamp::TableRules;
use super::storage::Storage;
use super::table::Table;
use super::{Distance, Material, Wdl};
use crate::rules::{FEWEST_MEN, Position, Rules};
use crate::sync::lock;

/// The tables and the stored plies of one [`TableRules`].
///
/// A look-up gives what is stored, as if the last move had been a placement or a capture. The
/// oracle says what that proves. What went wrong waits in [`TableSet::take_errors`],
/// and the sound blocks of a damaged file stay in use.
#[derive(Debug)]
pub(crate) struct TableSet {
    rules: TableRules,
    storage: Arc<dyn Storage>,
    /// By [`TableSet::index`]. Those with men in hand are thousands, so each opens when it is needed.
    tables: Vec<OnceCell<Option<Box<Table>>>>,
    /// Whether no table of the moving phase could be opened.
    is_empty: bool,
    openings: Vec<Opening>,
    cache: Caches,
    errors: Mutex<Errors>,
}

#[derive(Debug, Default)]
struct Errors {
    unreported: Vec<TableError>,
    /// The files, and the stamps of other rules, that have been named.
    reported: HashSet<String>,
}

impl TableSet {
    /// Opens what there is. This reads no block.
    pub fn open(storage: &Arc<dyn Storage>, rules: TableRules) -> Self {
        let sizes = rules.rules.men() as usize + 1;
        let tables = sizes.pow(if rules.rules.moves_while_placing() { 4 } else { 2 });
        let mut set = Self {
            rules,
            storage: Arc::clone(storage),
            tables: (0..tables).map(|_| OnceCell::new()).collect(),
            is_empty: true,
            openings: Vec::new(),
            cache: Caches::new(),
            errors: Mutex::default(),
        };
        for material in Material::moving_phase(&rules.rules) {
            set.is_empty &= set.table(material).is_none();
        }
        let open = |span| set.or_report(Opening::open(&**storage, &rules, span));
        set.openings = Span::all(&rules.rules).into_iter().filter_map(open).collect();
        set
    }

    /// Lets the cache of results grow to at most `bytes`, for a job of very many look-ups.
    #[cfg(feature = "cli")]
    pub fn allow_cache(&mut self, bytes: u64) {
        self.cache.results =
            super::cache::BlockCache::new(1 << (bytes / super::results::BLOCK_BYTES as u64).max(1).ilog2());
    }

    pub fn rules(&self) -> &Rules {
        &self.rules.rules
    }

    pub fn table_rules(&self) -> &TableRules {
        &self.rules
    }

    /// Whether it has the moving phase, the stored plies and the way to them from the empty board.
    pub fn is_whole(&self) -> bool {
        let tables =
            Material::moving_phase(self.rules()).into_iter().chain([self.table_for(&self.rules().start())]);
        self.openings.len() == Span::all(self.rules()).len() && { tables }
            .all(|table| self.table(table).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The faults found since the last call. Each file is named once, and so are other rules.
    pub fn take_errors(&self) -> Vec<TableError> {
        std::mem::take(&mut lock(&self.errors).unreported)
    }

    #[inline(always)]
    fn or_report<T>(&self, result: Result<T, TableError>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    #[cold]
    fn report(&self, error: TableError) {
        let subject = match &error.fault {
            Fault::OtherRules { found, .. } => found.clone(),
            _ => error.path.display().to_string(),
        };
        let mut errors = lock(&self.errors);
        if !error.is_missing() && errors.reported.insert(subject) {
            errors.unreported.push(error);
        }
    }

    /// One more than the greatest [`TableSet::index`].
    pub fn capacity(&self) -> usize {
        self.tables.len()
    }

    /// The men as the digits of a number, with the hands highest.
    #[inline(always)]
    pub fn index(&self, material: Material) -> Option<usize> {
        let (base, Material { mover, other, mover_hand, other_hand }) = (self.rules().men() + 1, material);
        let digits = [mover_hand, other_hand, mover, other];
        digits
            .into_iter()
            .try_fold(0, |index, men| (men < base).then_some(index * base as usize + men as usize))
    }

    #[inline(always)]
    fn table(&self, material: Material) -> Option<&Table> {
        let open = || self.or_report(Table::open(&*self.storage, &self.rules, material)).map(Box::new);
        self.tables.get(self.index(material)?)?.get_or_init(open).as_deref()
    }

    /// Whether the position has men to place before it gets into a table.
    #[inline(always)]
    pub fn is_before_tables(&self, position: &Position) -> bool {
        position.is_placing() && !self.rules().moves_while_placing()
    }

    /// The table that the position is in, or that its placing ends in without a capture.
    #[inline(always)]
    pub fn table_for(&self, position: &Position) -> Material {
        match self.is_before_tables(position) {
            true => Material::on_board(position.mover_total(), position.opponent_total()),
            false => Material::of(position),
        }
    }

    /// Whether that table is there, or the game is decided before it.
    pub fn reaches(&self, position: &Position) -> bool {
        let table = self.table_for(position);
        let is_decided = !self.is_empty && table.totals().iter().any(|&men| men < FEWEST_MEN);
        is_decided || self.table(table).or_else(|| self.table(table.swapped())).is_some()
    }

    /// The plies of the longest result in a table and its twin.
    pub fn longest(&self, table: Material) -> Option<u32> {
        let [own, twin] = [table, table.swapped()].map(|table| Some(self.table(table)?.longest()));
        Some(own?.max(twin?))
    }

    /// Whether a table's lengths end at the first placement or capture.
    pub fn counts_to_progress(&self, table: Material) -> bool {
        self.rules.metric(table) == Metric::Dtz || is_last(table)
    }

    /// The result of a position that is finished, in a table or among the stored plies.
    #[inline(always)]
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        if let Some(outcome) = self.rules().outcome(position) {
            Some(Wdl::of(outcome, position.side()))
        } else if let Some(table) = self.table(Material::of(position)) {
            self.or_report(table.results.get(&self.cache, table.slot(position)))
        } else {
            let locate = |opening| Some((opening, Opening::slot(opening, position)?));
            let (opening, slot) = self.openings.iter().find_map(locate)?;
            self.or_report(opening.results.get(&self.cache, slot))
        }
    }

    /// The length of an unfinished position of a table, if the winner hurries and the loser delays.
    pub fn distance(&self, position: &Position) -> Option<Distance> {
        let table = self.table(Material::of(position))?;
        let slot = table.slot(position);
        match self.or_report(table.results.get(&self.cache, slot))? {
            Wdl::Draw => None,
            Wdl::Loss => {
                self.or_report(table.loss_plies(&self.cache, slot)).map(|plies| measure(table, plies))
            }
            Wdl::Win => self.quickest_win(position, table),
        }
    }

    fn quickest_win(&self, position: &Position, table: &Table) -> Option<Distance> {
        let mut quickest = None;
        for child in self.rules().moves(position).into_iter().map(|mv| position.play(mv)) {
            let plies = match table.metric {
                _ if self.wdl(&child)? != Wdl::Loss => continue,
                _ if self.rules().outcome(&child).is_some() => return Some(Distance::End(1)),
                Metric::Dtz if child.idle_plies() == 0 => 1,
                _ => self.distance(&child)?.plies() + 1,
            };
            quickest = Some(plies.min(quickest.unwrap_or(u32::MAX)));
        }
        quickest.map(|plies| measure(table, plies))
    }
}

fn measure(table: &Table, plies: u32) -> Distance {
    let counts_to_end = table.metric == Metric::Dtm || is_last(table.material());
    if counts_to_end { Distance::End(plies) } else { Distance::Progress(plies) }
}

/// Whether any progress in a table ends the game.
fn is_last(table: Material) -> bool {
    table == Material::on_board(FEWEST_MEN, FEWEST_MEN)
}
