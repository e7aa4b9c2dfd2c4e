//! Runs the searches of a review.

use std::time::Duration;

use super::analysis::{Analysis, PlayedMove};
use super::explanation::Explanation;
use super::judgement::{Effect, easier_score};
use super::lines::{LineFinder, REFUTATION_PLIES, keep_errors};
use crate::engine::{Chances, Engine, Limits, Line, Report, Score, Signals, Wdl};
use crate::rules::{Game, Move};
use crate::tables::{Effort, Verdict};

/// How far back a repetition is seen. Without a bound, a game with no capture for thousands of
/// plies would take quadratic time.
const HISTORY_PLIES: usize = 1000;
/// For a search that is given no limit: about a tenth of a second, and the same on every machine.
pub(crate) const DEFAULT_NODES: u64 = 500_000;
/// Most moves are plain at the first look, which leaves time for the few that are not.
const LOOKS: [u64; 3] = [30_000, 300_000, 1_000_000];

/// An engine that analyses positions, and the moves played in them.
///
/// The engine starts afresh in each position, so no analysis depends on those made before it.
#[derive(Debug)]
pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    /// For each search whose nodes the review chooses.
    most_time: Option<Duration>,
    /// The value that the position is said to have, and the moves that keep it.
    answer: Option<(Wdl, Vec<Move>)>,
    pub(super) signals: &'a Signals,
}

impl<'a> Reviewer<'a> {
    /// `limits` hold for each search, and a move played that is not the engine's takes a second
    /// one. Weighing and explaining it may take four more, of half the time or nodes. Without limits
    /// the review looks at a move more closely the more it is in doubt. A stop through `signals` ends it.
    pub fn new(engine: &'a mut Engine, limits: &'a Limits, signals: &'a Signals) -> Self {
        Self { engine, limits, most_time: None, answer: None, signals }
    }

    /// One without limits that is done with so many moves in this time, however slow the machine.
    pub(crate) fn within(self, time: Duration, moves: usize) -> Self {
        // Two searches at each look, four halves, and a share for what they overrun.
        let searches = (2 * LOOKS.len() + 3) * moves.max(1);
        Self { most_time: Some(time / searches as u32), ..self }
    }

    /// One for an attempt at a puzzle, whose answer may be beyond the search.
    pub(crate) fn knowing(self, answer: Option<(Wdl, Vec<Move>)>) -> Self {
        Self { answer, ..self }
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
        let verdicts @ [before, after] = self.engine.verdicts(game, played, self.signals);
        self.engine.new_game();
        let mut looks = self.looks(played.is_some()).into_iter();
        let mut limits = looks.next().expect("there is a first look");
        // A short search may miss the way out of a repetition, and be sure of a draw.
        let mut must_confirm = before.proven().and(after.proven()).is_none();
        let (mut analysis, mut line) = self.look(game, played, verdicts, &limits);
        while analysis
            .effect
            .is_some_and(|effect| effect.is_doubtful || must_confirm && effect.after < effect.before)
            && let Some(closer) = looks.next()
        {
            let Analysis { notices, errors, .. } = analysis;
            (analysis, line) = self.look(game, played, verdicts, &closer);
            analysis.notices.splice(0..0, notices);
            analysis.errors.splice(0..0, errors);
            (limits, must_confirm) = (closer, false);
        }
        if before.proven().is_none() || played.is_some() && after.proven().is_none() {
            analysis.notices.extend(self.engine.oracle(game.rules()).take_advice());
        }
        if let Some(line) = line {
            self.weigh_hardship(game, &line, &limits.halved(), &mut analysis);
            if analysis.judgement().is_some() {
                self.explain(game, &line.pv, limits.halved(), &mut analysis);
            }
        }
        analysis.errors.extend(self.engine.take_table_errors());
        analysis
    }

    /// The limits of the first look at a position, and of those that follow while its move is in doubt.
    fn looks(&self, has_move: bool) -> Vec<Limits> {
        let look = |&nodes| Limits { nodes: Some(nodes), movetime: self.most_time, ..self.limits.clone() };
        match self.limits.is_endless() {
            false => vec![self.limits.clone()],
            true if has_move => LOOKS.iter().map(look).collect(),
            true => vec![look(&DEFAULT_NODES)],
        }
    }

