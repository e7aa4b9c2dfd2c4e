//! A yes or no for every set of men on some points, sixty-four to a word.

use std::ops::{BitAnd, BitOr, Not};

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
/// a man on `axes[i]`. It has at least nine axes.
#[derive(Default)]
pub(super) struct Cube {
    pub axes: Vec<Point>,
    pub words: Vec<u64>,
}

/// The words that are worked on together, and the axes that lie within them.
const BLOCK: usize = 8;
const BLOCK_AXES: usize = WORD_AXES + BLOCK.ilog2() as usize;

/// As many bits as fill a cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Block([u64; BLOCK]);

impl Block {
    const NONE: Self = Self([0; BLOCK]);

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }

    /// The bits of the sets that have a man on an axis within a block.
    fn occupied(axis: usize) -> Self {
        Self::from_fn(|i| {
            OCCUPIED.get(axis).copied().unwrap_or_else(|| u64::MAX * (i as u64 >> (axis - WORD_AXES) & 1))
        })
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] & other.0[i])
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] | other.0[i])
    }
}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|i| !self.0[i])
    }
}

/// The sets that have a man on each of some points, block by block.
#[derive(Clone, Copy)]
pub(super) struct Holding {
    index_bits: usize,
    /// For a block whose index lacks one of those bits, and for one that has all.
    within: [Block; 2],
}

impl Holding {
    pub(super) const NEVER: Self = Self { index_bits: 0, within: [Block::NONE; 2] };

    #[inline(always)]
    pub(super) fn block(&self, index: usize) -> Block {
        self.within[usize::from(index & self.index_bits == self.index_bits)]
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
        let (mut index_bits, mut within) = (0, !Block::NONE);
        for axis in men.into_iter().map(|point| self.axis(point)) {
            match axis.checked_sub(BLOCK_AXES) {
                None => within = within & Block::occupied(axis),
                Some(bit) => index_bits |= 1 << bit,
            }
        }
        Holding { index_bits, within: [Block::NONE, within] }
    }

    #[inline(always)]
    pub(super) fn blocks_mut(&mut self) -> &mut [Block] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Replaces each block of `out` by what `merge` makes of its index, of itself, and of this
    /// cube's block there after a man is put on `point` in every set that lacks one, and taken off
    /// every set that has one.
    #[inline(always)]
    pub(super) fn merge_toggled(
        &self,
        point: Point,
        out: &mut Self,
        merge: impl Fn(usize, Block, Block) -> Block,
    ) {
        let (axis, blocks): (_, &[Block]) = (self.axis(point), bytemuck::cast_slice(&self.words));
        let (occupied, shift) = (OCCUPIED[axis % WORD_AXES], 1 << (axis % WORD_AXES));
        for (index, out) in out.blocks_mut().iter_mut().enumerate() {
            let words = &blocks[index].0;
            let toggled = match axis {
                ..WORD_AXES => {
                    Block::from_fn(|i| (words[i] & occupied) >> shift | (words[i] & !occupied) << shift)
                }
                6 => Block::from_fn(|i| words[i ^ 1]),
                7 => Block::from_fn(|i| words[i ^ 2]),
                8 => Block::from_fn(|i| words[i ^ 4]),
                BLOCK_AXES.. => blocks[index ^ 1 << (axis - BLOCK_AXES)],
            };
            *out = merge(index, *out, toggled);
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
