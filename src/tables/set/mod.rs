//! One set of tables, open for look-ups.
//!
//! Its store is a folder's `files` or a pack. What that leaves out is recovered by a short `search`.

mod duels;
mod files;
mod search;

use std::sync::Arc;

use duels::Duels;
use files::Files;
pub(crate) use search::Search;

use super::entry::{ENDLESS, Entry, Length};
use super::error::{Faults, TableError};
use super::metric::Metric;
use super::opening::Span;
use super::pack::{self, Pack};
use super::stamp::TableRules;
use super::storage::Storage;
use super::{Distance, Material, Wdl};
use crate::rules::{FEWEST_MEN, Position, Rules};

/// The tables and the stored plies of one [`TableRules`].
///
/// A look-up gives what is stored, as if the last move had been a placement or a capture. The
/// oracle says what that proves. What went wrong waits in [`TableSet::take_errors`],
/// and the sound blocks of a damaged file stay in use.
#[derive(Debug)]
pub(crate) struct TableSet {
    rules: TableRules,
    store: Store,
    /// Whether no table of the moving phase could be opened.
    is_empty: bool,
    faults: Faults,
    duels: Duels,
}

#[derive(Debug)]
enum Store {
    Files(Files),
    Pack(Box<Pack>),
}

impl TableSet {
    /// Opens what there is. This reads no block.
    pub fn open(storage: &Arc<dyn Storage>, rules: TableRules) -> Self {
        let faults = Faults::default();
        Self::new(rules, Store::Files(Files::open(storage, rules, &faults)), faults)
    }

    /// `rules` are what [`Pack::set_under`] gives.
    pub fn of_pack(pack: Pack, rules: TableRules) -> Self {
        Self::new(rules, Store::Pack(Box::new(pack)), Faults::default())
    }

    #[cfg(feature = "cli")]
    pub fn pack(&self) -> Option<&Pack> {
        if let Store::Pack(pack) = &self.store { Some(pack) } else { None }
    }

    #[cfg(feature = "cli")]
    pub fn pack_mut(&mut self) -> Option<&mut Pack> {
        if let Store::Pack(pack) = &mut self.store { Some(pack) } else { None }
    }

    fn new(rules: TableRules, store: Store, faults: Faults) -> Self {
        let mut set = Self { rules, store, is_empty: true, faults, duels: Duels::default() };
        for table in Material::moving_phase(&rules.rules) {
            set.is_empty &= set.longest_in(table).is_none();
        }
        set
    }

    /// Lets the cache of results grow to at most `bytes`, for a job of very many look-ups.
    #[cfg(feature = "cli")]
    pub fn allow_cache(&mut self, bytes: u64) {
        if let Store::Files(files) = &mut self.store {
            files.cache.results = super::cache::BlockCache::for_results(bytes);
        }
    }

    /// Reads each table's results whole when they are first needed, for a job of billions of look-ups.
    #[cfg(feature = "native")]
    pub fn kept_in_memory(mut self) -> Self {
        if let Store::Files(files) = &mut self.store {
            files.cache.keeps_whole_tables = true;
        }
        self
    }

