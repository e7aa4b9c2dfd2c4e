//! The captures that ban their own return, under `MillReturn`.
//!
//! A ban arises only with a capture and lasts two plies, so the tables stay free of bans: such a
//! capture is valued by a search into the smaller ones. The ban can only hurt the side that has
//! captured, and seldom does. So the `sieve` asks whether each keeps the value that it has without.

use super::mills::{Mills, Successor};
use super::rows::{Row, Rows};
use super::schedule::ScheduleBuilder;
use super::sieve::{Shuttle, Sieve};
use crate::cpu::{Cpu, outlined};
use crate::rules::Bitboard;
use crate::solver::batch::for_each_chosen;
use crate::solver::dtm::Dtm;
use crate::tables::{TableSet, Wdl};

/// What it takes to value them.
#[derive(Clone, Copy)]
pub(crate) struct Bans<'a> {
    pub(in crate::solver) smaller_tables: &'a TableSet,
    pub(in crate::solver) after_capture: Successor<'a>,
    /// The tables after two more plies, of which the first is quiet or is a capture. A loss that is
    /// too slow to have waited for those is a draw in them.
    pub(in crate::solver) after_answer: [Successor<'a>; 2],
    /// Whether any result there is as slow.
    pub(in crate::solver) has_slow_results: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    has_shuttle: Vec<bool>,
    harmed: Vec<Shuttle>,
    losing: Vec<Shuttle>,
    sieve: Sieve,
}

pub(super) struct Shuttles<'a> {
    pub rows: &'a Rows,
    pub bans: Bans<'a>,
}

impl Shuttles<'_> {
    /// Takes out of `mills` those whose value depends on where the man came from, and schedules each
    /// move to them by itself. `None` if a smaller table cannot be read.
    #[inline(always)]
    pub fn revalue(
        &self,
        cpu: impl Cpu,
        row: &Row,
        mills: &mut Mills,
        scratch: &mut Scratch,
        schedule: &mut ScheduleBuilder,
    ) -> Option<()> {
        outlined!(cpu, self.list(cpu, row, mills, scratch));
        let Scratch { harmed, losing, sieve, .. } = scratch;
        sieve.keep_harmed(cpu, self, row.men, harmed)?;
        losing.clear();
        let wins = harmed.iter().filter(|shuttle| shuttle.wanted.is_loss());
        losing.extend(wins.map(|&shuttle| Shuttle { wanted: Dtm::DRAW, ..shuttle }));
        sieve.keep_harmed(cpu, self, row.men, losing)?;
        let mut losing = losing.iter().peekable();
        for shuttles in harmed.chunk_by(|a, b| a.mill == b.mill) {
            let (Shuttle { mill, men, wanted, .. }, mut shuttles) = (shuttles[0], shuttles.iter().peekable());
            self.for_each_step(row, men, |step| {
                let is_this = |shuttle: &&Shuttle| (shuttle.mill, shuttle.step) == (mill, step);
                let wdl = match (shuttles.next_if(is_this).is_some(), wanted.is_loss()) {
                    (false, true) => Wdl::Win,
                    (false, false) => Wdl::Draw,
                    (true, true) if losing.next_if(is_this).is_none() => Wdl::Draw,
                    (true, _) => Wdl::Loss,
                };
                schedule.captures.push((self.rows.key_of(row, men ^ step), wdl));
            });
            mills.values[mill as usize] = Dtm::DRAW;
        }
        Some(())
    }

    /// Lists those that do not lose anyway. A shuttle has come from where a man of the mill could
    /// go straight back to close another.
    #[inline(always)]
    fn list(
        &self,
        cpu: impl Cpu,
        row: &Row,
        mills: &Mills,
        Scratch { has_shuttle, harmed, .. }: &mut Scratch,
    ) {
        let board = self.rows.rules.board();
        has_shuttle.resize(mills.sets.len(), false);
        for ((has_shuttle, &men), &value) in has_shuttle.iter_mut().zip(&mills.sets).zip(&mills.values) {
            let (steps, closing) = (board.ring_steps(board.mills(men)), board.closing_by_direction(men));
            let returns = (0..4).fold(Bitboard::EMPTY, |returns, way| returns | steps[way] & closing[way]);
            *has_shuttle = returns.meets(row.free ^ men) & !value.is_win();
        }
        harmed.clear();
        for_each_chosen(
            cpu,
            has_shuttle,
            |has_shuttle| has_shuttle,
            #[inline(always)]
            |mill| {
                let (men, wanted) = (mills.sets[mill], mills.values[mill]);
                self.for_each_step_onto(
                    row,
                    men,
                    board.closing_by_direction(men),
                    #[inline(always)]
                    |step| {
                        harmed.push(Shuttle { mill: mill as u32, men, step, wanted });
                    },
                );
            },
        );
    }

    /// Visits the two ends of each slide that has closed one of the mills of `men`.
    #[inline(always)]
    fn for_each_step(&self, row: &Row, men: Bitboard, visit: impl FnMut(Bitboard)) {
        self.for_each_step_onto(row, men, [row.free; 4], visit);
    }

    /// The same for those whose way back, in each direction, ends on one of `points`.
    #[inline(always)]
    fn for_each_step_onto(
        &self,
        row: &Row,
        men: Bitboard,
        points: [Bitboard; 4],
        mut visit: impl FnMut(Bitboard),
    ) {
        let board = self.rows.rules.board();
        for (way, ends) in board.ring_steps(board.mills(men)).into_iter().enumerate() {
            for from in ends & points[way] & (row.free ^ men) {
                visit(from.bit() | board.ring_steps(from.bit())[way ^ 1]);
            }
        }
    }
}
