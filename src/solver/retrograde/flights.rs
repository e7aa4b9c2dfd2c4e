//! Taking back the moves of three flying men.
//!
//! A position has dozens of flights, but all those of one man leave the same pair of men behind,
//! and lead to the same positions as in every other position that has the pair. So they count as
//! one move. It wins once the first of those positions is lost, and loses once the last is won.

use super::key::Key;
use super::rows::{Bucket, Movement, Rows};
use crate::cpu::{Packer, prefetch_all};
use crate::rules::{Bitboard, FEWEST_MEN};
use crate::tables::index::subsets;

/// What is known of the flights that leave one pair behind, as bits among the row's free points.
#[derive(Clone, Copy)]
struct Pair {
    /// The points from which the third man has no winning flight yet.
    unwon: u32,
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
    pub(super) fn new(rows: &Rows, bucket: Bucket) -> Self {
        if rows.movement != Movement::ThreeFly {
            return Self::default();
        }
        let (board, points) = (rows.rules.board(), (1 << rows.width) - 1);
        let sets: Vec<_> = subsets(rows.width, 2).collect();
        let mut pairs = Vec::with_capacity(bucket.len * sets.len());
        for (&standing, &has_victim) in bucket.men[..bucket.len].iter().zip(bucket.has_victim) {
            let free = Packer::new((board.points() ^ standing).0);
            for &men in &sets {
                let closers = board.closers(Bitboard(free.unpack(men)));
                let (others, mills) = (points ^ men, if has_victim { free.pack(closers.0) } else { 0 });
                pairs.push(Pair { unwon: others, unrefuted: others ^ mills });
            }
        }
        Self { pairs, per_row: sets.len(), points }
    }

    /// Calls `settle` for each position with a flight that leads to `key`, in a row so wide. That
    /// is for the flights that count one by one: those that close a mill, and those of fewer men.
    #[inline(always)]
    pub(super) fn for_each_origin(key: Key, width: u32, mut settle: impl FnMut(Key)) {
        let points = Bitboard((1 << width) - 1);
        let men = Bitboard(key.bits()) & points;
        for flown in men {
            (key ^ Key::new(flown.bit().0)).for_each_with(Key::new((points ^ men).0), &mut settle);
        }
    }

    /// Hears that the flights to `key`, which is no mill, win or lose. Calls `settle` for each
    /// position in which that settles the flights of a man.
    #[inline(always)]
    pub(super) fn take_back(&mut self, row: usize, key: Key, wins: bool, mut settle: impl FnMut(Key)) {
        let men = key.bits() & self.points;
        let (low, high) = (men.trailing_zeros(), men.ilog2());
        let middle = (men ^ 1 << low).trailing_zeros();
        let pairs = &mut self.pairs[row * self.per_row..];
        for (flown, lower, higher) in [(low, middle, high), (middle, low, high), (high, low, middle)] {
            let (pair, flown) = (&mut pairs[(higher * (higher - 1) / 2 + lower) as usize], 1 << flown);
            let origins = if wins { pair.win_at(flown) } else { pair.lose_at(flown, self.points ^ men) };
            if origins != 0 {
                (key ^ Key::new(flown)).for_each_with(Key::new(origins), &mut settle);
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
        let won = self.unwon & !target;
        self.unwon ^= won;
        won
    }

    /// Refutes the flight to `target`, and returns the points from which all flights now lose.
    /// With one unrefuted point left that is the point itself, since a man cannot stay where he
    /// is. With none left it is all `others`.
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
