//! All positions after one number of plies, and their way from and to the order of a table.
//!
//! The first player's men give the row, as in a table. The second player's are a cube, in which
//! the bits for more men than he has placed mean nothing.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::bits::Bits;
use super::block::{Block, WORD_AXES};
use super::cube;
use crate::cpu::{Cpu, WidePacker, dispatch};
use crate::rules::{Bitboard, FEWEST_MEN, Point, Rules};
use crate::system::memory::Zeroed;
use crate::tables::index::{Classes, binomial, subsets};
use crate::tables::table::Table;
use crate::tables::{Material, TableError, Wdl};

pub(super) struct Layer {
    pub rules: Rules,
    /// By the first player's men on the board: a cube for each row.
    sizes: Vec<Zeroed<Block>>,
}

fn row_blocks(rules: &Rules, men: u32) -> usize {
    cube::blocks(rules.board().points().len() - men)
}

/// The blocks of all rows with so many of the first player's men.
pub(super) fn size_blocks(rules: &Rules, men: u32) -> usize {
    Classes::count(rules.board(), men) as usize * row_blocks(rules, men)
}

/// By a number of men on the axes within a word: how many of the word's sets have so many.
const WORD_SETS: [u32; WORD_AXES + 1] = [1, 6, 15, 20, 15, 6, 1];

/// The bits of those sets.
fn word_masks() -> [u64; WORD_AXES + 1] {
    std::array::from_fn(|men| subsets(WORD_AXES as u32, men as u32).map(|set| 1 << set).sum())
}

/// The words of a cube that hold sets of `size` men, and how many of the men are on the axes
/// within the word. This is the order of those sets in a table's row too.
fn places(axes: u32, size: u32) -> Vec<(usize, usize)> {
    let within = |word: usize| size.checked_sub(word.count_ones()).filter(|&men| men <= WORD_AXES as u32);
    (0..1 << (axes as usize - WORD_AXES)).filter_map(|word| Some((word, within(word)? as usize))).collect()
}

impl Layer {
    pub(super) fn new(rules: Rules) -> io::Result<Self> {
        let sizes = (0..=rules.men()).map(|men| Zeroed::new(size_blocks(&rules, men)));
        Ok(Self { rules, sizes: sizes.collect::<io::Result<_>>()? })
    }

    pub(super) fn rows_mut(&mut self, men: u32) -> rayon::slice::ChunksMut<'_, Block> {
        self.sizes[men as usize].par_chunks_mut(row_blocks(&self.rules, men))
    }

    /// Gives back the memory of the rows with more than `men` men, which earlier plies do not have.
    pub(super) fn release_above(&mut self, men: u32) -> io::Result<()> {
        for size in &mut self.sizes[men as usize + 1..] {
            *size = Zeroed::new(size.len())?;
        }
        Ok(())
    }

    fn free_points(&self, men: u32) -> u32 {
        self.rules.board().points().len() - men
    }

    /// Clears the layer, but for the first player's wins by capture: he has three men or more,
    /// and the second player fewer.
    ///
    /// The sweep plays every game on to the end of placing, even one that was over before. That
    /// changes no result, since two men can close no mill.
    pub(super) fn reset_to_wins_by_capture(&mut self) {
        let masks = word_masks();
        for men in 0..=self.rules.men() {
            let sizes = (0..FEWEST_MEN).filter(|_| men >= FEWEST_MEN);
            let places: Vec<_> = sizes.flat_map(|size| places(self.free_points(men), size)).collect();
            self.rows_mut(men).for_each(|blocks| {
                let words: &mut [u64] = cast_slice_mut(blocks);
                words.fill(0);
                places.iter().for_each(|&(word, men)| words[word] |= masks[men]);
            });
        }
    }

    /// Says yes to the positions of a table in which the mover gets at least `target`.
    pub(super) fn read(&mut self, table: &Table, target: Wdl) -> Result<(), TableError> {
        /// Enough to make each read of the file worth its while.
        const SLOTS_AT_ONCE: usize = 1 << 20;
        let Material { mover, other, .. } = table.material();
        let (places, row_blocks) = (places(self.free_points(mover), other), row_blocks(&self.rules, mover));
        let (row_len, packers) =
            (binomial(self.free_points(mover), other), word_masks().map(WidePacker::new));
        let rows = SLOTS_AT_ONCE.div_ceil(row_len);
        self.sizes[mover as usize].par_chunks_mut(rows * row_blocks).enumerate().try_for_each(
            |(group, blocks)| {
                let first = group * rows * row_len;
                let (bits, mut at) =
                    Bits::at_least(table, target, first..first + blocks.len() / row_blocks * row_len)?;
                dispatch!(cpu => cpu.run(#[inline(always)] || {
                    for words in blocks.chunks_mut(row_blocks).map(cast_slice_mut::<_, u64>) {
                        for &(word, men) in &places {
                            words[word] |= packers[men].unpack(bits.word_at(at));
                            at += WORD_SETS[men] as usize;
                        }
                    }
                }));
                Ok(())
            },
        )
    }

    /// Appends the bits of one material, in the order of a table's slots.
    pub(super) fn write(&self, material: Material, out: &mut Bits) {
        let places = places(self.free_points(material.mover), material.other);
        let packers = word_masks().map(WidePacker::new);
        let rows = self.sizes[material.mover as usize].chunks(row_blocks(&self.rules, material.mover));
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            for words in rows.map(cast_slice::<_, u64>) {
                for &(word, men) in &places {
                    out.push(packers[men].pack(words[word]), WORD_SETS[men]);
                }
            }
        }));
    }

    /// The cube of any set of the first player's men, with its axes in whatever order they fall.
    #[inline(always)]
    pub(super) fn cube(&self, men: Bitboard) -> (impl Iterator<Item = Point>, &[Block]) {
        let (board, len) = (self.rules.board(), row_blocks(&self.rules, men.len()));
        let classes = Classes::of(board, men.len());
        let class = classes.class(men);
        let (back, free) = (board.inverse(class.symmetry()), board.points() ^ classes.rows[class.row()]);
        let axes = free.into_iter().flat_map(move |point| board.transform(back, point.bit()));
        (axes, &self.sizes[men.len() as usize][class.row() * len..][..len])
    }
}
