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
use crate::cpu::{Cpu, apart, dispatch};
use crate::rules::{Bitboard, Point};
use crate::tables::index::Classes;

/// A thread's working memory.
#[derive(Default)]
struct Scratch {
    row: Cube,
    child: Cube,
    taken: Cube,
    taken_twice: Cube,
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

/// The sets of a cube, by how many men a man placed on one point would take.
struct Captures {
    /// For each of the point's two lines: the bits that a block's number needs for a mill.
    needs: [usize; 2],
    /// By a bit for each line whose needs are met.
    within: [[Block; 3]; 4],
}

impl Captures {
    /// `lines` are the indices of the lines that the cube has room for.
    #[inline(always)]
    fn new(lines: &[usize], axis: usize, per_mill: bool) -> Self {
        let (mut needs, mut mills) = ([0; 2], [Block::NONE; 2]);
        for (i, line) in lines.iter().filter(|&line| line >> axis & 1 != 0).enumerate() {
            let rest = line ^ 1 << axis;
            (needs[i], mills[i]) = (rest >> BLOCK_AXES, Block::holding(rest));
        }
        let mut within = [[Block::NONE; 3]; 4];
        for (met, within) in within.iter_mut().enumerate() {
            let [first, second] = [0, 1].map(|i| if met >> i & 1 == 0 { Block::NONE } else { mills[i] });
            let twice = if per_mill { first & second } else { Block::NONE };
            *within = [!(first | second), (first | second) & !twice, twice];
        }
        Self { needs, within }
    }

    /// The sets of one block in which he takes no man, one, and two.
    #[inline(always)]
    fn block(&self, number: usize) -> &[Block; 3] {
        let is_met = |line: usize| usize::from(self.needs[line] & !number == 0);
        &self.within[is_met(0) + 2 * is_met(1)]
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
    fn first(&self, Scratch { row, child, taken, .. }: &mut Scratch, out: &mut [Block]) {
        let (rules, closers) = (self.next.rules, self.next.rules.board().closers_by_line(self.men));
        row.fill(self.free, Block::NONE);
        // Raised from the last down, the other axes stay in order, as those of many a child are.
        for &point in self.free.iter().rev() {
            let (axes, blocks) = self.next.cube(self.men | point.bit());
            child.load(axes, blocks);
            let mills = closers.iter().filter(|closers| closers.contains(point)).count();
            for _ in 0..mills.min(if rules.capture_per_mill() { 2 } else { 1 }) {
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
            // A man is in no mill just where placing him would take none.
            let captures = Captures::new(&lines, victim, false);
            apart!(
                self.cpu,
                taken.include::<true>(
                    victim,
                    #[inline(always)]
                    |i| blocks[i] & captures.block(i)[0]
                )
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
    fn second(&self, Scratch { row: denied, child, taken, taken_twice }: &mut Scratch, out: &mut [Block]) {
        let per_mill = self.next.rules.capture_per_mill();
        // A symmetry that keeps the men in place keeps the bits too, so any order of axes will do.
        let (_, quiet) = self.next.cube(self.men);
        self.lose_any(1, child, taken);
        if per_mill {
            self.lose_any(2, child, taken_twice);
        }
        let (lines, once, twice) =
            (self.open_lines(taken, self.men), &taken.blocks[..], &taken_twice.blocks[..]);
        denied.fill(self.free, Block::NONE);
        for point in 0..self.free.len() {
            let captures = Captures::new(&lines, point, per_mill);
            apart!(
                self.cpu,
                denied.include::<false>(
                    point,
                    #[inline(always)]
                    |i| {
                        let &[none, one, _] = captures.block(i);
                        none & !quiet[i] | one & !once[i]
                    }
                )
            );
            if per_mill {
                apart!(
                    self.cpu,
                    denied.include::<false>(
                        point,
                        #[inline(always)]
                        |i| captures.block(i)[2] & !twice[i]
                    )
                );
            }
        }
        for (out, &denied) in out.iter_mut().zip(&denied.blocks) {
            *out = !denied;
        }
    }

    /// Fills `taken`: the sets that say yes however the first player loses `count` men, or all he has.
    #[inline(always)]
    fn lose_any(&self, count: u32, child: &mut Cube, taken: &mut Cube) {
        let without_one =
            |men| self.next.rules.victims(men).into_iter().map(move |victim| men ^ victim.bit());
        let mut remainders = vec![self.men];
        for _ in 0..count.min(self.men.len()) {
            remainders = remainders.into_iter().flat_map(without_one).collect();
            remainders.sort();
            remainders.dedup();
        }
        taken.fill(self.free, !Block::NONE);
        for left in remainders {
            let (axes, blocks) = self.next.cube(left);
            child.load_without(self.cpu, self.men ^ left, axes, blocks);
            child.merge_into(self.cpu, self.free, &mut taken.blocks, |taken, child| taken & child);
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
