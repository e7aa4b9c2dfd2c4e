//! Runs the searches of a review.

use super::analysis::{Analysis, PlayedMove};
use crate::engine::{Engine, Limits, Report, Score, SearchResult, Signals, Verdict};
use crate::rules::{Game, Move};
use crate::tables::Value;

/// How far back a repetition is seen. Without a bound, a game with no capture for thousands of
/// plies would take quadratic time.
const HISTORY_PLIES: usize = 1000;

/// An engine that analyses positions under fixed limits.
///
/// The engine starts afresh in each position, so no analysis depends on those made before it.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # use merels::review::Reviewer;
/// # use merels::rules::{Game, Rules};
/// let (mut engine, limits, signals) = (Engine::new(), Limits::depth(3), Signals::new());
/// engine.set_option("MultiPV", "3")?;
/// let analysis = Reviewer::new(&mut engine, &limits, &signals).position(&Game::new(Rules::default()));
/// assert_eq!((analysis.depth, analysis.lines.len()), (3, 3));
/// # Ok::<(), merels::engine::OptionError>(())
/// ```
#[derive(Debug)]
pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    signals: &'a Signals,
}

impl<'a> Reviewer<'a> {
    /// `limits` hold for each search, and a move played that is not the engine's takes a second
    /// one. A stop through `signals` ends the review.
    pub fn new(engine: &'a mut Engine, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self { engine, limits, signals }
    }

    /// An analysis for each move of a game, made when the iterator is asked for it. One that a
    /// stop cuts short is left out.
    pub fn game(&mut self, game: &Game) -> impl Iterator<Item = Analysis> {
        let signals = self.signals;
        (0..game.moves().len()).map(move |index| self.ply(game, index)).take_while(|_| !signals.is_stopped())
    }

    /// Analyses a game's last position.
    pub fn position(&mut self, game: &Game) -> Analysis {
        self.ply(game, game.moves().len())
    }

    /// Analyses the position after `index` moves, and the move played there, if any.
    ///
    /// # Panics
    ///
    /// If the game has fewer moves than `index`.
    pub fn ply(&mut self, game: &Game, index: usize) -> Analysis {
        let (rules, played) = (*game.rules(), game.moves().get(index).copied());
        let mut game = recent_history(game, index);
        if played.is_some() && game.outcome().is_some() {
            game = without_draw_rules(&game);
        }
        let (mut notices, mut errors) = (Vec::new(), Vec::new());
        self.engine.new_game();
        let result = self.engine.analyse(&game, self.limits, self.signals, |report| match report {
            Report::Notice(notice) => notices.push(notice),
            Report::Error(error) => errors.push(error),
            Report::Line(_) => {}
        });
        let [value, after] = self.values(&game, played);
        let played = played.map(|mv| PlayedMove {
            mv,
            score: self.score_of(mv, &game, &result, &mut errors),
            value: after.map(|after| -after.wdl),
            spoiled: after.and_then(|after| after.spoiled).map(|wdl| -wdl),
        });
        errors.extend(self.engine.take_table_errors());
        let line = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
        Analysis {
            rules,
            position: *game.position(),
            outcome: game.outcome(),
            score: line.map(|line| line.score),
            value: value.map(|value| value.wdl),
            spoiled: value.and_then(|value| value.spoiled),
            depth: line.map_or(0, |line| line.depth),
            nodes: result.stats.nodes,
            pv: line.map_or_else(|| result.best.into_iter().collect(), |line| line.pv.clone()),
            lines: result.lines,
            played,
            notices,
            errors,
        }
    }

    /// What tables prove of a game's last position, and of the position after `played`.
    fn values(&mut self, game: &Game, played: Option<Move>) -> [Option<Value>; 2] {
        let before = self.engine.verdict(game, self.signals);
        let after = played.and_then(|mv| self.engine.verdict(&game.after(mv), self.signals));
        // A draw by rule on one side and an open question on the other would look like a mistake.
        let are_settled = before.iter().chain(&after).all(Verdict::is_settled);
        [before, after]
            .map(|verdict| verdict.map(|known| if are_settled { known.value() } else { known.stored }))
    }

    fn score_of(
        &mut self,
        mv: Move,
        game: &Game,
        result: &SearchResult,
        errors: &mut Vec<String>,
    ) -> Option<Score> {
        if let Some(line) = result.lines.iter().find(|line| line.pv.first() == Some(&mv)) {
            return Some(line.score);
        }
        // Scores of different depths differ by more than many mistakes do.
        let depth = Some(result.lines.first()?.depth);
        let limits = Limits { depth, searchmoves: vec![mv], ..self.limits.clone() };
        let keep_errors = |report| {
            if let Report::Error(error) = report {
                errors.push(error);
            }
        };
        self.engine.analyse(game, &limits, self.signals, keep_errors).score()
    }
}

/// The game after `index` moves, with only the past that can count toward a repetition.
fn recent_history(game: &Game, index: usize) -> Game {
    let reach = if game.rules().repetitions() == 0 { 0 } else { HISTORY_PLIES };
    let first = index.saturating_sub(reach.min(game.positions()[index].idle_plies() as usize));
    let mut recent = Game::from_position(*game.rules(), game.positions()[first]);
    game.moves()[first..index].iter().for_each(|&mv| recent.play(mv));
    recent
}

/// The position of a game whose players went on past a draw, as they saw it.
fn without_draw_rules(game: &Game) -> Game {
    Game::from_position(game.rules().without_draw_rules(), *game.position())
}
