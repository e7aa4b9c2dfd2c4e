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
use crate::cpu::{Cpu, dispatch, outlined};
use crate::rules::{Bitboard, Point, TakeFromMills};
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
                let row = RowSweep { cpu, next, lines: &lines, placed: plies / 2, men, free: &free };
                if plies.is_multiple_of(2) { row.first(scratch, out) } else { row.second(scratch, out) }
            }));
        });
    }
}

/// The most lines through a point.
const LINES: usize = 3;

/// The sets of a cube, by how many men a man placed on one point would take.
struct Captures {
    /// For each of the point's lines: the bits that a block's number needs for a mill.
    needs: [usize; LINES],
    /// By a bit for each line whose needs are met.
    within: [[Block; 3]; 1 << LINES],
}

impl Captures {
    /// `lines` are the indices of the lines that the cube has room for.
    #[inline(always)]
    fn new(lines: &[usize], axis: usize, per_mill: bool) -> Self {
        let (mut needs, mut within) =
            ([usize::MAX; LINES], [[!Block::NONE, Block::NONE, Block::NONE]; 1 << LINES]);
        for (i, line) in lines.iter().filter(|&line| line >> axis & 1 != 0).enumerate() {
            let (rest, mill) = (line ^ 1 << axis, Block::holding(line ^ 1 << axis));
            needs[i] = rest >> BLOCK_AXES;
            for others in 0..1 << i {
                let [none, one, two] = within[others];
                let two = if per_mill { two | one & mill } else { two };
                within[1 << i | others] = [none & !mill, (one | mill) & !two, two];
            }
        }
        Self { needs, within }
    }

    /// The sets of one block in which he takes no man, one, and two.
    #[inline(always)]
    fn block(&self, number: usize) -> &[Block; 3] {
        let is_met = |line: usize| usize::from(self.needs[line] & !number == 0);
        &self.within[is_met(0) + 2 * is_met(1) + 4 * is_met(2)]
    }
}

/// The work on one set of the first player's men.
struct RowSweep<'a, C> {
    cpu: C,
    next: &'a Layer,
    lines: &'a [Bitboard],
    /// The men that the second player has placed.
    placed: u32,
    men: Bitboard,
    free: &'a [Point],
}

