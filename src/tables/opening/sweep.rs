//! Solving the placing phase, backwards from the tables, a ply at a time.
//!
//! Placing cannot repeat a position, so one sweep settles each ply. The first player's men give
//! the row, as in a table. The second player's are a [`Cube`], so that one operation on a word
//! places or takes a man in sixty-four positions. A bit says that the first player gets at least
//! some result; two passes, for a draw and for a win, give the value.

use std::io;

use rayon::prelude::*;

use super::cube::{self, Block, Cube, Holding};
use crate::cpu::{Cpu, dispatch};
use crate::memory::Zeroed;
use crate::rules::{Bitboard, FEWEST_MEN, Point, Rules};
use crate::tables::index::{Classes, Material, subsets};
use crate::tables::table::Table;
use crate::tables::{TableError, Wdl};

/// All positions after one number of plies: by the first player's men on the board, a cube for
/// each row. Bits for more men than the second player has placed mean nothing.
pub(super) struct Layer {
    rules: Rules,
    sizes: Vec<Zeroed<u64>>,
}

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    row: Cube,
    child: Cube,
    taken: Cube,
    all_in_mills: Cube,
}

fn row_words(rules: &Rules, men: u32) -> usize {
    cube::words(rules.board().points().len() - men)
}

/// The words of all rows with so many of the first player's men.
pub(super) fn size_words(rules: &Rules, men: u32) -> usize {
    Classes::count(rules.board(), men) as usize * row_words(rules, men)
}

impl Layer {
    /// All no, for up to `placed` of the first player's men.
    pub(super) fn new(rules: Rules, placed: u32) -> io::Result<Self> {
        let sizes = (0..=placed).map(|men| Zeroed::new(size_words(&rules, men)));
        Ok(Self { rules, sizes: sizes.collect::<io::Result<_>>()? })
    }

    pub(super) fn words(&self) -> usize {
        self.sizes.iter().map(|rows| rows.len()).sum()
    }

    fn rows_mut(&mut self, men: u32) -> rayon::slice::ChunksMut<'_, u64> {
        self.sizes[men as usize].par_chunks_mut(row_words(&self.rules, men))
    }

    /// Sets the bits of one table's positions in which the mover gets at least `target`.
    pub(super) fn read(&mut self, table: &Table, target: Wdl) -> Result<(), TableError> {
        let Material { mover, other } = table.file.header.about.material;
        let sets: Vec<_> = subsets(self.rules.board().points().len() - mover, other).collect();
        self.rows_mut(mover).enumerate().try_for_each(|(row, words)| {
            let results = table.file.results(row * sets.len()..(row + 1) * sets.len())?;
            for (&set, result) in sets.iter().zip(results) {
                words[set as usize / 64] |= u64::from(result >= target) << (set % 64);
            }
            Ok(())
        })
    }

    /// Sets the bits in which only the second player is down to two men. Such a side can close no
    /// mill, so a game that ended during placing keeps its result if it is played on to here.
    pub(super) fn add_wins_by_capture(&mut self) {
        let points = self.rules.board().points().len();
        for men in FEWEST_MEN..self.sizes.len() as u32 {
            let sets: Vec<_> = (0..FEWEST_MEN).flat_map(|size| subsets(points - men, size)).collect();
            self.rows_mut(men)
                .for_each(|words| sets.iter().for_each(|set| words[*set as usize / 64] |= 1 << (set % 64)));
        }
    }

    /// The bits of one material, in the order of a table's slots.
    pub(super) fn bits(&self, material: Material) -> impl Iterator<Item = bool> {
        let width = self.rules.board().points().len() - material.mover;
        let rows = self.sizes[material.mover as usize].chunks(cube::words(width));
        rows.flat_map(move |words| {
            subsets(width, material.other).map(|set| words[set as usize / 64] >> (set % 64) & 1 != 0)
        })
    }

    /// Fills this layer from the one a ply later.
    pub(super) fn sweep(&mut self, next: &Self, first_player_moves: bool) {
        let (board, lines) = (self.rules.board(), self.rules.board().lines());
        let sweep = Sweep { next, lines: &lines };
        for men in 0..self.sizes.len() as u32 {
            let rows = self.rows_mut(men).zip(&Classes::of(board, men).rows);
            rows.for_each_init(Scratch::default, |scratch, (words, &men)| {
                let free: Vec<_> = (board.points() ^ men).into_iter().collect();
                dispatch!(cpu => cpu.run(#[inline(always)] || {
                    if first_player_moves { sweep.first(men, &free, scratch) } else { sweep.second(men, &free, scratch) }
                }));
                words.copy_from_slice(&scratch.row.words);
            });
        }
    }

    /// The cube of any set of the first player's men, with its axes in whatever order they fall.
    #[inline(always)]
    fn fetch(&self, men: Bitboard, cube: &mut Cube) {
        let (board, len) = (self.rules.board(), row_words(&self.rules, men.len()));
        let classes = Classes::of(board, men.len());
        let class = classes.class(men);
        let (back, free) = (board.inverse(class.symmetry()), board.points() ^ classes.rows[class.row()]);
        let axes = free.into_iter().flat_map(|point| board.transform(back, point.bit()));
        cube.load(axes, &self.sizes[men.len() as usize][class.row() * len..][..len]);
    }
}

