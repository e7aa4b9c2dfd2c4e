//! The lines that explain a mistake: the search's, made sound by the oracle.

use crate::engine::{Engine, Limits, Report, Signals};
use crate::rules::{Game, Move};
use crate::tables::{Effort, Value, Verdict, proven_best};

/// The most that are looked through for what a mistake brings about.
pub(super) const REFUTATION_PLIES: usize = 12;
/// The fewest that can show a threat and its fulfilment.
const TELLING_PLIES: usize = 3;

pub(crate) struct LineFinder<'a> {
    pub engine: &'a mut Engine,
    /// For the search that a line may need.
    pub limits: Limits,
    pub signals: &'a Signals,
    pub effort: Effort,
    pub errors: &'a mut Vec<String>,
}

impl LineFinder<'_> {
    /// The `expected` line from a game's last position, as far as each move keeps the value. If it is
    /// cut or short, a search continues it, unless the tables know the way.
    pub fn sound_line(&mut self, mut game: Game, expected: &[Move]) -> Vec<Move> {
        let start = game.moves().len();
        let is_enough = self.follow(&mut game, expected) && expected.len() >= TELLING_PLIES;
        if !is_enough
            && game.outcome().is_none()
            && !self.best(&game).is_some_and(|(_, value)| knows_way(value))
        {
            let searched = self.search(&game);
            self.follow(&mut game, &searched);
        }
        while let Some((mv, value)) = self.best(&game)
            && game.moves().len() - start < if knows_way(value) { REFUTATION_PLIES } else { TELLING_PLIES }
        {
            game.play(mv);
        }
        let mut line = game.moves()[start..].to_vec();
        // No draw rule is to blame for a position that is drawn without them.
        if line.len() > 1 && game.outcome().is_some() {
            game.undo();
            line.pop_if(|_| self.best(&game).is_some_and(|(_, value)| value == Value::DRAW));
        }
        line
    }

    /// Plays a line until a move gives up the value, however slowly the others keep it. Returns
    /// whether it got to the end.
    fn follow(&mut self, game: &mut Game, line: &[Move]) -> bool {
        for &mv in line {
            let ranked = self.ranked(game);
            let own = ranked.iter().find(|(other, _)| *other == mv).and_then(|(_, verdict)| verdict.proven());
            let worth = |value: Value| (value.wdl, value.spoiled);
            let is_worse = proven_best(&ranked).is_some_and(|(_, best)| own.map(worth) != Some(worth(best)));
            if is_worse || game.outcome().is_some() {
                return false;
            }
            game.play(mv);
        }
        true
    }

    fn search(&mut self, game: &Game) -> Vec<Move> {
        let result = self.engine.search_anyway(game, &self.limits, self.signals, keep_errors(self.errors));
        result.lines.into_iter().next().map_or_else(|| result.best.into_iter().collect(), |line| line.pv)
    }

    fn best(&mut self, game: &Game) -> Option<(Move, Value)> {
        proven_best(&self.ranked(game))
    }

    fn ranked(&mut self, game: &Game) -> Vec<(Move, Verdict)> {
        self.engine.ranked_moves(game, 1, self.effort, self.signals)
    }
}

/// Among moves that all draw, or win at an unknown length, the tables have no favourite.
fn knows_way(value: Value) -> bool {
    value.distance.is_some() || value.spoiled.is_some()
}

pub(super) fn keep_errors(errors: &mut Vec<String>) -> impl FnMut(Report) {
    |report| {
        if let Report::Error(error) = report {
            errors.push(error);
        }
    }
}
