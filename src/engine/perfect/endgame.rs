//! Won and lost positions of known length, and the draw rules that the tables know nothing of.

use super::{Perfect, Verdict};
use crate::rules::{Game, Move, Position};
use crate::search::{Line, Report, Score, Stats, TABLE_WIN};

/// How much of the best play a line shows.
const SHOWN_PLIES: usize = 12;

impl Perfect<'_, '_> {
    /// The quickest of `wins` that no draw rule cuts short. If every one is cut short against the
    /// longest defence, the search looks for a win in time; failing that the quickest is played.
    pub(super) fn convert(&mut self, wins: &[Verdict]) -> Line {
        if let Some(win) = wins.iter().find(|win| !self.is_cut_short(win)) {
            return self.line(win);
        }
        let notice = "the tables' win is longer than the draw rules allow: searching for one in time";
        (self.report)(Report::Notice(notice.into()));
        match self.search_among(wins, Some(self.tables)) {
            (line, true) => line,
            (_, false) => self.line(&wins[0]),
        }
    }

    /// A move with its exact score and the start of the best play after it.
    pub(super) fn line(&mut self, verdict: &Verdict) -> Line {
        let (mut pv, mut position) = (vec![verdict.mv], self.job.game.position().play(verdict.mv));
        while verdict.plies.is_some() && pv.len() < SHOWN_PLIES && !self.must_stop() {
            let Some(mv) = self.best_play(&position) else { break };
            pv.push(mv);
            position = position.play(mv);
        }
        let sign = verdict.wdl.sign();
        let score = match verdict.plies {
            Some(plies) if self.is_certain(verdict.mv, plies) => Score::Mate(sign * plies.div_ceil(2) as i32),
            plies => Score::Cp(sign * (TABLE_WIN - plies.unwrap_or(0) as i32)),
        };
        Line {
            rank: 1,
            depth: pv.len() as u32,
            seldepth: pv.len() as u32,
            score,
            pv,
            stats: Stats::default(),
        }
    }

    /// The winner's quickest move, or the loser's slowest.
    fn best_play(&self, position: &Position) -> Option<Move> {
        let left = self.tables.plies(position)?.checked_sub(1)?;
        let is_on_course = |&mv: &Move| self.tables.plies(&position.play(mv)) == Some(left);
        self.tables.rules().moves(position).into_iter().find(is_on_course)
    }

    fn game_after(&self, mv: Move) -> Game {
        let mut game = self.job.game.clone();
        game.play(mv);
        game
    }

    /// Whether no defence can reach a draw by rule before a game ends in `plies`, starting with `mv`.
    fn is_certain(&self, mv: Move, plies: u32) -> bool {
        let game = self.game_after(mv);
        let limit = game.rules().no_progress_plies();
        // The winner's play never returns to a position, but may pass one from the game's past.
        let lies_ahead = |earlier: &Position| self.tables.plies(earlier).is_some_and(|left| left < plies);
        (limit == 0 || game.position().idle_plies() + plies - 1 <= limit)
            && !game.drawing_positions().iter().any(lies_ahead)
    }

    /// Whether the longest defence reaches a draw by rule before the next capture.
    fn is_cut_short(&mut self, win: &Verdict) -> bool {
        if win.plies.is_none_or(|plies| self.is_certain(win.mv, plies)) {
            return false;
        }
        let mut game = self.game_after(win.mv);
        while game.outcome().is_none() && game.position().idle_plies() > 0 && !self.must_stop() {
            let Some(mv) = self.best_play(game.position()) else { break };
            game.play(mv);
        }
        game.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }
}