impl<C: Cpu> RowSweep<'_, C> {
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
    ///
    /// This is `Rules::victims` for a whole cube at once. The test below ties the two together.
    #[inline(always)]
    fn take_any(&self, child: &Cube, men: Bitboard, taken: &mut Cube) {
        let (rule, blocks) = (self.next.rules.take_from_mills(), &child.blocks[..]);
        let lines = if rule == TakeFromMills::Always { Vec::new() } else { self.open_lines(child, men) };
        taken.fill(&child.axes, Block::NONE);
        for victim in 0..child.axes.len() {
            // A man is in no mill just where placing him would take none.
            let captures = Captures::new(&lines, victim, false);
            outlined!(
                self.cpu,
                taken.include::<true>(
                    victim,
                    #[inline(always)]
                    |i| blocks[i] & captures.block(i)[0]
                )
            );
        }
        // The few sets that are all in mills, the empty one among them, lose any man or none.
        let (child, taken): (&[u64], &mut [u64]) = (cast_slice(blocks), cast_slice_mut(&mut taken.blocks));
        for set in unions(&lines, self.placed) {
            let mut allow =
                |left: usize| taken[set / 64] |= (child[left / 64] >> (left % 64) & 1) << (set % 64);
            if set == 0 || rule == TakeFromMills::Never {
                allow(set);
            } else {
                Bitboard(set as u32).into_iter().for_each(|victim| allow(set ^ 1 << victim.index()));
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
            outlined!(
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
                outlined!(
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

    /// Fills `taken`: the sets that say yes however the first player loses `count` men, or all that he can.
    #[inline(always)]
    fn lose_any(&self, count: u32, child: &mut Cube, taken: &mut Cube) {
        let without_one = |men| {
            let victims = self.next.rules.victims(men);
            victims.into_iter().map(move |victim| men ^ victim.bit()).chain(victims.is_empty().then_some(men))
        };
        let mut remainders = vec![self.men];
        for _ in 0..count {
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

/// The unions of any of `lines` that have at most so many men.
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
        unions.sort_unstable();
        unions.dedup();
    }
    unions
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, RngExt, SeedableRng};

    use super::*;
    use crate::cpu::Packer;
    use crate::rules::{Color, Position, RuleOption, Rules, Variant};

    /// A made-up yes for about one class of positions in eight, or for all the others.
    fn made_up(rules: &Rules, men: [Bitboard; 2], rare: bool) -> bool {
        let class = rules.board().class(&Position::new(Color::White, men, [0, 0]));
        (class.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 61 == 0) == rare
    }

    fn made_up_layer(rules: Rules, rare: bool) -> Layer {
        let mut layer = Layer::new(rules).unwrap();
        for size in 0..=rules.men() {
            layer.rows_mut(size).zip(&Classes::of(rules.board(), size).rows).for_each(|(blocks, &first)| {
                let (words, free): (&mut [u64], _) = (cast_slice_mut(blocks), rules.board().points() ^ first);
                for set in (0..words.len() as u32 * 64).filter(|set| set.count_ones() <= rules.men()) {
                    let second = Bitboard(Packer::new(free.0).unpack(set));
                    words[set as usize / 64] |=
                        u64::from(made_up(&rules, [first, second], rare)) << (set % 64);
                }
            });
        }
        layer
    }

    fn bit(layer: &Layer, [first, second]: [Bitboard; 2]) -> bool {
        let ((axes, blocks), mut cube) = (layer.cube(first), Cube::default());
        cube.load(axes, &[]);
        let index = cube.index(second);
        cast_slice::<_, u64>(blocks)[index / 64] >> (index % 64) & 1 != 0
    }

    /// A position after so many plies in which no capture ends the game.
    fn scattered(rules: &Rules, plies: u32, rng: &mut impl Rng) -> Position {
        let mut points: Vec<_> = rules.board().points().into_iter().collect();
        points.shuffle(rng);
        let placed = [plies / 2, plies.div_ceil(2)];
        let men = placed.map(|placed| {
            let lost = rng.random_range(0..=placed.min(2));
            points.drain(..(placed - lost) as usize).collect()
        });
        let side = if plies.is_multiple_of(2) { Color::White } else { Color::Black };
        Position::new(side, men, placed.map(|placed| rules.men() - placed))
    }

    /// The board with diagonals is too large to sweep here, and is the one with three lines through a point.
    #[test]
    fn captures_count_the_mills_of_the_rules() {
        let (board, mut rng) =
            (Rules::new(Variant::Twelve).board(), rand::rngs::ChaCha8Rng::seed_from_u64(1));
        let lines: Vec<_> = board.lines().iter().map(|line| line.0 as usize).collect();
        for point in board.points() {
            let captures = Captures::new(&lines, point.index(), true);
            for men in (0..200).map(|_| Bitboard(rng.random()) & board.points() & !point.bit()) {
                let mills =
                    board.closers_by_line(men).iter().filter(|closers| closers.contains(point)).count();
                let (block, bit) = (men.0 as usize >> BLOCK_AXES, men.0 as usize % (1 << BLOCK_AXES));
                let holds = captures
                    .block(block)
                    .map(|sets| cast_slice::<_, u64>(&[sets])[bit / 64] >> (bit % 64) & 1 != 0);
                assert_eq!(holds, [mills == 0, mills == 1, mills >= 2]);
            }
        }
    }

    #[test]
    fn a_sweep_agrees_with_the_moves_of_the_rules() {
        let (mut rules, mut rng) = (Rules::new(Variant::Six), rand::rngs::ChaCha8Rng::seed_from_u64(1));
        let sides = |position: Position| [Color::White, Color::Black].map(|color| position.men(color));
        for mix in 0..12 {
            let first_moves = mix % 2 == 0;
            rules.set(RuleOption::CapturePerMill, ["false", "true"][mix / 2 % 2]).unwrap();
            rules.set(RuleOption::TakeFromMills, ["last", "never", "always"][mix / 4]).unwrap();
            let (next, mut layer) = (made_up_layer(rules, first_moves), Layer::new(rules).unwrap());
            for plies in (u32::from(!first_moves)..2 * rules.men()).step_by(2) {
                sweep(&mut layer, &next, plies);
                for position in (0..3_000).map(|_| scattered(&rules, plies, &mut rng)) {
                    let moves = rules.moves(&position).into_iter();
                    let mut after = moves.map(|mv| made_up(&rules, sides(position.play(mv)), first_moves));
                    let expected = if first_moves { after.any(|yes| yes) } else { after.all(|yes| yes) };
                    assert_eq!(bit(&layer, sides(position)), expected, "{}", rules.fen(&position));
                }
            }
        }
    }
}
