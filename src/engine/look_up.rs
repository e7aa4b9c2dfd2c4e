//! Questions that the oracle answers, with no search of the engine's.

use std::sync::Arc;

use super::Engine;
use crate::rules::{Game, Move, Position, Rules};
use crate::search::Signals;
use crate::tables::book::{Book, solved_game};
use crate::tables::{Effort, Inquiry, MAX_PROOF_NODES, Oracle, Verdict, Wdl};

impl Engine {
    /// A position's value for its mover under perfect play and all of `rules`, if the tables of
    /// `TablesPath`, the built-in ones or the opening book prove it. The effort is bounded and the same every time; a
    /// stop ends it.
    ///
    /// ```
    /// # use merels::engine::{Engine, Signals, Wdl};
    /// # use merels::rules::{Rules, Variant};
    /// let (mut engine, three, nine) = (Engine::new(), Rules::new(Variant::Three), Rules::default());
    /// assert_eq!(engine.exact_value(&three, &three.start(), &Signals::new()), Some(Wdl::Win));
    /// assert_eq!(engine.exact_value(&nine, &nine.start(), &Signals::new()), Some(Wdl::Draw));
    /// let lasker = Rules::new(Variant::Lasker);
    /// assert_eq!(engine.exact_value(&lasker, &lasker.start(), &Signals::new()), None);
    /// ```
    pub fn exact_value(&mut self, rules: &Rules, position: &Position, signals: &Signals) -> Option<Wdl> {
        let game = Game::from_position(*rules, *position);
        self.inquire(&game, Effort::Full, signals, |inquiry| inquiry.result())?.wdl()
    }

    /// The damaged or foreign table files that [`Engine::exact_value`] has come across, a line for
    /// each. A search reports them by itself.
    pub fn take_table_errors(&mut self) -> Vec<String> {
        self.tables.take_errors()
    }

    /// What the oracle says of a game's last position, and of a move there.
    pub(crate) fn verdicts(&mut self, game: &Game, mv: Option<Move>, signals: &Signals) -> [Verdict; 2] {
        let both = |inquiry: &mut Inquiry| {
            [inquiry.value(), mv.map_or(Verdict::Unknown, |mv| inquiry.ranked(&[mv], 1)[0].1)]
        };
        self.inquire(game, Effort::Full, signals, both).unwrap_or([Verdict::Unknown; 2])
    }

    /// The moves of a game, best first, as [`Inquiry::ranked`] gives them. There are none if the
    /// game is over, or no tables bear on it.
    pub(crate) fn ranked_moves(
        &mut self,
        game: &Game,
        wanted: usize,
        effort: Effort,
        signals: &Signals,
    ) -> Vec<(Move, Verdict)> {
        let rank =
            |inquiry: &mut Inquiry| inquiry.ranked(&game.rules().moves_by_appeal(game.position()), wanted);
        game.outcome()
            .is_none()
            .then(|| self.inquire(game, effort, signals, rank))
            .flatten()
            .unwrap_or_default()
    }

    /// The legal moves of a game that is not over, each with its value if that is proven.
    pub(crate) fn move_values(&mut self, game: &Game, signals: &Signals) -> Vec<(Move, Option<Wdl>)> {
        let moves = if game.outcome().is_none() { game.legal_moves() } else { return Vec::new() };
        let results =
            self.inquire(game, Effort::Full, signals, |inquiry| inquiry.results(&moves)).unwrap_or_default();
        let value =
            |mv| results.iter().find(|&&(known, _)| known == mv).and_then(|(_, verdict)| verdict.wdl());
        moves.into_iter().map(|mv| (mv, value(mv))).collect()
    }

    /// A file of `assets/`.
    pub(crate) fn asset(&self, name: &str) -> Option<std::borrow::Cow<'static, [u8]>> {
        self.platform.asset(name)
    }

    /// Asks the host at once for all the files that a search under these rules will need.
    pub fn fetch_assets(&mut self, rules: &Rules) {
        self.oracle(rules);
        self.network(rules);
    }

    pub(crate) fn oracle(&mut self, rules: &Rules) -> &Oracle {
        self.open_oracle(rules, true)
    }

    /// The host is asked for the built-in tables and the book only if they are wanted.
    pub(super) fn open_oracle(&mut self, rules: &Rules, wants_built_in: bool) -> &Oracle {
        let (platform, oracle) = (&*self.platform, self.tables.prepare(rules));
        if wants_built_in {
            oracle.fetch_built_in(&|name| platform.asset(name));
        }
        if !(wants_built_in && self.options.own_book) {
            oracle.set_book(None);
        } else if !oracle.has_book()
            && let Some(bytes) = solved_game(rules).and_then(|game| platform.asset(&format!("{game}.book")))
            && let Some(network) = self.networks.shipped(platform, rules)
        {
            oracle.set_book(Book::open(*rules, bytes, Arc::clone(network)));
        }
        oracle
    }

    #[cfg(feature = "cli")]
    pub(crate) fn shipped_network(&self, rules: &Rules) -> Option<Arc<crate::eval::network::Network>> {
        self.networks.shipped(&*self.platform, rules).cloned()
    }

    /// Whether it has been given tables, or a folder of them, for any rules.
    pub(crate) fn has_tables(&self) -> bool {
        self.tables.is_set()
    }

    /// Whether the signals or the host ask for a stop.
    pub(crate) fn must_stop(&self, signals: &Signals) -> bool {
        signals.is_stopped() || self.platform.should_stop()
    }

    fn inquire<T>(
        &mut self,
        game: &Game,
        effort: Effort,
        signals: &Signals,
        ask: impl FnOnce(&mut Inquiry) -> T,
    ) -> Option<T> {
        self.oracle(game.rules());
        let oracle = self.tables.oracle().filter(|oracle| oracle.bears_on(game.position()))?;
        let gives_up = |nodes| nodes > MAX_PROOF_NODES || self.must_stop(signals);
        Some(ask(&mut oracle.inquire(game, effort, &gives_up)))
    }
}
