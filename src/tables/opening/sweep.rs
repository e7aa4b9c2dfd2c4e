//! Solving the placing phase, backwards from the tables, a ply at a time.
//!
//! Placing cannot repeat a position, so one sweep settles each ply. The second player's men are a
//! [`Cube`], so that one operation on a word places or takes a man in sixty-four positions. A bit
//! says that the first player gets at least some result; two passes, for a draw and for a win,
//! give the value.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;

use super::block::{BLOCK_AXES, Block};
use super::cube::Cube;
use super::layer::Layer;
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Bitboard, Point};
use crate::tables::index::Classes;

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    row: Cube,
    child: Cube,
    taken: Cube,
}

/// Fills the `layer` of the positions after so many plies from the one a ply later.
pub(super) fn sweep(layer: &mut Layer, next: &Layer, plies: u32) {
    let (board, lines) = (next.rules.board(), next.rules.board().lines());
    for men in 0..=plies.div_ceil(2) {
        let rows = layer.rows_mut(men).zip(&Classes::of(board, men).rows);
        rows.for_each_init(Scratch::default, |scratch, (out, &men)| {
            let free: Vec<_> = (board.points() ^ men).into_iter().collect();
            dispatch!(cpu => cpu.run(#[inline(always)] || {
                let row = Row { cpu, next, lines: &lines, placed: plies / 2, men, free: &free };
                if plies.is_multiple_of(2) { row.first(scratch, out) } else { row.second(scratch, out) }
            }));
        });
    }
}

/// The sets of a cube in which a man on one point would stand in a mill.
struct InMill {
    /// For each of the point's two lines: the bits that a block's number needs for it.
    needs: [usize; 2],
    /// By a bit for each line whose needs are met.
    within: [Block; 4],
}

impl InMill {
    /// `lines` are the indices of the lines that the cube has room for.
    #[inline(always)]
    fn new(lines: &[usize], axis: usize) -> Self {
        let mut through = lines.iter().filter(|&line| line >> axis & 1 != 0).map(|line| line ^ 1 << axis);
        let [(first_needs, first), (second_needs, second)] = [through.next(), through.next()].map(
            #[inline(always)]
            |rest| {
                let Some(rest) = rest else { return (0, Block::NONE) };
                let axes = Bitboard((rest % (1 << BLOCK_AXES)) as u32).into_iter();
                (rest >> BLOCK_AXES, axes.fold(!Block::NONE, |all, axis| all & Block::occupied(axis.index())))
            },
        );
        Self { needs: [first_needs, second_needs], within: [Block::NONE, first, second, first | second] }
    }

    #[inline(always)]
    fn block(&self, number: usize) -> Block {
        let is_met = |line: usize| usize::from(self.needs[line] & !number == 0);
        self.within[is_met(0) + 2 * is_met(1)]
    }
}

/// The work on one set of the first player's men.
struct Row<'a, C> {
    cpu: C,
    next: &'a Layer,
    lines: &'a [Bitboard],
    /// The men that the second player has placed.
    placed: u32,
    men: Bitboard,
    free: &'a [Point],
}

impl<C: Cpu> Row<'_, C> {
    /// The indices in `cube` of the lines that the first player's `men` leave free.
    #[inline(always)]
    fn open_lines(&self, cube: &Cube, men: Bitboard) -> Vec<usize> {
        self.lines.iter().filter(|&&line| (line & men).is_empty()).map(|&line| cube.index(line)).collect()
    }

    /// The first player needs one placement that gets the result.
    #[inline(always)]
    fn first(&self, Scratch { row, child, taken }: &mut Scratch, out: &mut [Block]) {
        let closers = self.next.rules.board().closers(self.men);
        row.fill(self.free, Block::NONE);
        // Raised from the last down, the other axes stay in order, as those of many a child are.
        for &point in self.free.iter().rev() {
            let (axes, blocks) = self.next.cube(self.men | point.bit());
            child.load(axes, blocks);
            if closers.contains(point) {
                self.take_any(child, self.men | point.bit(), taken);
                std::mem::swap(child, taken);
            }
            row.raise(self.cpu, point);
            child.merge_into(self.cpu, &row.axes[..self.free.len() - 1], &mut row.blocks, |row, child| {
                row | child
            });
        }
        row.merge_into(self.cpu, self.free, out, |_, row| row);
    }

    /// Fills `taken`: the sets from which taking some man gives a set that `child` says yes to.
    #[inline(always)]
    fn take_any(&self, child: &Cube, men: Bitboard, taken: &mut Cube) {
        let (lines, blocks) = (self.open_lines(child, men), &child.blocks[..]);
        taken.fill(&child.axes, Block::NONE);
        for victim in 0..child.axes.len() {
            self.cpu.apart(
                #[inline(always)]
                || {
                    let in_mill = InMill::new(&lines, victim);
                    taken.include::<true>(
                        victim,
                        #[inline(always)]
                        |number| blocks[number] & !in_mill.block(number),
                    );
                },
            );
        }
        // Few sets are all in mills. They may lose any man, and the empty set loses none.
        let (child, taken): (&[u64], &mut [u64]) = (cast_slice(blocks), cast_slice_mut(&mut taken.blocks));
        taken[0] |= child[0] & 1;
        for set in unions(&lines, self.placed) {
            for left in Bitboard(set as u32).into_iter().map(|victim| set ^ 1 << victim.index()) {
                taken[set / 64] |= (child[left / 64] >> (left % 64) & 1) << (set % 64);
            }
        }
    }

    /// The result must hold after every placement of the second player's, and every capture.
    #[inline(always)]
    fn second(&self, Scratch { row: denied, child, taken }: &mut Scratch, out: &mut [Block]) {
        // A symmetry that keeps the men in place keeps the bits too, so any order of axes will do.
        let (_, quiet) = self.next.cube(self.men);
        taken.fill(self.free, !Block::NONE);
        for victim in self.next.rules.victims(self.men) {
            let (axes, blocks) = self.next.cube(self.men ^ victim.bit());
            child.load_without(self.cpu, victim, axes, blocks);
            child.merge_into(self.cpu, self.free, &mut taken.blocks, |taken, child| taken & child);
        }
        let (lines, taken) =
            (self.open_lines(taken, self.men), if self.men.is_empty() { quiet } else { &taken.blocks });
        denied.fill(self.free, Block::NONE);
        for point in 0..self.free.len() {
            self.cpu.apart(
                #[inline(always)]
                || {
                    let closes = InMill::new(&lines, point);
                    denied.include::<false>(
                        point,
                        #[inline(always)]
                        |number| {
                            let closes = closes.block(number);
                            !(taken[number] & closes | quiet[number] & !closes)
                        },
                    );
                },
            );
        }
        for (out, &denied) in out.iter_mut().zip(&denied.blocks) {
            *out = !denied;
        }
    }
}

/// The unions of any of `lines` that have at most so many men, some of them twice.
#[inline(always)]
fn unions(lines: &[usize], men: u32) -> Vec<usize> {
    let mut unions = vec![0];
    for line in lines {
        for known in 0..unions.len() {
            let union = unions[known] | line;
            if union != unions[known] && union.count_ones() <= men {
                unions.push(union);
            }
        }
    }
    unions
}