struct Sweep<'a> {
    next: &'a Layer,
    lines: &'a [Bitboard],
}

/// The sets in which the man on one point stands in a mill.
struct InMill([Holding; 3]);

impl InMill {
    #[inline(always)]
    fn block(&self, index: usize) -> Block {
        self.0[0].block(index) | self.0[1].block(index) | self.0[2].block(index)
    }
}

impl Sweep<'_> {
    /// The sets of `cube` that have the rest of a line through `point`.
    fn in_mill(&self, cube: &Cube, point: Point) -> InMill {
        let points = cube.points();
        let mut lines = self.lines.iter().filter(|&&line| line.contains(point) && points.covers(line));
        InMill(std::array::from_fn(|_| {
            lines.next().map_or(Holding::NEVER, |&line| cube.holding(line ^ point.bit()))
        }))
    }

    /// The first player needs one placement that gets the result.
    #[inline(always)]
    fn first(&self, men: Bitboard, free: &[Point], scratch: &mut Scratch) {
        scratch.row.fill(free, 0);
        for &point in free {
            self.next.fetch(men | point.bit(), &mut scratch.child);
            scratch.row.raise(point);
            scratch.child.reorder(&scratch.row.axes[..free.len() - 1]);
            let closes = self.next.rules.board().closers(men).contains(point);
            if closes {
                self.take_any(scratch);
            }
            let child = if closes { &scratch.taken.words } else { &scratch.child.words };
            for (word, child) in scratch.row.words.iter_mut().zip(child) {
                *word |= child;
            }
        }
        scratch.row.reorder(free);
    }

    /// Fills `taken`: the sets from which taking some man gives a set that `child` says yes to.
    #[inline(always)]
    fn take_any(&self, Scratch { child, taken, all_in_mills, .. }: &mut Scratch) {
        all_in_mills.fill(&child.axes, u64::MAX);
        let all_in_mills = all_in_mills.blocks_mut();
        for &point in &child.axes {
            let (there, in_mill) = (child.holding(point.bit()), self.in_mill(child, point));
            for (index, block) in all_in_mills.iter_mut().enumerate() {
                *block = *block & (!there.block(index) | in_mill.block(index));
            }
        }
        taken.fill(&child.axes, 0);
        // From the empty set nothing is taken.
        taken.words[0] = child.words[0] & 1;
        for &victim in &child.axes {
            let (there, in_mill) = (child.holding(victim.bit()), self.in_mill(child, victim));
            child.merge_toggled(
                victim,
                taken,
                #[inline(always)]
                |index, taken, without| {
                    taken | without & there.block(index) & (!in_mill.block(index) | all_in_mills[index])
                },
            );
        }
    }

    /// The result must hold after every placement of the second player's, and every capture.
    #[inline(always)]
    fn second(&self, men: Bitboard, free: &[Point], Scratch { row, child, taken, .. }: &mut Scratch) {
        taken.fill(free, u64::MAX);
        for victim in self.next.rules.victims(men) {
            self.next.fetch(men ^ victim.bit(), child);
            child.drop_axis(victim);
            child.reorder(free);
            for (word, child) in taken.words.iter_mut().zip(&child.words) {
                *word &= child;
            }
        }
        self.next.fetch(men, child);
        child.reorder(free);
        if men.is_empty() {
            taken.words.clone_from(&child.words);
        }
        row.fill(free, u64::MAX);
        for &point in free {
            let (there, closes) = (row.holding(point.bit()), self.in_mill(row, point));
            child.merge_toggled(
                point,
                row,
                #[inline(always)]
                |index, row, with| row & (with | there.block(index) | closes.block(index)),
            );
            taken.merge_toggled(
                point,
                row,
                #[inline(always)]
                |index, row, with| row & (with | there.block(index) | !closes.block(index)),
            );
        }
    }
}
