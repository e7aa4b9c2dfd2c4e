//! Won and lost positions of known length, and the draw rules that may cut a win short.

use super::{PerfectPlayer, ProvenMove};
use crate::rules::{Move, Position};
use crate::search::{Line, Report, Score, Stats, TABLE_WIN};
use crate::tables::{Distance, TableSet};

/// How much of the best play a line shows.
const SHOWN_PLIES: usize = 12;

/// The winner's quickest move, or the loser's slowest.
fn best_play(tables: &TableSet, position: &Position) -> Option<Move> {
    let (wdl, distance) = (tables.wdl(position)?, tables.distance(position)?);
    let is_on_course = |&mv: &Move| {
        tables.wdl(&position.play(mv)) == Some(-wdl) && tables.distance_after(position, mv) == Some(distance)
    };
    tables.rules().moves(position).into_iter().find(is_on_course)
}

impl PerfectPlayer<'_, '_> {
    /// The line of the best of `wins`, which are sorted and whose lengths are known.
    pub(super) fn convert(&mut self, wins: &[ProvenMove], may_search: bool) -> Line {
        if let Some(Distance::End(_)) = wins[0].value.distance {
            return self.convert_by_mate(wins, may_search);
        }
        // The way to the next capture is always in time, but the quickest mate is better if that is too.
        let quickest =
            wins.iter().filter(|win| win.plies_to_end.is_some()).min_by_key(|win| win.plies_to_end);
        self.line(quickest.filter(|win| self.certain_plies(win).is_some()).unwrap_or(&wins[0]))
    }

    /// The quickest of `wins` that no draw rule cuts short. If every one is cut short against the
    /// longest defence, the search looks for a win in time; failing that the quickest is played.
    fn convert_by_mate(&mut self, wins: &[ProvenMove], may_search: bool) -> Line {
        if let Some(win) = wins.iter().find(|win| !self.is_cut_short(win)) {
            return self.line(win);
        }
        if !may_search {
            return self.line(&wins[0]);
        }
        let notice = "the tables' win is longer than the draw rules allow: searching for one in time";
        (self.report)(Report::Notice(notice.into()));
        match self.search_among(wins, Some(self.tables)) {
            (line, true) => line,
            (_, false) => self.line(&wins[0]),
        }
    }

    /// A move with its exact score and the start of the best play after it.
    pub(super) fn line(&mut self, proven: &ProvenMove) -> Line {
        let (root, certain) = (self.job.game.position(), self.certain_plies(proven));
        let tables = if certain.is_some() { self.tables.plain() } else { self.tables.set_for(root) };
        let (mut pv, mut position) = (vec![proven.mv], root.play(proven.mv));
        while proven.value.distance.is_some() && pv.len() < SHOWN_PLIES && !self.must_stop() {
            let Some(mv) = best_play(tables, &position) else { break };
            pv.push(mv);
            position = position.play(mv);
        }
        let (sign, depth) = (proven.value.wdl.sign(), pv.len() as u32);
        let score = match certain {
            Some(plies) => Score::Mate(sign * plies.div_ceil(2) as i32),
            None => Score::Cp(sign * (TABLE_WIN - proven.value.distance.map_or(0, Distance::plies) as i32)),
        };
        Line { rank: 1, depth, seldepth: depth, score, pv, stats: Stats::default() }
    }

    /// The length of a won or lost position, the draw rules aside.
    pub(super) fn plies_to_end(&self, position: &Position) -> Option<u32> {
        match self.tables.plain().distance(position)? {
            Distance::End(plies) => Some(plies),
            Distance::Progress(_) => None,
        }
    }

    /// The plies to the end, if no defence can reach a draw by rule before.
    fn certain_plies(&self, proven: &ProvenMove) -> Option<u32> {
        let (plies, game) = (proven.plies_to_end?, self.job.game.after(proven.mv));
        let tightest_limit = game.rules().least_idle_limit();
        let is_in_time = tightest_limit.is_none_or(|limit| game.position().idle_plies() + plies - 1 <= limit);
        // The winner's play never returns to a position, but may pass one from the game's past.
        let lies_ahead = |earlier: &Position| self.plies_to_end(earlier).is_some_and(|left| left < plies);
        (is_in_time && !game.drawing_positions().iter().any(lies_ahead)).then_some(plies)
    }

    /// Whether the longest defence reaches a draw by rule before the next capture.
    fn is_cut_short(&mut self, win: &ProvenMove) -> bool {
        if win.plies_to_end.is_none() || self.certain_plies(win).is_some() {
            return false;
        }
        let mut game = self.job.game.after(win.mv);
        while game.outcome().is_none() && game.position().idle_plies() > 0 && !self.must_stop() {
            let Some(mv) = best_play(self.tables.plain(), game.position()) else { break };
            game.play(mv);
        }
        game.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }
}
