//! Runs the searches of a review.

use super::analysis::{Analysis, PlayedMove};
use super::explanation::Explanation;
use crate::engine::{Engine, Limits, Line, Report, SearchResult, Signals};
use crate::rules::{Game, Move};
use crate::tables::{Effort, Value, Verdict, proven_best};

/// How far back a repetition is seen. Without a bound, a game with no capture for thousands of
/// plies would take quadratic time.
const HISTORY_PLIES: usize = 1000;
/// The most that are looked through for what a mistake brings about.
const REFUTATION_PLIES: usize = 12;
/// The fewest that can show a threat and its fulfilment.
const TELLING_PLIES: usize = 3;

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
        let (played, mut game) = (game.moves().get(index).copied(), recent_history(game, index));
        let position = *game.position();
        // Players may go on past a draw. Their moves are weighed as they saw them, and given no value.
        let is_overrun = played.is_some() && game.outcome().is_some();
        if is_overrun {
            game = Game::from_position(*game.rules(), position.with_counters(0, position.move_number()));
        }
        let (mut notices, mut errors) = (Vec::new(), Vec::new());
        self.engine.new_game();
        let mut result = self.engine.search(&game, self.limits, self.signals, |report| match report {
            Report::Notice(notice) => notices.push(notice),
            Report::Error(error) => errors.push(error),
            Report::Line(_) => {}
        });
        let [before, after] = self.engine.verdicts(&game, played, self.signals);
        if before.proven().is_none() || played.is_some() && after.proven().is_none() {
            notices.extend(self.engine.oracle(game.rules()).take_advice());
        }
        let played_line = played.and_then(|mv| self.line_of(mv, after, &game, &result, &mut errors));
        let best = result.best;
        let line = result.lines.iter_mut().find(|line| line.pv.first() == best.as_ref()).map(|line| {
            line.score = line.score.corrected(before);
            line.clone()
        });
        let [value, played_value] = [before, after].map(|verdict| verdict.proven().filter(|_| !is_overrun));
        let mut analysis = Analysis {
            rules: *game.rules(),
            position,
            outcome: game.outcome(),
            score: line.as_ref().map(|line| line.score),
            value: value.map(|value| value.wdl),
            spoiled: value.and_then(|value| value.spoiled),
            depth: line.as_ref().map_or(0, |line| line.depth),
            nodes: result.stats.nodes,
            pv: line.map_or_else(|| best.into_iter().collect(), |line| line.pv),
            lines: result.lines,
            played: played.map(|mv| PlayedMove {
                mv,
                score: played_line.as_ref().map(|line| line.score.corrected(after)),
                value: played_value.map(|value| value.wdl),
                spoiled: played_value.and_then(|value| value.spoiled),
            }),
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
        // Where a draw rule decides, a line has to look at it as closely as the judgement did.
        let effort = if analysis.spoiled.or(played.spoiled).is_some() { Effort::Full } else { Effort::Light };
        analysis.pv = self.sound_line(game.clone(), analysis.pv.clone(), effort, &mut analysis.errors);
        let mut replies =
            self.sound_line(game.after(played.mv), replies.to_vec(), effort, &mut analysis.errors);
        replies.truncate(REFUTATION_PLIES);
        analysis.explanation = Explanation::new(game, analysis, &replies);
    }

    /// The `expected` line from a game's last position, as far as each move keeps the value. The
    /// tables continue it where they know the way, and else one more search does if it is short.
    fn sound_line(
        &mut self,
        mut game: Game,
        expected: Vec<Move>,
        effort: Effort,
        errors: &mut Vec<String>,
    ) -> Vec<Move> {
        let (mut line, mut expected, mut may_search) = (Vec::new(), expected.into_iter(), true);
        while game.outcome().is_none() {
            let ranked = self.engine.ranked_moves(&game, 1, effort, self.signals);
            let (best, next) = (proven_best(&ranked), expected.next());
            let sound = next.filter(|&mv| best.is_none_or(|(_, value)| keeps(&ranked, mv, value)));
            let knows_way =
                best.is_some_and(|(_, value)| value.distance.is_some() || value.spoiled.is_some());
            if sound.is_none() {
                let wants_search = may_search && !knows_way && (next.is_some() || line.len() < TELLING_PLIES);
                expected =
                    if wants_search { self.searched_line(&game, errors) } else { Vec::new() }.into_iter();
                if wants_search {
                    may_search = false;
                    continue;
                }
            }
            let has_room = line.len() < if knows_way { REFUTATION_PLIES } else { TELLING_PLIES };
            let Some(mv) = sound.or(best.filter(|_| has_room).map(|(mv, _)| mv)) else { break };
            game.play(mv);
            // No draw rule is to blame for a position that is drawn without them.
            if best.is_some_and(|(_, value)| value == Value::DRAW)
                && !line.is_empty()
                && game.outcome().is_some()
            {
                break;
            }
            line.push(mv);
        }
        line
    }

    fn searched_line(&mut self, game: &Game, errors: &mut Vec<String>) -> Vec<Move> {
        let result =
            self.engine.search_anyway(game, &self.limits.halved(), self.signals, keep_errors(errors));
        result.lines.into_iter().next().map_or_else(|| result.best.into_iter().collect(), |line| line.pv)
    }

    fn line_of(
        &mut self,
        mv: Move,
        verdict: Verdict,
        game: &Game,
        result: &SearchResult,
        errors: &mut Vec<String>,
    ) -> Option<Line> {
        if let Some(line) = result.lines.iter().find(|line| line.pv.first() == Some(&mv)) {
            return Some(line.clone());
        }
        // Scores of different depths differ by more than many mistakes do.
        let same_depth = Some(result.lines.first()?.depth);
        let depth = if verdict == Verdict::Unknown { same_depth } else { self.limits.depth };
        let limits = Limits { depth, searchmoves: vec![mv], ..self.limits.clone() };
        self.engine.search(game, &limits, self.signals, keep_errors(errors)).lines.into_iter().next()
    }
}

fn keep_errors(errors: &mut Vec<String>) -> impl FnMut(Report) {
    |report| {
        if let Report::Error(error) = report {
            errors.push(error);
        }
    }
}

/// Whether a move is proven to be worth as much as the best one, however long it takes.
fn keeps(ranked: &[(Move, Verdict)], mv: Move, best: Value) -> bool {
    let value = ranked.iter().find(|(other, _)| *other == mv).and_then(|(_, verdict)| verdict.proven());
    value.is_some_and(|value| (value.wdl, value.spoiled) == (best.wdl, best.spoiled))
}

/// The game after `index` moves, with only the past that can count toward a repetition.
fn recent_history(game: &Game, index: usize) -> Game {
    let reach = if game.rules().repetitions() == 0 { 0 } else { HISTORY_PLIES };
    let first = index.saturating_sub(reach.min(game.positions()[index].idle_plies() as usize));
    let mut recent = Game::from_position(*game.rules(), game.positions()[first]);
    game.moves()[first..index].iter().for_each(|&mv| recent.play(mv));
    recent
}
