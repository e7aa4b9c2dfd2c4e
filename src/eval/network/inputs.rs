//! What the network sees of a position. The evaluation and the trainer share this.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::shapes::{self, DIAGONALS, PATTERNS, SHAPES};
use crate::cpu::Cpu;
use crate::patterns::{Pair, Patterns};
use crate::rules::{Bitboard, Board, FEWEST_MEN, Position};

/// Something that each side has from 0 to `LEVELS - 1` of. Both sides' numbers pick one row.
#[derive(Clone, Copy)]
pub enum Tally {
    Hand,
    /// The men above three, while placing and after. They also tell who flies.
    PlacingMen,
    MovingMen,
    Slides,
    /// The men that can slide.
    FreeMen,
    /// The empty points next to none but the side's own men.
    Room,
    /// The mills to close, and the open twos.
    Threats,
    /// Whether no enemy stands by: a mill to open, a mill to close, and an open two.
    Unguarded,
    /// The forks to make, and the lines with one man and no enemy.
    Prospects,
}

impl Tally {
    const LEVELS: [usize; 9] = [13, 10, 10, 12, 9, 8, 9, 8, 15];

    /// The first row of each, and the end of the last.
    const STARTS: [usize; Self::LEVELS.len() + 1] = {
        let (mut starts, mut i) = ([0; _], 0);
        while i < Self::LEVELS.len() {
            starts[i + 1] = starts[i] + Self::LEVELS[i].pow(2);
            i += 1;
        }
        starts
    };

    /// The row for the mover's number and the opponent's. Greater ones count as the greatest.
    #[inline(always)]
    pub fn row(self, [ours, theirs]: [u32; 2]) -> usize {
        let levels = Self::LEVELS[self as usize];
        let level = |number: u32| (number as usize).min(levels - 1);
        Self::STARTS[self as usize] + level(ours) * levels + level(theirs)
    }
}

/// The rows of the tallies come first, and then those of the shapes.
pub const TALLY_ROWS: usize = Tally::STARTS[Tally::LEVELS.len()];
pub const ROWS: usize = TALLY_ROWS + SHAPES * PATTERNS;
const TALLIES: usize = 8;
/// The most rows that one position picks.
pub const PICKED: usize = TALLIES + SHAPES;
pub const HEADS: usize = 16;

/// The first row of each shape, in a whole vector.
const SHAPE_STARTS: [u16; 32] = {
    let (mut starts, mut shape) = ([0; _], 0);
    while shape < SHAPES {
        starts[shape] = (TALLY_ROWS + shape * PATTERNS) as u16;
        shape += 1;
    }
    starts
};

/// The rows that a board's positions can pick.
pub fn rows_in_use(board: Board) -> usize {
    ROWS - if board.has_diagonals() { 0 } else { DIAGONALS * PATTERNS }
}

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    /// The shapes' come first: they are known sooner, and take longer to fetch.
    rows: [u16; PICKED],
    has_diagonals: bool,
    /// The stage of the game.
    pub head: u8,
}

impl Inputs {
    /// Those of an unfinished position, which is seen as it stands unless `orients`.
    #[inline(always)]
    pub fn of(cpu: impl Cpu, board: Board, patterns: &Patterns, orients: bool) -> Self {
        let (simd, position, mut rows) = (cpu.simd(), patterns.position, [0; PICKED]);
        let men = if orients { shapes::oriented(position) } else { [position.mover(), position.opponent()] };
        let (low, high) = shapes::patterns(simd, men).widen();
        let shape_rows = low.combine(high) + u16x32::load_array_ref(simd, &SHAPE_STARTS);
        rows[..SHAPES].copy_from_slice(&shape_rows.to_array()[..SHAPES]);
        let first_tally = if board.has_diagonals() { SHAPES } else { SHAPES - DIAGONALS };
        for (row, tally) in rows[first_tally..].iter_mut().zip(tallies(patterns)) {
            *row = tally as u16;
        }
        Self { rows, has_diagonals: board.has_diagonals(), head: head(position) as u8 }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..if self.has_diagonals { PICKED } else { PICKED - DIAGONALS }]
    }
}

#[inline(always)]
fn counts(sets: Pair) -> [u32; 2] {
    [sets.ours(), sets.theirs()].map(Bitboard::len)
}

/// Each side's `high` number, with one more digit: the size of its set, up to `base - 1`.
#[inline(always)]
fn with_digit(high: [u32; 2], base: u32, sets: Pair) -> [u32; 2] {
    let low = counts(sets);
    [0, 1].map(|side| high[side] * base + low[side].min(base - 1))
}

#[inline(always)]
fn tallies(patterns: &Patterns) -> [usize; TALLIES] {
    let &Patterns { masks, position, men, empty, steps, mill_points, .. } = patterns;
    let (near, free, twos) = (patterns.near(), men & masks.neighbours(empty), patterns.twos());
    let unguarded = |digits, sets: Pair| with_digit(digits, 2, sets & !near.swap());
    let sum = |a: [u32; 2], b: [u32; 2]| [a[0] + b[0], a[1] + b[1]];
    let slides = steps.iter().fold([0; 2], |slides, &ends| sum(slides, counts(ends & empty)));
    let [along, across] = patterns.open_ones();
    let (forks, ones) = (with_digit([0; 2], 3, patterns.forks()), sum(counts(along), counts(across)));
    let spare_men = position.totals().map(|men| men - FEWEST_MEN);
    [
        Tally::Hand.row([position.mover_hand(), position.opponent_hand()]),
        if position.is_placing() {
            Tally::PlacingMen.row(spare_men)
        } else {
            Tally::MovingMen.row(spare_men)
        },
        Tally::Slides.row(slides),
        Tally::FreeMen.row(counts(free)),
        Tally::Room.row(counts(empty & near & !near.swap())),
        Tally::Threats.row(with_digit(with_digit([0; 2], 3, mill_points), 3, twos)),
        Tally::Unguarded
            .row([patterns.mills() & free, mill_points, twos].into_iter().fold([0; 2], unguarded)),
        Tally::Prospects.row([0, 1].map(|side| forks[side] * 5 + ones[side].min(4))),
    ]
}

/// One for each of the last six placements, two for those before, one for each side that has
/// three men, and the rest by the men on the board.
#[inline(always)]
pub fn head(position: &Position) -> usize {
    let hands = (position.mover_hand() + position.opponent_hand()) as usize;
    match (hands, position.totals()) {
        (1..=6, _) => hands - 1,
        (7.., _) => 6 + hands % 2,
        (0, [FEWEST_MEN, _]) => 8,
        (0, [_, FEWEST_MEN]) => 9,
        (0, [ours, theirs]) => (ours + theirs).clamp(13, 18) as usize - 3,
    }
}