    #[inline(always)]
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
        !self.rules().start().has_customs()
            && Span::all(self.rules()).into_iter().all(|span| self.has_opening(span))
            && { tables }.all(|table| self.longest_in(table).is_some())
    }

    pub fn has_opening(&self, span: Span) -> bool {
        match &self.store {
            Store::Files(files) => files.has_opening(span),
            Store::Pack(pack) => pack.has_opening(span),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The faults found since the last call.
    pub fn take_errors(&self) -> Vec<TableError> {
        self.faults.take()
    }

    /// Whether the position has men to place, or turns that end the placing, before it gets into a table.
    #[inline(always)]
    pub fn is_before_tables(&self, position: &Position) -> bool {
        if position.is_placing() { !self.rules().moves_while_placing() } else { position.has_customs() }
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
        is_decided || self.longest_in(table).or_else(|| self.longest_in(table.swapped())).is_some()
    }

    /// The plies of the longest result in one table, if that is there.
    pub fn longest_in(&self, table: Material) -> Option<u32> {
        match &self.store {
            Store::Files(files) => Some(files.table(table, &self.faults)?.longest()),
            Store::Pack(pack) => Some(pack.table(table)?.longest()),
        }
    }

    /// No result takes more plies in a table or its twin, with or without a ban.
    pub fn longest(&self, table: Material) -> Option<u32> {
        let stored = self.longest_in(table)?.max(self.longest_in(table.swapped())?);
        Some((stored + self.rules.banned_plies()).min(self.limit(table)))
    }

    /// The plies without progress that the solver has allowed in a table.
    #[inline(always)]
    pub fn limit(&self, table: Material) -> u32 {
        self.rules.idle_limit(table).unwrap_or(ENDLESS)
    }

    /// Whether a table's lengths end at the first placement or capture.
    pub fn counts_to_progress(&self, table: Material) -> bool {
        self.metric(table) == Metric::Dtz || self.is_last(table)
    }

    /// Whether any progress in a table ends the game.
    fn is_last(&self, table: Material) -> bool {
        table == Material::on_board(FEWEST_MEN, FEWEST_MEN)
            || self.rules().line_wins() && table.in_hand() == 0
    }

    fn metric(&self, table: Material) -> Metric {
        match &self.store {
            Store::Files(_) => self.rules.metric(table),
            // What bounds the plies to the end bounds those to progress too.
            Store::Pack(_) => Metric::Dtz,
        }
    }

    /// No table holds a position with a ban.
    #[inline(always)]
    fn leaves_out(&self, position: &Position) -> bool {
        let is_packed_away = matches!(self.store, Store::Pack(_)) && pack::leaves_out(self.rules(), position);
        (position.has_ban() && !self.is_before_tables(position) || is_packed_away) && !position.has_customs()
    }

    /// What is stored of an unfinished position that is not left out. Its length is looked up only
    /// if it may be more than `plies`.
    #[inline(always)]
    fn entry(&self, position: &Position, plies: u32) -> Option<Entry> {
        match &self.store {
            _ if position.has_ban() || position.has_customs() => None,
            Store::Files(files) => files.entry(position, plies, &self.faults),
            Store::Pack(pack) => pack.entry(position, plies, &self.faults),
        }
    }

    /// The result of a position that is finished, in a table or among the stored plies.
    #[inline(always)]
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        if let Some(outcome) = self.rules().outcome(position) {
            Some(Wdl::of(outcome, position.side()))
        } else if self.leaves_out(position) {
            Search::new(self).wdl(position)
        } else {
            Some(self.entry(position, ENDLESS)?.wdl)
        }
    }

    /// Whether that result is at least `target`, which is a draw or a win.
    #[inline(always)]
    pub fn gets(&self, position: &Position, target: Wdl) -> Option<bool> {
        match self.leaves_out(position) {
            true => Search::new(self).gets(position, target, 0),
            false => Some(self.wdl(position)? >= target),
        }
    }

    /// The same of a position in a table, with its counter where it stands.
    #[cfg(feature = "native")]
    pub fn gets_in_time(&self, position: &Position, target: Wdl) -> Option<bool> {
        Search::new(self).gets(position, target, position.idle_plies())
    }

    /// The length of an unfinished position of a table, if the winner hurries and the loser delays.
    pub fn length(&self, position: &Position) -> Option<Length> {
        let table = Material::of(position);
        self.longest_in(table).filter(|_| !position.has_customs())?;
        let (least, most) = if self.leaves_out(position) {
            self.length_by_moves(position, self.wdl(position).filter(|&wdl| wdl != Wdl::Draw)?)?
        } else {
            match (self.entry(position, 0).filter(|entry| entry.wdl != Wdl::Draw)?, &self.store) {
                (Entry { wdl: Wdl::Win, .. }, Store::Files(_)) => self.length_by_moves(position, Wdl::Win)?,
                (Entry { least, most, .. }, _) => (least, most),
            }
        };
        if least == 1 && self.wins_at_once(position) {
            return Some(Length::of(Distance::End(1)));
        }
        let ends = self.metric(table) == Metric::Dtm || self.is_last(table);
        Some(Length { least, most: if ends { Distance::End(most) } else { Distance::Progress(most) } })
    }

    fn wins_at_once(&self, position: &Position) -> bool {
        let wins = |mv| self.rules().outcome(&position.play(mv)).is_some_and(|end| end.winner.is_some());
        self.rules().moves(position).into_iter().any(wins)
    }

    /// The least and the most plies of the quickest win or the slowest loss.
    fn length_by_moves(&self, position: &Position, wdl: Wdl) -> Option<(u32, u32)> {
        let (table, mut best) = (Material::of(position), None);
        let better = if wdl == Wdl::Win { u32::min } else { u32::max };
        for child in self.rules().moves(position).into_iter().map(|mv| position.play(mv)) {
            let (least, most) = match self.metric(table) {
                _ if wdl == Wdl::Win && self.gets(&child, Wdl::Draw)? => continue,
                _ if self.rules().outcome(&child).is_some() => (1, 1),
                Metric::Dtz if child.idle_plies() == 0 => (1, 1),
                _ => self.length(&child).map(|length| (length.least + 1, length.most.plies() + 1))?,
            };
            let known = best.get_or_insert((least, most));
            *known = (better(known.0, least), better(known.1, most));
            if wdl == Wdl::Win && most == 1 {
                break;
            }
        }
        best.map(|(least, most)| (least, most.min(self.limit(table))))
    }
}
