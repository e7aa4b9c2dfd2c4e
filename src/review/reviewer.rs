//! Runs the searches of a review.

use super::analysis::{Analysis, PlayedMove};
use super::explanation::Explanation;
use super::lines::{LineFinder, REFUTATION_PLIES, keep_errors};
use crate::engine::{Engine, Limits, Line, Report, Signals};
use crate::rules::{Game, Move};
use crate::tables::{Effort, Verdict};

/// How far back a repetition is seen. Without a bound, a game with no capture for thousands of
/// plies would take quadratic time.
const HISTORY_PLIES: usize = 1000;

/// An engine that analyses positions under fixed limits.
///
/// The engine starts afresh in each position, so no analysis depends on those made before it.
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
        let (played, game) = (game.moves().get(index).copied(), recent_history(game, index));
        if played.is_none() || game.outcome().is_none() {
            return self.analyse(&game, played);
        }
        // Players may go on past a draw. Their moves are weighed as they saw them, and given no value.
        let position = *game.position();
        let afresh = Game::from_position(*game.rules(), position.with_counters(0, position.move_number()));
        let analysis = self.analyse(&afresh, played);
        let played = analysis.played.map(|played| PlayedMove { value: None, spoiled: None, ..played });
        Analysis { position, value: None, spoiled: None, played, ..analysis }
    }

    fn analyse(&mut self, game: &Game, played: Option<Move>) -> Analysis {
        let [before, after] = self.engine.verdicts(game, played, self.signals);
        let mut analysis = self.search(game, before);
        if before.proven().is_none() || played.is_some() && after.proven().is_none() {
            analysis.notices.extend(self.engine.oracle(game.rules()).take_advice());
        }
        if let Some(mv) = played {
            let line = self.line_of(mv, after, game, &mut analysis);
            analysis.played = Some(PlayedMove {
                mv,
                score: line.as_ref().map(|line| line.score.corrected(after)),
                value: after.wdl(),
                spoiled: after.proven().and_then(|value| value.spoiled),
            });
            if analysis.judgement().is_some() {
                self.explain(game, mv, line.as_ref().map_or(&[], |line| &line.pv[1..]), &mut analysis);
            }
        }
        analysis.errors.extend(self.engine.take_table_errors());
        analysis
    }

    /// The analysis of a position of which the oracle has said `verdict`, without the move played.
    fn search(&mut self, game: &Game, verdict: Verdict) -> Analysis {
        let (mut notices, mut errors) = (Vec::new(), Vec::new());
        self.engine.new_game();
        let mut result = self.engine.search(game, self.limits, self.signals, |report| match report {
            Report::Notice(notice) => notices.push(notice),
            Report::Error(error) => errors.push(error),
            Report::Line(_) | Report::CurrentMove { .. } => {}
        });
        let best = result.lines.iter_mut().find(|line| line.pv.first() == result.best.as_ref()).map(|line| {
            line.correct(verdict);
            &*line
        });
        Analysis {
            rules: *game.rules(),
            position: *game.position(),
            outcome: game.outcome(),
            score: best.map(|line| line.score),
            value: verdict.wdl(),
            spoiled: verdict.proven().and_then(|value| value.spoiled),
            depth: best.map_or(0, |line| line.depth),
            nodes: result.stats.nodes,
            pv: best.map_or_else(|| result.best.into_iter().collect(), |line| line.pv.clone()),
            lines: result.lines,
            played: None,
            notices,
            errors,
            explanation: None,
        }
    }

    fn line_of(&mut self, mv: Move, verdict: Verdict, game: &Game, analysis: &mut Analysis) -> Option<Line> {
        if let Some(line) = analysis.lines.iter().find(|line| line.pv.first() == Some(&mv)) {
            return Some(line.clone());
        }
        // Estimates of different depths differ by more than many mistakes do.
        let same_depth = Some(analysis.lines.first()?.depth);
        let depth = if verdict == Verdict::Unknown { same_depth } else { self.limits.depth };
        let limits = Limits { depth, searchmoves: vec![mv], ..self.limits.clone() };
        let result = self.engine.search(game, &limits, self.signals, keep_errors(&mut analysis.errors));
        result.lines.into_iter().next()
    }

    /// `replies` are what the search expects after the move played.
    fn explain(&mut self, game: &Game, played: Move, replies: &[Move], analysis: &mut Analysis) {
        // Where a draw rule decides, a line has to look at it as closely as the judgement did.
        let is_spoiled = analysis.spoiled.or(analysis.played.and_then(|played| played.spoiled)).is_some();
        let mut finder = LineFinder {
            engine: self.engine,
            limits: self.limits.halved(),
            signals: self.signals,
            effort: if is_spoiled { Effort::Full } else { Effort::Light },
            errors: &mut analysis.errors,
        };
        analysis.pv = finder.sound_line(game.clone(), &analysis.pv);
        let mut replies = finder.sound_line(game.after(played), replies);
        replies.truncate(REFUTATION_PLIES);
        analysis.explanation = Explanation::new(game, analysis, &replies);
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
