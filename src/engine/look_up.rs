//! Questions that the tables answer without a search.

use std::cmp::Reverse;

use super::Engine;
use super::small_tables::SmallTables;
use super::verdict::{Arbiter, Effort, Verdict};
use crate::rules::{Game, Move, Position, Rules};
use crate::search::Signals;
use crate::tables::{MAX_PROOF_NODES, Prover, Tables, Wdl};

impl Engine {
    /// A position's value for its mover under perfect play, the draw rules aside, if the tables of
    /// `TablesPath` prove it. The effort is bounded and the same every time; a stop ends it.
    ///
    /// ```
    /// # use merels::engine::{Engine, EngineOption, Signals, Wdl};
    /// # use merels::rules::{Rules, Variant};
    /// # let folder = "tests/data/tables-v1";
    /// let (mut engine, rules) = (Engine::new(), Rules::new(Variant::Three));
    /// engine.set(EngineOption::TablesPath(Some(folder.into())))?;
    /// assert_eq!(engine.exact_value(&rules, &rules.start(), &Signals::new()), Some(Wdl::Win));
    /// # Ok::<(), merels::engine::OptionError>(())
    /// ```
    pub fn exact_value(&mut self, rules: &Rules, position: &Position, signals: &Signals) -> Option<Wdl> {
        self.tables.prepare(&*self.platform, rules);
        Prover::new(self.tables.get(rules)?.plain(), self.gives_up(MAX_PROOF_NODES, signals)).value(position)
    }

    /// [`Engine::exact_value`] for a game's last position, under the draw rules.
    pub(crate) fn verdict(&mut self, game: &Game, signals: &Signals) -> Option<Verdict> {
        self.tables.prepare(&*self.platform, game.rules());
        Arbiter::new(self.tables.get(game.rules())?, self.gives_up(MAX_PROOF_NODES, signals)).position(game)
    }

    /// The moves that the user's tables or the built-in ones can judge, best first. Their proofs
    /// share `most_nodes`.
    pub(crate) fn ranked_moves(
        &mut self,
        game: &Game,
        most_nodes: u64,
        signals: &Signals,
    ) -> Vec<(Move, Verdict)> {
        let (rules, position) = (game.rules(), game.position());
        self.prepare_tables(rules);
        let Some(tables) = self.tables_for(rules, position) else { return Vec::new() };
        let (mut arbiter, mut scratch) =
            (Arbiter::new(tables, self.gives_up(most_nodes, signals)), game.clone());
        let moves = rules.moves_by_appeal(position).into_iter().take_while(|_| !self.must_stop(signals));
        let mut ranked: Vec<_> = moves.filter_map(|mv| Some((mv, arbiter.mv(&mut scratch, mv)?))).collect();
        ranked.sort_by_key(|(_, verdict)| Reverse(verdict.merit()));
        ranked
    }

    /// A move that the tables prove to be the best, if they do: `favourite`, where none is better.
    pub(crate) fn table_move(
        &mut self,
        game: &Game,
        favourite: Option<Move>,
        effort: Effort,
        signals: &Signals,
    ) -> Option<(Move, Verdict)> {
        let (rules, position) = (game.rules(), game.position());
        self.prepare_tables(rules);
        let tables = self.tables_for(rules, position).filter(|_| !self.must_stop(signals))?;
        let mut moves = rules.moves_by_appeal(position);
        moves.sort_by_key(|&mv| Some(mv) != favourite);
        let mut arbiter = Arbiter::new(tables, self.gives_up(MAX_PROOF_NODES, signals)).with_effort(effort);
        arbiter.best(&mut game.clone(), &moves)
    }

    /// Gets the user's tables and the built-in ones ready for the questions below.
    pub(crate) fn prepare_tables(&mut self, rules: &Rules) {
        self.tables.prepare(&*self.platform, rules);
        self.open_small_tables(rules);
    }

    pub(super) fn open_small_tables(&mut self, rules: &Rules) {
        if self.small_tables.as_ref().is_none_or(|tables| tables.rules() != rules) {
            self.small_tables = SmallTables::new(&*self.platform, rules);
        }
    }

    /// The user's tables, unless only the built-in ones reach the position.
    fn tables_for(&self, rules: &Rules, position: &Position) -> Option<&Tables> {
        let given = self.tables.get(rules);
        let built_in = || self.small_tables.as_ref()?.reaching(position).filter(|tables| !tables.is_empty());
        given.filter(|tables| tables.set_for(position).reaches(position)).or_else(built_in).or(given)
    }

    pub(crate) fn tables_reach(&self, rules: &Rules, position: &Position) -> bool {
        self.tables_for(rules, position).is_some_and(|tables| tables.set_for(position).reaches(position))
    }

    /// The user's tables, or else the built-in ones, for positions with no man in hand and no ban.
    pub(crate) fn endgame_tables(&self, rules: &Rules) -> Option<&Tables> {
        self.tables
            .get(rules)
            .or_else(|| self.small_tables.as_ref().map(SmallTables::tables))
            .filter(|tables| !tables.is_empty())
    }

    /// Whether the signals or the host ask for a stop.
    pub(crate) fn must_stop(&self, signals: &Signals) -> bool {
        signals.is_stopped() || self.platform.should_stop()
    }

    fn gives_up(&self, most_nodes: u64, signals: &Signals) -> impl Fn(u64) -> bool + Clone {
        move |nodes| nodes > most_nodes || self.must_stop(signals)
    }
}
