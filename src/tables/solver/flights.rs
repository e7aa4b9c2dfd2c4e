//! Taking back the moves of three flying men.
//!
//! A position has dozens of flights, but all those of one man leave the same pair of men behind,
//! and so share their targets with every other position that has the pair. They count as one move,
//! and only the first and the last news to reach a pair has to be passed on.

use super::rows::{Bucket, Rows};
use super::word::Word;
use crate::cpu::{Cpu, prefetch_all};
use crate::rules::{Bitboard, FEWEST_MEN};
use crate::tables::index::subsets;

/// What is known of the flights that leave one pair behind, as bits among the row's free points.
#[derive(Clone, Copy)]
struct Pair {
    /// Where the third man has yet to hear that he has a winning flight.
    untold: u32,
    /// Where he can fly, closing no mill, and is not yet known to lose.
    unrefuted: u32,
}

/// The pairs of each row of a bucket. Empty if the moving side does not fly.
#[derive(Default)]
pub(super) struct Flights {
    pairs: Vec<Pair>,
    per_row: usize,
    /// A bit for each free point.
    points: u32,
}

impl Flights {
    /// The moves that a position's flights without capture count as.
    pub(super) const PER_POSITION: i8 = FEWEST_MEN as i8;

    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, rows: &Rows, bucket: Bucket) -> Self {
        if !rows.flies() {
            return Self::default();
        }
        let (board, points) = (rows.rules.board(), (1 << rows.width) - 1);
        let sets: Vec<_> = subsets(rows.width, 2).collect();
        let mut pairs = Vec::with_capacity(bucket.len * sets.len());
        for free in bucket.men[..bucket.len].iter().map(|&men| board.points() ^ men) {
            for &men in &sets {
                let closers = board.closers(Bitboard(cpu.deposit(men, free.0)));
                let others = points ^ men;
                pairs.push(Pair { untold: others, unrefuted: others ^ cpu.extract(closers.0, free.0) });
            }
        }
        Self { pairs, per_row: sets.len(), points }
    }

    /// Calls `settle` for each position with a flight that closes `mill`, in a row so wide. Such a
    /// flight counts as a move of its own.
    #[inline(always)]
    pub(super) fn take_back_mill(mill: Word, width: u32, mut settle: impl FnMut(Word)) {
        let points = Bitboard((1 << width) - 1);
        let men = Bitboard(mill.bits()) & points;
        for flown in men {
            (mill ^ Word::new(flown.bit().0)).for_each_with(Word::new((points ^ men).0), &mut settle);
        }
    }

    /// Hears that the flights to `word`, which is no mill, win or lose. Calls `settle` for each
    /// position in which that settles the flights of a man.
    #[inline(always)]
    pub(super) fn take_back(&mut self, row: usize, word: Word, wins: bool, mut settle: impl FnMut(Word)) {
        let men = word.bits() & self.points;
        let (low, high) = (men.trailing_zeros(), men.ilog2());
        let middle = (men ^ 1 << low).trailing_zeros();
        let pairs = &mut self.pairs[row * self.per_row..];
        for (flown, lower, higher) in [(low, middle, high), (middle, low, high), (high, low, middle)] {
            let (pair, flown) = (&mut pairs[(higher * (higher - 1) / 2 + lower) as usize], 1 << flown);
            let origins = if wins { pair.win_at(flown) } else { pair.lose_at(flown, self.points ^ men) };
            if origins != 0 {
                (word ^ Word::new(flown)).for_each_with(Word::new(origins), &mut settle);
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch_all(&self.pairs);
    }
}

impl Pair {
    /// The points from which the third man now has his first winning flight.
    #[inline(always)]
    fn win_at(&mut self, target: u32) -> u32 {
        let told = self.untold & !target;
        self.untold ^= told;
        told
    }

    /// The points from which all his flights now lose. He must leave his point, so that is so for
    /// the last unrefuted point already, and later for all `others`.
    #[inline(always)]
    fn lose_at(&mut self, target: u32, others: u32) -> u32 {
        self.unrefuted ^= target;
        match self.unrefuted.count_ones() {
            0 => others,
            1 => self.unrefuted,
            _ => 0,
        }
    }
}
