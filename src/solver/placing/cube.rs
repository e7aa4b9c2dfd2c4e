//! A yes or no for every set of men on some points, sixty-four to a word.

use bytemuck::{cast_slice, cast_slice_mut};

use super::block::{BLOCK, BLOCK_AXES, Block, OCCUPIED, WORD_AXES};
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Point};

/// A hypercube of bits with an axis for each point: bit `i` of an index says whether the set has
/// a man on `axes[i]`. It has at least the nine axes of a block.
#[derive(Default)]
pub(super) struct Cube {
    pub axes: Vec<Point>,
    pub blocks: Vec<Block>,
}

/// The blocks of a cube with so many axes.
pub(super) fn blocks(axes: u32) -> usize {
    1 << (axes as usize - BLOCK_AXES)
}

impl Cube {
    pub(super) fn load(&mut self, axes: impl IntoIterator<Item = Point>, blocks: &[Block]) {
        self.axes.clear();
        self.axes.extend(axes);
        self.blocks.clear();
        self.blocks.extend_from_slice(blocks);
    }

    /// Loads only the sets with no man on any of `points`.
    #[inline(always)]
    pub(super) fn load_without(
        &mut self,
        cpu: impl Cpu,
        mut points: Bitboard,
        axes: impl IntoIterator<Item = Point>,
        blocks: &[Block],
    ) {
        self.load(axes, &[]);
        // Without a man on an axis beyond the blocks, half of those need not be read.
        if let Some(axis) = (BLOCK_AXES..self.axes.len()).rfind(|&axis| points.contains(self.axes[axis])) {
            points ^= self.axes.remove(axis).bit();
            blocks
                .chunks(1 << (axis - BLOCK_AXES))
                .step_by(2)
                .for_each(|run| self.blocks.extend_from_slice(run));
        } else {
            self.blocks.extend_from_slice(blocks);
        }
        for point in points {
            self.raise(cpu, point);
            self.axes.pop();
            self.blocks.truncate(self.blocks.len() / 2);
        }
    }

    pub(super) fn fill(&mut self, axes: &[Point], block: Block) {
        self.load(axes.iter().copied(), &[]);
        self.blocks.resize(blocks(axes.len() as u32), block);
    }

    pub(super) fn axis(&self, point: Point) -> usize {
        self.axes.iter().position(|&axis| axis == point).expect("the point is one of the axes")
    }

    /// The index of a set of men.
    pub(super) fn index(&self, men: Bitboard) -> usize {
        men.into_iter().map(|point| 1 << self.axis(point)).sum()
    }

    /// Says yes to each set that is one of the `source`'s with a man put on `axis`, if `ADD`, or
    /// else taken from there. The source gives its blocks by their numbers.
    #[inline(always)]
    pub(super) fn include<const ADD: bool>(&mut self, axis: usize, source: impl Fn(usize) -> Block) {
        // Each of these arms is a loop in which the compiler knows how the words move.
        match axis {
            ..WORD_AXES => self.include_within::<ADD>(axis, source),
            6 => self.include_within::<ADD>(6, source),
            7 => self.include_within::<ADD>(7, source),
            8 => self.include_within::<ADD>(8, source),
            BLOCK_AXES.. => {
                let (bit, blocks) = (1 << (axis - BLOCK_AXES), &mut self.blocks[..]);
                let mut without = 0;
                while without < blocks.len() {
                    let (from, to) = if ADD { (without, without | bit) } else { (without | bit, without) };
                    blocks[to] = blocks[to] | source(from);
                    without = ((without | bit) + 1) & !bit;
                }
            }
        }
    }

    #[inline(always)]
    fn include_within<const ADD: bool>(&mut self, axis: usize, source: impl Fn(usize) -> Block) {
        for (number, block) in self.blocks.iter_mut().enumerate() {
            *block = *block | source(number).shift::<ADD>(axis);
        }
    }

    /// Moves `point` to the last axis, so that the sets without it are the first half.
    #[inline(always)]
    pub(super) fn raise(&mut self, cpu: impl Cpu, point: Point) {
        self.swap(cpu, self.axis(point), self.axes.len() - 1);
    }

    /// Replaces each word of `out`, a cube with the same `axes` in another order, by what `merge`
    /// makes of it and of this cube's bits for the same sets.
    #[inline(always)]
    pub(super) fn merge_into(
        &mut self,
        cpu: impl Cpu,
        axes: &[Point],
        out: &mut [Block],
        merge: impl Fn(u64, u64) -> u64,
    ) {
        // Once the words have the right axes within them, it only remains to find each.
        for (axis, &point) in axes[..WORD_AXES].iter().enumerate() {
            self.swap(cpu, axis, self.axis(point));
        }
        let mut strides = [0; Point::COUNT];
        for (stride, &point) in strides.iter_mut().zip(&axes[WORD_AXES..]) {
            *stride = 1 << (self.axis(point) - WORD_AXES);
        }
        let (words, out) = (cast_slice(&self.blocks), cast_slice_mut(&mut out[..self.blocks.len()]));
        outlined!(cpu, gather(words, strides, out, merge));
    }

    /// Exchanges two axes, the lower first.
    #[inline(always)]
    fn swap(&mut self, cpu: impl Cpu, low: usize, high: usize) {
        if low != high {
            self.axes.swap(low, high);
            outlined!(cpu, swap(cast_slice_mut(&mut self.blocks), low, high));
        }
    }
}

/// Merges `words` into `out`, which has them in another order: bit `i` of a word's place in `out`
/// is worth `strides[i]` in `words`. The lowest three bits pick the word within a block.
#[inline(always)]
fn gather(
    words: &[u64],
    strides: [usize; Point::COUNT],
    out: &mut [[u64; BLOCK]],
    merge: impl Fn(u64, u64) -> u64,
) {
    let [a, b, c, mut flips @ ..] = strides;
    // From one block's number to the next, the lowest `n + 1` bits flip, where `n` counts the
    // trailing ones. `flips[n]` becomes the change that this makes to the place in `words`.
    for bit in 1..flips.len() {
        flips[bit] ^= flips[bit - 1];
    }
    let starts = words.len() - (a + b + c);
    let corners = [0, a, b, a + b, c, a + c, b + c, a + b + c].map(|offset| &words[offset..][..starts]);
    let mut start = 0;
    for (number, block) in out.iter_mut().enumerate() {
        for (word, corner) in block.iter_mut().zip(corners) {
            *word = merge(*word, corner[start]);
        }
        start ^= flips[number.trailing_ones() as usize];
    }
}

#[inline(always)]
fn swap(words: &mut [u64], low: usize, high: usize) {
    if high < WORD_AXES {
        let (moving, shift) = (OCCUPIED[low] & !OCCUPIED[high], (1 << high) - (1 << low));
        for word in words {
            let difference = (*word ^ *word >> shift) & moving;
            *word ^= difference | difference << shift;
        }
    } else if low < WORD_AXES {
        let (vacant, shift) = (!OCCUPIED[low], 1 << low);
        for_each_half(
            words,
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
            words,
            high,
            #[inline(always)]
            |without, with| match run {
                1 => swap_runs(without, with, 1),
                2 => swap_runs(without, with, 2),
                4 => swap_runs(without, with, 4),
                8 => swap_runs(without, with, 8),
                _ => swap_runs(without, with, run),
            },
        );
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
