//! A yes or no for every set of men on some points, sixty-four to a word.

use crate::rules::{Bitboard, Point};

/// The axes that lie within a word.
const WORD_AXES: usize = 6;
/// For each of them, the bits of the sets that have a man there.
const OCCUPIED: [u64; WORD_AXES] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// A hypercube of bits with an axis for each point: bit `i` of an index says whether the set has
/// a man on `axes[i]`. It has at least six axes.
#[derive(Default)]
pub(super) struct Cube {
    pub axes: Vec<Point>,
    pub words: Vec<u64>,
}

/// The sets that have a man on each of some points, word by word.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    word_bits: u32,
    within: u64,
}

impl Holding {
    pub(super) const NEVER: Self = Self { word_bits: 0, within: 0 };

    #[inline(always)]
    pub(super) fn word(self, index: usize) -> u64 {
        if index as u32 & self.word_bits == self.word_bits { self.within } else { 0 }
    }
}

/// The words of a cube with so many axes.
pub(super) fn words(axes: u32) -> usize {
    1 << (axes as usize - WORD_AXES)
}

impl Cube {
    #[inline(always)]
    pub(super) fn load(&mut self, axes: impl IntoIterator<Item = Point>, words: &[u64]) {
        self.axes.clear();
        self.axes.extend(axes);
        self.words.clear();
        self.words.extend_from_slice(words);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, axes: &[Point], word: u64) {
        self.load(axes.iter().copied(), &[]);
        self.words.resize(words(axes.len() as u32), word);
    }

    fn axis(&self, point: Point) -> usize {
        self.axes.iter().position(|&axis| axis == point).expect("the point is one of the axes")
    }

    pub(super) fn points(&self) -> Bitboard {
        self.axes.iter().copied().collect()
    }

    pub(super) fn holding(&self, men: Bitboard) -> Holding {
        let mut holding = Holding { word_bits: 0, within: u64::MAX };
        for axis in men.into_iter().map(|point| self.axis(point)) {
            match axis.checked_sub(WORD_AXES) {
                None => holding.within &= OCCUPIED[axis],
                Some(bit) => holding.word_bits |= 1 << bit,
            }
        }
        holding
    }

    /// Calls `visit` with each word's index and the word, after putting a man on `point` in every
    /// set that lacks one, and taking it off every set that has one.
    #[inline(always)]
    pub(super) fn for_each_toggled(
        &self,
        point: Point,
        out: &mut [u64],
        visit: impl Fn(usize, &mut u64, u64),
    ) {
        let axis = self.axis(point);
        if let Some(&occupied) = OCCUPIED.get(axis) {
            for (index, (out, &word)) in out.iter_mut().zip(&self.words).enumerate() {
                visit(index, out, (word & occupied) >> (1 << axis) | (word & !occupied) << (1 << axis));
            }
            return;
        }
        let run = 1 << (axis - WORD_AXES);
        for (number, out) in out.chunks_exact_mut(run).enumerate() {
            for (index, (out, &word)) in out.iter_mut().zip(&self.words[(number ^ 1) * run..]).enumerate() {
                visit(number * run + index, out, word);
            }
        }
    }

    /// Moves `point` to the last axis, so that the sets without it are the first half.
    #[inline(always)]
    pub(super) fn raise(&mut self, point: Point) {
        self.swap(self.axis(point), self.axes.len() - 1);
    }

    /// Keeps only the sets with no man on `point`.
    #[inline(always)]
    pub(super) fn drop_axis(&mut self, point: Point) {
        self.raise(point);
        self.axes.pop();
        self.words.truncate(self.words.len() / 2);
    }

    #[inline(always)]
    pub(super) fn reorder(&mut self, axes: &[Point]) {
        for (axis, &point) in axes.iter().enumerate() {
            self.swap(axis, self.axis(point));
        }
    }

    /// Exchanges two axes, the lower first.
    #[inline(always)]
    fn swap(&mut self, low: usize, high: usize) {
        if low == high {
            return;
        }
        self.axes.swap(low, high);
        if high < WORD_AXES {
            let (moving, shift) = (OCCUPIED[low] & !OCCUPIED[high], (1 << high) - (1 << low));
            for word in &mut self.words {
                let difference = (*word ^ *word >> shift) & moving;
                *word ^= difference | difference << shift;
            }
        } else if low < WORD_AXES {
            let (vacant, shift) = (!OCCUPIED[low], 1 << low);
            for_each_half(
                &mut self.words,
                high,
                #[inline(always)]
                |without, with| {
                    for (without, with) in without.iter_mut().zip(with) {
                        let difference = (*without >> shift ^ *with) & vacant;
                        (*without, *with) = (*without ^ difference << shift, *with ^ difference);
                    }
                },
            );
        } else {
            let run = 1 << (low - WORD_AXES);
            for_each_half(
                &mut self.words,
                high,
                #[inline(always)]
                |without, with| match run {
                    1 => swap_runs(without, with, 1),
                    2 => swap_runs(without, with, 2),
                    4 => swap_runs(without, with, 4),
                    _ => swap_runs(without, with, run),
                },
            );
        }
    }
}

/// Visits each run of words that lacks a man on `axis` together with the run that has one. Short
/// runs get a loop of their own, in which the compiler knows the length.
#[inline(always)]
fn for_each_half(words: &mut [u64], axis: usize, visit: impl Fn(&mut [u64], &mut [u64])) {
    #[inline(always)]
    fn halves(words: &mut [u64], run: usize, visit: &impl Fn(&mut [u64], &mut [u64])) {
        for pair in words.chunks_exact_mut(2 * run) {
            let (without, with) = pair.split_at_mut(run);
            visit(without, with);
        }
    }
    match 1 << (axis - WORD_AXES) {
        1 => halves(words, 1, &visit),
        2 => halves(words, 2, &visit),
        4 => halves(words, 4, &visit),
        8 => halves(words, 8, &visit),
        run => halves(words, run, &visit),
    }
}

/// Exchanges the odd runs of `without` with the even runs of `with`.
#[inline(always)]
fn swap_runs(without: &mut [u64], with: &mut [u64], run: usize) {
    for (without, with) in without.chunks_exact_mut(2 * run).zip(with.chunks_exact_mut(2 * run)) {
        without[run..].swap_with_slice(&mut with[..run]);
    }
}
