//! The best placement of each position, where a side may either place a man or move one.
//!
//! Each placement gets a score, and a position the sum of its placements' scores. Unlike a maximum
//! a sum can be corrected, so all placements first count as quiet, and those that close a mill
//! are put right afterwards.

use super::marks::mark;
use super::mills::{MillFinder, Mills, Successor};
use super::rows::{Row, Rows};
use crate::cpu::{Cpu, outlined};
use crate::rules::Bitboard;
use crate::solver::dtm::Dtm;
use crate::tables::index::Ranker;

/// A winning placement outweighs any number that draw, which score 1.
const WIN_SCORE: u8 = 32;

#[inline(always)]
fn score(after: Dtm) -> u8 {
    WIN_SCORE * u8::from(after.is_loss()) + u8::from(after == Dtm::DRAW)
}

pub(super) struct Placements<'a> {
    rows: &'a Rows,
    after_quiet: Successor<'a>,
    mills: MillFinder<'a>,
    /// For each slot of a row: the slots of `after_quiet` that have one more man.
    children: Vec<u32>,
}

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// By the slots of a row after the placement, and before it.
    scores: Vec<u8>,
    sums: Vec<i16>,
    mills: Mills,
    /// Each set with a mill, and its men in mills, as bits among the free points.
    packed: Vec<[u32; 2]>,
}

impl<'a> Placements<'a> {
    pub fn new(rows: &'a Rows, after_quiet: Successor<'a>, after_capture: Option<Successor<'a>>) -> Self {
        let children = rows.sets.iter().flat_map(|&set| {
            let empty = Bitboard(((1 << rows.width) - 1) ^ set).into_iter();
            empty.map(move |point| after_quiet.layout.ranker.rank(set | point.bit().0) as u32)
        });
        let mills = MillFinder::new(rows, rows.men + 1, after_capture);
        Self { rows, after_quiet, mills, children: children.collect() }
    }

    /// Adds the placements to a row's counters, which have counted the other moves, and marks
    /// the positions that they decide.
    #[inline(always)]
    pub fn count(&self, cpu: impl Cpu, row: &Row, counters: &mut [i8], scratch: &mut Scratch) {
        outlined!(cpu, self.sum_as_quiet(row, scratch));
        self.mills.find(cpu, row, &mut scratch.mills);
        outlined!(cpu, self.correct_mills(row, scratch));
        outlined!(cpu, {
            for (counter, &sum) in counters.iter_mut().zip(&scratch.sums) {
                // A placement that draws is a move that is never refuted.
                let unrefuted = *counter + i8::from(sum > 0);
                let unless_won = if unrefuted == 0 { mark(false) } else { unrefuted };
                *counter = if sum >= WIN_SCORE.into() { mark(true) } else { unless_won };
            }
        });
    }

    #[inline(always)]
    fn sum_as_quiet(&self, row: &Row, Scratch { scores, sums, .. }: &mut Scratch) {
        scores.clear();
        scores.extend(self.after_quiet.row(row.in_table).iter().map(|&after| score(after)));
        let (scores, empty_points) = (&scores[..], (self.rows.width - self.rows.men) as usize);
        sums.resize(self.rows.sets.len(), 0);
        for (sum, children) in sums.iter_mut().zip(self.children.chunks_exact(empty_points)) {
            *sum = children.iter().map(|&child| i16::from(scores[child as usize])).sum();
        }
    }

    #[inline(always)]
    fn correct_mills(&self, row: &Row, Scratch { scores, sums, mills, packed }: &mut Scratch) {
        let (board, free) = (self.rows.rules.board(), row.packer);
        packed.resize(mills.sets.len(), [0; 2]);
        for (packed, &men) in packed.iter_mut().zip(&mills.sets) {
            *packed = [free.pack(men.0), free.pack(board.mills(men).0)];
        }
        let (before, after) = (Ranker::of(self.rows.men), self.after_quiet.layout.ranker);
        for (&[set, in_mills], &value) in packed.iter().zip(&mills.values) {
            let correction = i16::from(score(value)) - i16::from(scores[after.rank(set)]);
            for placed in Bitboard(in_mills) {
                sums[before.rank(set ^ placed.bit().0)] += correction;
            }
        }
    }
}
