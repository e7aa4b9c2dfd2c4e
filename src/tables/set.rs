//! The files of one set of tables, open for look-ups.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;

use super::cache::{BlockCache, Caches};
use super::error::{Fault, TableError};
use super::metric::Metric;
use super::opening::{Opening, Span};
use super::results::BLOCK_BYTES;
use super::stamp::TableRules;
use super::storage::Storage;
use super::table::Table;
use super::{Distance, Material, Wdl};
use crate::rules::{FEWEST_MEN, Move, Position, Rules};
use crate::sync::lock;

/// The tables and the stored plies of one [`TableRules`].
///
/// A look-up gives the true value or none. What went wrong waits in [`TableSet::take_errors`],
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
    pub fn allow_cache(&mut self, bytes: u64) {
        self.cache.results = BlockCache::new(1 << (bytes / BLOCK_BYTES as u64).max(1).ilog2());
    }

    pub fn rules(&self) -> &Rules {
        &self.rules.rules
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

    /// The men as the digits of a number, with the hands highest.
    #[inline(always)]
    fn index(&self, material: Material) -> Option<usize> {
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

    /// Whether the position is in a table, or its placing can end in one without a capture.
    pub fn reaches(&self, position: &Position) -> bool {
        if self.rules().moves_while_placing() {
            return self.table(Material::of(position)).is_some();
        }
        let all_placed = Material::on_board(position.mover_total(), position.opponent_total());
        all_placed.mover.min(all_placed.other) < FEWEST_MEN
            || self.table(all_placed).or(self.table(all_placed.swapped())).is_some()
    }

    /// The result of a position that is finished, in a table or among the stored plies. Under the
    /// draw rules it is the result from the count of plies without progress as that stands.
    #[inline(always)]
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        let limit = self.rules.idle_limit(Material::of(position)).filter(|_| position.idle_plies() > 0);
        let Some(limit) = limit.filter(|_| self.rules().outcome(position).is_none()) else {
            return self.fresh_wdl(position);
        };
        let plies_left = limit.saturating_sub(position.idle_plies());
        let wdl = if plies_left == 0 { Wdl::Draw } else { self.fresh_wdl(position)? };
        // A side that must place makes progress at once.
        let is_late =
            wdl != Wdl::Draw && self.rules().may_move(position) && self.plies(position)? > plies_left;
        Some(if is_late { Wdl::Draw } else { wdl })
    }

    /// The result as if the last move had been a placement or a capture.
    #[inline(always)]
    fn fresh_wdl(&self, position: &Position) -> Option<Wdl> {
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

    /// The length of a won or lost position of a table, if the winner hurries and the loser delays.
    pub fn distance(&self, position: &Position) -> Option<Distance> {
        Some(self.measure(position, self.plies(position)?))
    }

    /// The same, starting with a move that is known to win or lose.
    pub fn distance_after(&self, position: &Position, mv: Move) -> Option<Distance> {
        Some(self.measure(position, self.plies_after(position, mv)?))
    }

    fn measure(&self, position: &Position, plies: u32) -> Distance {
        match self.table(Material::of(position)).map(|table| table.metric) {
            _ if plies == 0 => Distance::End(0),
            Some(Metric::Dtz) => Distance::Progress(plies),
            None if self.rules.draw_rules => Distance::Progress(plies),
            _ => Distance::End(plies),
        }
    }

    fn plies(&self, position: &Position) -> Option<u32> {
        if let Some(outcome) = self.rules().outcome(position) {
            return outcome.winner.map(|_| 0);
        }
        let table = self.table(Material::of(position))?;
        let slot = table.slot(position);
        match self.or_report(table.results.get(&self.cache, slot))? {
            Wdl::Draw => None,
            Wdl::Loss => self.or_report(table.loss_plies(&self.cache, slot)),
            Wdl::Win => self.quickest_win(position),
        }
    }

    fn plies_after(&self, position: &Position, mv: Move) -> Option<u32> {
        let child = position.play(mv);
        let metric = self.table(Material::of(position)).map(|table| table.metric);
        match metric {
            Some(Metric::Dtz) if child.idle_plies() == 0 => Some(1),
            // The last placement leads to lengths that count something else.
            None if self.rules.draw_rules && self.rules().outcome(&child).is_none() => None,
            None if self.table(Material::of(&child)).is_some_and(|table| table.metric == Metric::Dtz) => None,
            _ => Some(self.plies(&child)? + 1),
        }
    }

    fn quickest_win(&self, position: &Position) -> Option<u32> {
        let mut quickest = None;
        for mv in self.rules().moves(position) {
            if self.fresh_wdl(&position.play(mv))? == Wdl::Loss {
                let plies = self.plies_after(position, mv)?;
                if plies == 1 {
                    return Some(1);
                }
                quickest = Some(plies.min(quickest.unwrap_or(u32::MAX)));
            }
        }
        quickest
    }
}
