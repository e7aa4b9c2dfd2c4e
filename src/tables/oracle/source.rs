//! What one set of tables proves under the rules in force, whatever limits it was solved for.
//!
//! A result depends on the plies that are left in its own table, and on the results of the tables
//! that a placement or a capture leads to. A stored win stands if it comes in time and the wins of
//! those tables stand too. A stored draw stands if the solver allowed at least as many plies, here
//! and there.

use once_cell::sync::OnceCell;

use super::verdict::{Guide, Verdict, winner};
use crate::rules::{Color, FEWEST_MEN, Position, Rules};
use crate::tables::entry::{ENDLESS, Length};
use crate::tables::set::{Search, TableSet};
use crate::tables::{Distance, Material, Wdl};

#[derive(Debug)]
pub(super) struct Source {
    pub set: TableSet,
    /// The rules in force.
    rules: Rules,
    /// By [`Material::index`].
    fits: Vec<OnceCell<Fit>>,
}

/// How a table and its twin fit the rules in force.
#[derive(Clone, Copy, Debug)]
struct Fit {
    /// Whether the wins stand in all tables that these lead to.
    later_wins_stand: bool,
    later_draws_stand: bool,
    /// No result takes more plies.
    longest: u32,
    /// No draw could be won in so many plies.
    horizon: u32,
}

impl Fit {
    #[inline(always)]
    fn wins_stand(self, plies_left: u32) -> bool {
        self.later_wins_stand && self.longest <= plies_left
    }

    #[inline(always)]
    fn draws_stand(self, plies_left: u32) -> bool {
        self.later_draws_stand && self.horizon >= plies_left
    }
}

impl Source {
    pub fn new(set: TableSet, rules: Rules) -> Self {
        Self { fits: vec![OnceCell::new(); Material::count(&rules)], set, rules }
    }

    /// Whether it was solved for just the limits in force.
    pub fn is_exact(&self) -> bool {
        self.compare_limits(|solved, in_force| solved == in_force)
    }

    /// Whether it has the whole game, and all its results stand.
    pub fn proves_all(&self) -> bool {
        let table = self.set.table_for(&self.rules.start());
        self.set.is_whole() && {
            let (fit, limit) = (self.fit(table), self.limit(table));
            fit.wins_stand(limit) && fit.draws_stand(limit)
        }
    }

    /// What follows from the `stored` result of an unfinished position with no past, by the
    /// tables' headers alone.
    #[inline(always)]
    pub fn glance(&self, position: &Position, stored: Wdl) -> Verdict {
        let (fit, plies_left) = (self.fit(self.set.table_for(position)), self.plies_left(position));
        match stored {
            Wdl::Draw if fit.draws_stand(plies_left) => Verdict::of(stored),
            Wdl::Draw => Verdict::Unknown,
            _ if fit.wins_stand(plies_left) && !self.may_stall_while_placing(position) => Verdict::of(stored),
            _ => Verdict::Guide(Guide { wdl: stored, distance: None }),
        }
    }

    /// The same, with the result's length looked up where it matters. A longer win than
    /// `safe_plies` may pass a position that draws by repetition.
    pub fn judge(&self, position: &Position, stored: Wdl, safe_plies: u32, search: &mut Search) -> Verdict {
        let glance = self.glance(position, stored);
        if stored == Wdl::Draw || safe_plies == ENDLESS && glance.proven().is_some() {
            return glance;
        }
        let deadline = self.plies_left(position).min(safe_plies);
        let narrow = |length: Length| match winner(position, stored) {
            Some(side) if length.most.plies() > deadline => search.narrow(position, side, length, deadline),
            _ => length,
        };
        match self.set.length(position).map(narrow) {
            Some(length) if self.is_in_time(position, length.most, safe_plies) => Verdict::of(stored),
            Some(length) if self.is_too_late(position, length) => Verdict::spoiled(stored),
            length => Verdict::Guide(Guide { wdl: stored, distance: length.map(|length| length.most) }),
        }
    }

    /// The length of a win by `side`, if it comes before any draw by rule.
    pub fn length(
        &self,
        position: &Position,
        side: Color,
        safe_plies: u32,
        search: &mut Search,
    ) -> Option<Length> {
        let length = search.narrow(position, side, self.set.length(position)?, ENDLESS);
        self.is_in_time(position, length.most, safe_plies).then_some(length)
    }

    pub fn is_in_time(&self, position: &Position, distance: Distance, safe_plies: u32) -> bool {
        // A capture restarts the counter, but may bring in the endgame's tighter limit.
        let ends_within_any_limit = matches!(distance, Distance::End(plies)
            if plies <= self.rules.least_idle_limit().map_or(ENDLESS, |limit| limit + 1));
        distance.plies() <= self.plies_left(position).min(safe_plies)
            && (ends_within_any_limit || self.fit(Material::of(position)).later_wins_stand)
    }

    fn is_too_late(&self, position: &Position, length: Length) -> bool {
        let table = Material::of(position);
        self.set.counts_to_progress(table)
            && self.fit(table).later_draws_stand
            && length.least > self.plies_left(position)
    }

    /// Those that the position will have once it is in a table.
    #[inline(always)]
    fn plies_left(&self, position: &Position) -> u32 {
        match self.set.is_before_tables(position) {
            true => self.limit(self.set.table_for(position)),
            false => self.rules.plies_to_stall(position).unwrap_or(ENDLESS),
        }
    }

    /// In a set-up one side may slide while the other still places.
    #[inline(always)]
    fn may_stall_while_placing(&self, position: &Position) -> bool {
        self.set.is_before_tables(position)
            && position.mover_hand().wrapping_sub(position.opponent_hand()) > 1
            && self.rules.least_idle_limit().is_some_and(|limit| position.idle_plies() + 1 >= limit)
    }

    fn limit(&self, table: Material) -> u32 {
        self.rules.idle_limit(table.totals()).unwrap_or(ENDLESS)
    }

    /// Whether something holds of the solver's limit and that in force, in the endgame and before it.
    fn compare_limits(&self, holds: impl Fn(u32, u32) -> bool) -> bool {
        let tables = [FEWEST_MEN, self.rules.men()].map(|men| Material::on_board(men, men));
        tables.into_iter().all(|table| holds(self.set.limit(table), self.limit(table)))
    }

    #[inline(always)]
    fn fit(&self, table: Material) -> Fit {
        let index = table.index(&self.rules).expect("no side has more men than the rules give it");
        *self.fits[index].get_or_init(|| self.find_fit(table))
    }

    #[cold]
    fn find_fit(&self, table: Material) -> Fit {
        let solved_limit = self.set.limit(table);
        let longest = self.set.longest(table).unwrap_or(solved_limit);
        let stand_later = |stand: fn(Fit, u32) -> bool| {
            table.successors().all(|later| stand(self.fit(later), self.limit(later)))
        };
        Fit {
            // The comparisons spare opening the smaller tables, some of which may be missing.
            later_wins_stand: self.compare_limits(|solved, in_force| solved <= in_force)
                || stand_later(Fit::wins_stand),
            later_draws_stand: self.compare_limits(|solved, in_force| solved >= in_force)
                || stand_later(Fit::draws_stand),
            longest,
            // A limit that no result reaches has cut none short.
            horizon: if longest < solved_limit { ENDLESS } else { solved_limit },
        }
    }
}