    /// An analysis with no explanation, and the line of the move played.
    fn look(
        &mut self,
        game: &Game,
        played: Option<Move>,
        [before, after]: [Verdict; 2],
        limits: &Limits,
    ) -> (Analysis, Option<Line>) {
        let searchmoves = self.answer.as_ref().map_or(&limits.searchmoves, |(_, right)| right).clone();
        let mut analysis = self.search(game, before, &Limits { searchmoves, ..limits.clone() });
        let Some(mv) = played else { return (analysis, None) };
        let mut line = self.line_of(mv, after, game, limits, &mut analysis);
        line.iter_mut().for_each(|line| line.correct(after));
        let spoiled = after.proven().and_then(|value| value.spoiled);
        analysis.played =
            Some(PlayedMove { mv, score: line.as_ref().map(|line| line.score), value: after.wdl(), spoiled });
        let scale = self.engine.scale(game.rules(), game.position());
        let best = analysis.lines.iter().find(|line| line.pv.first() == analysis.pv.first());
        let chances = |verdict: Verdict, line: Option<&Line>| {
            verdict.wdl().map(Chances::certain).or(line.map(|line| scale.chances(line)))
        };
        analysis.effect = chances(before, best)
            .zip(chances(after, line.as_ref()))
            .map(|(best, played)| Effect::of(best, played));
        if analysis.best() == Some(mv) && after.proven().is_none() {
            analysis.effect = analysis.effect.map(|effect| Effect { after: effect.before, ..effect });
        }
        if let Some((value, right)) = &self.answer
            && !right.contains(&mv)
        {
            analysis.effect = analysis.effect.map(|effect| effect.given_up(*value));
        }
        (analysis, line)
    }

    /// Notes whether a move that keeps the value makes it harder to hold. A proof says nothing of
    /// that, so proven moves are searched again without tables.
    fn weigh_hardship(&mut self, game: &Game, line: &Line, limits: &Limits, analysis: &mut Analysis) {
        let (best, best_score) = (analysis.best(), analysis.score);
        let Some(effect) = analysis
            .effect
            .as_mut()
            .filter(|effect| effect.before == effect.after && effect.after != Wdl::Loss)
        else {
            return;
        };
        let Some(best) = best.filter(|&best| best != line.pv[0]) else { return };
        let mut estimate = |mv, score| match line.value() {
            None => score,
            Some(_) => {
                self.engine.estimate(game, &Limits { searchmoves: vec![mv], ..limits.clone() }, self.signals)
            }
        };
        let needed =
            estimate(line.pv[0], Some(line.score)).and_then(|score| easier_score(effect.after, score));
        effect.is_harder = needed.is_some_and(|needed| match estimate(best, best_score) {
            Some(Score::Cp(cp)) => cp >= needed,
            Some(Score::Mate(moves)) => moves > 0,
            None => false,
        });
    }

    /// The analysis of a position of which the oracle has said `verdict`, without the move played.
    fn search(&mut self, game: &Game, verdict: Verdict, limits: &Limits) -> Analysis {
        let (mut notices, mut errors) = (Vec::new(), Vec::new());
        let mut result = self.engine.search(game, limits, self.signals, |report| match report {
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
            effect: None,
            explanation: None,
        }
    }

    fn line_of(
        &mut self,
        mv: Move,
        verdict: Verdict,
        game: &Game,
        limits: &Limits,
        analysis: &mut Analysis,
    ) -> Option<Line> {
        // The best line has the position's score, which proves nothing of its own first move.
        let is_borrowed = analysis.value.is_some() && verdict.proven().is_none();
        if let Some(line) = analysis.lines.iter().find(|line| line.pv.first() == Some(&mv) && !is_borrowed) {
            return Some(line.clone());
        }
        // Estimates of different depths differ by more than many mistakes do.
        let same_depth = Some(analysis.lines.first()?.depth);
        let depth = if verdict == Verdict::Unknown { same_depth } else { limits.depth };
        let limits = Limits { depth, searchmoves: vec![mv], ..limits.clone() };
        let result = self.engine.search(game, &limits, self.signals, keep_errors(&mut analysis.errors));
        result.lines.into_iter().next()
    }

    /// `expected` is the move played, and what the search expects after it.
    fn explain(&mut self, game: &Game, expected: &[Move], limits: Limits, analysis: &mut Analysis) {
        // Where a draw rule decides, a line has to look at it as closely as the judgement did.
        let is_spoiled = analysis.spoiled.or(analysis.played.and_then(|played| played.spoiled)).is_some();
        let mut finder = LineFinder {
            engine: self.engine,
            limits,
            signals: self.signals,
            effort: if is_spoiled { Effort::Full } else { Effort::Light },
            errors: &mut analysis.errors,
        };
        analysis.pv = finder.sound_line(game.clone(), &analysis.pv);
        let mut replies = finder.sound_line(game.after(expected[0]), &expected[1..]);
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
