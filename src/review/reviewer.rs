//! Runs the searches of a review.

use super::analysis::{Analysis, PlayedMove};
use super::explanation::Explanation;
use crate::engine::{Effort, Engine, Limits, Line, Report, SearchResult, Signals, Verdict};
use crate::rules::{Game, Move};
use crate::tables::Value;

/// How far back a repetition is seen. Without a bound, a game with no capture for thousands of
/// plies would take quadratic time.
const HISTORY_PLIES: usize = 1000;
/// The most that are looked through for what a mistake brings about.
const REFUTATION_PLIES: usize = 12;
/// The fewest that can show a threat and its fulfilment.
const TELLING_PLIES: usize = 3;
/// Among moves that all draw the tables have no favourite, so a longer line would show nothing.
const DRAWN_PLIES: usize = 3;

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
    pub(super) signals: &'a Signals,
}

impl<'a> Reviewer<'a> {
    /// `limits` hold for each search, and a move played that is not the engine's takes a second
    /// one. Explaining a mistake may take two more, of half the time or nodes. A stop through
    /// `signals` ends the review.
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
        let played_line = played.and_then(|mv| self.line_of(mv, &game, &result, &mut errors));
        let played = played.map(|mv| PlayedMove {
            mv,
            score: played_line.as_ref().map(|line| line.score),
            value: after.map(|after| -after.wdl),
            spoiled: after.and_then(|after| after.spoiled).map(|wdl| -wdl),
        });
        let line = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
        let mut analysis = Analysis {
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
            explanation: None,
        };
        if analysis.judgement().is_some() {
            self.explain(&game, &mut analysis, played_line.as_ref().map_or(&[], |line| &line.pv[1..]));
        }
        analysis.errors.extend(self.engine.take_table_errors());
        analysis
    }

    /// `replies` are what the search expects after the move played.
    fn explain(&mut self, game: &Game, analysis: &mut Analysis, replies: &[Move]) {
        let Some(played) = analysis.played else { return };
        let (after, mut effort) = (game.after(played.mv), Effort::Light);
        analysis.pv = self.continued(game.clone(), &analysis.pv, &mut analysis.errors);
        // The engine looks less closely at the draw rules than the judgement does.
        if analysis.spoiled.or(played.spoiled).is_some() {
            effort = Effort::Full;
            analysis.pv = self.best_play(game.clone(), &analysis.pv, effort);
        }
        let replies = self.continued(after.clone(), replies, &mut analysis.errors);
        let replies = self.best_play(after, &replies, effort);
        analysis.explanation = Explanation::new(game, analysis, &replies);
    }

    /// A search that its limit cuts short may keep little more of a line than its first move. This
    /// searches on from the end of such a line.
    fn continued(&mut self, mut game: Game, line: &[Move], errors: &mut Vec<String>) -> Vec<Move> {
        line.iter().for_each(|&mv| game.play(mv));
        if line.len() >= TELLING_PLIES || game.outcome().is_some() {
            return line.to_vec();
        }
        let result = self.search(&game, &self.limits.halved(), errors);
        [line, result.lines.first().map_or(result.best.as_slice(), |rest| &rest.pv)].concat()
    }

    /// The search's line from a game's last position, corrected and continued where tables reach.
    fn best_play(&mut self, mut game: Game, mut searched: &[Move], effort: Effort) -> Vec<Move> {
        let mut line = Vec::new();
        while game.outcome().is_none() && line.len() < REFUTATION_PLIES {
            let expected = searched.split_off_first().copied();
            let best = self.engine.table_move(&game, expected, effort, self.signals);
            let Some(mv) = best.map(|(mv, _)| mv).or(expected) else { break };
            if Some(mv) != expected {
                searched = &[];
            }
            game.play(mv);
            // No draw rule is to blame for a position that is drawn without them.
            let is_drawn = best.is_some_and(|(_, verdict)| verdict.value() == Value::DRAW);
            if is_drawn && !line.is_empty() && (line.len() >= DRAWN_PLIES || game.outcome().is_some()) {
                break;
            }
            line.push(mv);
        }
        line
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

    fn line_of(
        &mut self,
        mv: Move,
        game: &Game,
        result: &SearchResult,
        errors: &mut Vec<String>,
    ) -> Option<Line> {
        if let Some(line) = result.lines.iter().find(|line| line.pv.first() == Some(&mv)) {
            return Some(line.clone());
        }
        // Scores of different depths differ by more than many mistakes do.
        let depth = Some(result.lines.first()?.depth);
        let limits = Limits { depth, searchmoves: vec![mv], ..self.limits.clone() };
        self.search(game, &limits, errors).lines.into_iter().next()
    }

    fn search(&mut self, game: &Game, limits: &Limits, errors: &mut Vec<String>) -> SearchResult {
        let keep_errors = |report| {
            if let Report::Error(error) = report {
                errors.push(error);
            }
        };
        self.engine.analyse(game, limits, self.signals, keep_errors)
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
