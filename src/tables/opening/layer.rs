//! All positions after one number of plies, and their way from and to the order of a table.
//!
//! The first player's men give the row, as in a table. The second player's are a cube, in which
//! the bits for more men than he has placed mean nothing.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::block::{Block, WORD_AXES};
use super::cube;
use crate::cpu::{Cpu, dispatch};
use crate::native::memory::Zeroed;
use crate::rules::{Bitboard, FEWEST_MEN, Point, Rules};
use crate::tables::index::{Classes, Material, subsets};
use crate::tables::table::Table;
use crate::tables::{TableError, Wdl};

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

/// The words of a cube that hold sets of `size` men, and the bits of those sets. This is their
/// order in a table's row too.
fn places(axes: u32, size: u32) -> Vec<(usize, u64)> {
    let within = |men| subsets(WORD_AXES as u32, men).map(|set| 1 << set).sum();
    let masks: Vec<u64> = (0..=WORD_AXES as u32).map(within).collect();
    let mask = |word: usize| masks.get(size.checked_sub(word.count_ones())? as usize).copied();
    (0..1 << (axes as usize - WORD_AXES)).filter_map(|word| Some((word, mask(word)?))).collect()
}

impl Layer {
    pub(super) fn new(rules: Rules) -> io::Result<Self> {
        let sizes = (0..=rules.men()).map(|men| Zeroed::new(size_blocks(&rules, men)));
        Ok(Self { rules, sizes: sizes.collect::<io::Result<_>>()? })
    }

    pub(super) fn rows_mut(&mut self, men: u32) -> rayon::slice::ChunksMut<'_, Block> {
        self.sizes[men as usize].par_chunks_mut(row_blocks(&self.rules, men))
    }

    fn free_points(&self, men: u32) -> u32 {
        self.rules.board().points().len() - men
    }

    /// Says yes just where only the second player is down to two men. Such a side can close no
    /// mill, so a game that ended during placing keeps its result if it is played on to here.
    pub(super) fn reset_to_wins_by_capture(&mut self) {
        for men in 0..=self.rules.men() {
            let sizes = (0..FEWEST_MEN).filter(|_| men >= FEWEST_MEN);
            let places: Vec<_> = sizes.flat_map(|size| places(self.free_points(men), size)).collect();
            self.rows_mut(men).for_each(|blocks| {
                let words: &mut [u64] = cast_slice_mut(blocks);
                words.fill(0);
                places.iter().for_each(|&(word, bits)| words[word] |= bits);
            });
        }
    }

    /// Says yes to the positions of a table in which the mover gets at least `target`.
    pub(super) fn read(&mut self, table: &Table, target: Wdl) -> Result<(), TableError> {
        let Material { mover, other } = table.file.header.about.material;
        let places = places(self.free_points(mover), other);
        let len: usize = places.iter().map(|(_, bits)| bits.count_ones() as usize).sum();
        self.rows_mut(mover).enumerate().try_for_each(|(row, blocks)| {
            let (words, mut answers): (&mut [u64], _) =
                (cast_slice_mut(blocks), table.file.at_least(target, row * len..(row + 1) * len)?);
            dispatch!(cpu => cpu.run(#[inline(always)] || {
                for &(word, bits) in &places {
                    words[word] |= cpu.deposit_wide(answers.take(bits.count_ones()), bits);
                }
            }));
            Ok(())
        })
    }

    /// Writes `target` for each position of one material that has a yes. `results` are in the
    /// order of a table's slots.
    pub(super) fn write(&self, material: Material, target: Wdl, results: &mut [Wdl]) {
        let sets: Vec<_> = subsets(self.free_points(material.mover), material.other).collect();
        let rows = self.sizes[material.mover as usize].par_chunks(row_blocks(&self.rules, material.mover));
        rows.zip(results.par_chunks_mut(sets.len())).for_each(|(blocks, results)| {
            let words: &[u64] = cast_slice(blocks);
            for (&set, result) in sets.iter().zip(results) {
                let gets = words[set as usize / 64] >> (set % 64) & 1 != 0;
                *result = std::hint::select_unpredictable(gets, target, *result);
            }
        });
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
