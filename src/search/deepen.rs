//! Iterative deepening: the windows, the reports, and the decision to stop.

use super::hash::MAX_DEPTH;
use super::root::{self, RootMove};
use super::score::{INFINITE, MATE, MIN_MATE, Window, is_decisive};
use super::worker::{Stopped, Worker};
use super::{Line, Report, Score};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::params::Param;
use crate::rules::Move;

/// Before this depth the score swings too much to guess at.
const FIRST_ASPIRATION_DEPTH: i32 = 5;
/// An only move is searched so deep, for its score and a move to ponder on.
const FORCED_MOVE_DEPTH: i32 = 10;

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The main thread's search. It returns the best move, and the lines of the last report.
    pub fn search_main(
        &mut self,
        mut moves: Vec<RootMove>,
        report: &mut dyn FnMut(Report),
    ) -> (Move, Vec<Line>) {
        let (mut lines, mut steady) = (Vec::new(), 0);
        for depth in 1..=self.last_depth() {
            let (best, value) = (moves[0].mv, moves[0].judged);
            if self.iterate(&mut moves, depth, report).is_err() {
                // A move that has taken the lead since is worth having, and the counts have grown.
                if depth > 1 {
                    lines = self.report(&moves, depth - 1, report);
                }
                break;
            }
            lines = self.report(&moves, depth, report);
            steady = if moves[0].mv == best { steady + 1 } else { 0 };
            let worsened = moves[0].judged + self.params[Param::AspirationWindow] < value;
            if self.has_answer(&moves, depth, steady, worsened) || self.poll().is_err() {
                break;
            }
        }
        (moves[0].mv, lines)
    }

    /// A helper thread's search, which only fills the hash. Every other
    /// helper starts a ply deeper, so that the threads drift apart.
    pub fn search_helper(&mut self, mut moves: Vec<RootMove>, number: usize) {
        let mut depths = 1 + (number % 2) as i32..=MAX_DEPTH;
        let _ = depths.try_for_each(|depth| self.iterate(&mut moves, depth, &mut drop));
        self.publish();
    }

    fn last_depth(&self) -> i32 {
        let limits = self.job.limits;
        let mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_sub(1));
        let depths = [limits.depth, mate, self.job.skill.max_depth()];
        depths.into_iter().flatten().fold(MAX_DEPTH as u32, u32::min) as i32
    }

    /// Finds the best `MultiPV` moves at one depth, each the best of those left in its tier.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        report: &mut dyn FnMut(Report),
    ) -> Result<(), Stopped> {
        for rank in 0..self.job.multi_pv.min(moves.len()) {
            let tier_end = moves.partition_point(|other| other.tier <= moves[rank].tier);
            let mut announce =
                |index, mv| report(Report::CurrentMove { depth: depth as u32, mv, number: rank + index + 1 });
            let searched = self.aspiration_search(&mut moves[rank..tier_end], depth, &mut announce);
            root::sort(&mut moves[..=rank]);
            searched?;
        }
        Ok(())
    }

    /// Searches in a narrow window round the last value, and widens it until the value fits.
    fn aspiration_search(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        announce: &mut dyn FnMut(usize, Move),
    ) -> Result<(), Stopped> {
        let (guess, mut margin) = (moves[0].judged, self.params[Param::AspirationWindow]);
        let mut window = if depth < FIRST_ASPIRATION_DEPTH || is_decisive(guess) {
            Window::FULL
        } else {
            Window { alpha: guess - margin, beta: guess + margin }
        };
        loop {
            let value = self.cpu.run(
                #[inline(always)]
                || self.search_root(moves, depth, window, announce),
            )?;
            margin = if is_decisive(value) { 2 * INFINITE } else { 2 * margin };
            if value <= window.alpha {
                window.alpha = (value - margin).max(-INFINITE);
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
            } else {
                return Ok(());
            }
        }
    }

    /// Whether another iteration is not worth starting. The best move has stood for `steady`
    /// iterations.
    fn has_answer(&self, moves: &[RootMove], depth: i32, steady: u32, worsened: bool) -> bool {
        let value = moves[0].value();
        let plies_to_mate = (value.abs() >= MIN_MATE).then(|| MATE - value.abs());
        let wanted = |moves: u32| value > 0 && plies_to_mate.is_some_and(|plies| plies as u32 / 2 < moves);
        if self.job.limits.mate.is_some_and(wanted) {
            return true;
        }
        // On a clock, what is saved here is there for later moves.
        let is_forced = moves.len() == 1 && depth >= FORCED_MOVE_DEPTH;
        let obvious = is_forced || plies_to_mate.is_some_and(|plies| depth >= plies + 4);
        let percent = if obvious { 0 } else { 140 - 12 * steady.min(6) + 50 * u32::from(worsened) };
        self.timer.has_spent(percent)
    }

    fn report(&mut self, moves: &[RootMove], depth: i32, report: &mut dyn FnMut(Report)) -> Vec<Line> {
        let stats = self.stats();
        let line = |(index, root_move): (usize, &RootMove)| Line {
            rank: index + 1,
            depth: depth as u32,
            seldepth: self.seldepth as u32,
            score: Score::from_value(root_move.value()),
            pv: root_move.line.clone(),
            stats,
            is_proven_draw: false,
        };
        let lines: Vec<_> = moves.iter().take(self.job.multi_pv).enumerate().map(line).collect();
        lines.iter().for_each(|line| report(Report::Line(line.clone())));
        lines
    }
}
