//! What the network sees of a position. The evaluation and the trainer share this.

use crate::rules::{Bitboard, FEWEST_MEN, Position, Rules, Variant};

/// A cross is five points: one side of a ring, and the spoke through its middle.
const CROSSES: usize = 12;
/// Five points, each empty, the mover's or the opponent's.
const PATTERNS: usize = 243;
/// The men in both hands.
const STAGES: usize = 19;
/// From three to nine men.
const TOTALS: usize = 7;

/// A row for each pattern of each cross, each stage, and each balance of men in either phase.
pub const ROWS: usize = CROSSES * PATTERNS + STAGES + 2 * TOTALS * TOTALS;
/// The rows that one position picks.
pub const PICKED: usize = CROSSES + 2;
pub const HEADS: usize = 16;

const CROSS_POINTS: [u32; CROSSES] = {
    let mut crosses = [0; CROSSES];
    let mut i = 0;
    while i < CROSSES {
        let (ring, side) = (i / 4, i as u32 % 4);
        crosses[i] = (0b111u8.rotate_left(2 * side) as u32) << (8 * ring) | 0x02_0202 << (2 * side);
        i += 1;
    }
    crosses
};

/// A cross's pattern is a number in base three with a digit for each point, so it is a sum over
/// the men. For each ring and each set of men on it, this has their part of that sum, with a byte
/// for each cross.
static RING_PATTERNS: [[u128; 256]; 3] = {
    let mut patterns = [[0; 256]; 3];
    let mut i = 0;
    while i < 3 * 256 * CROSSES {
        let (ring, men, cross) = (i / CROSSES / 256, i / CROSSES % 256, i % CROSSES);
        let (points, mut rest) = (CROSS_POINTS[cross], (men as u32) << (8 * ring) & CROSS_POINTS[cross]);
        while rest != 0 {
            let digit = (points & (rest - 1) & !rest).count_ones();
            patterns[ring][men] += 3u128.pow(digit) << (8 * cross);
            rest &= rest - 1;
        }
        i += 1;
    }
    patterns
};

/// The pattern of every cross with the digit 1 for each of `men`, a byte each.
#[inline(always)]
fn cross_patterns(men: Bitboard) -> u128 {
    let [inner, middle, outer, _] = men.0.to_le_bytes();
    RING_PATTERNS[0][usize::from(inner)]
        + RING_PATTERNS[1][usize::from(middle)]
        + RING_PATTERNS[2][usize::from(outer)]
}

/// Whether these rules have the board and the men that the inputs are made for.
pub fn fit(rules: &Rules) -> bool {
    matches!(rules.variant(), Variant::Nine | Variant::NoFlying)
}

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    pub rows: [u16; PICKED],
    pub head: usize,
}

impl Inputs {
    /// The position must be unfinished, and of rules that [`fit`].
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut rows = [0; PICKED];
        // No pattern exceeds 242, so no byte carries into the next.
        let patterns =
            (cross_patterns(position.mover()) + 2 * cross_patterns(position.opponent())).to_le_bytes();
        for cross in 0..CROSSES {
            rows[cross] = (cross * PATTERNS) as u16 + u16::from(patterns[cross]);
        }
        let stage = (position.mover_hand() + position.opponent_hand()) as usize;
        let (ours, theirs) = (position.mover_total() - FEWEST_MEN, position.opponent_total() - FEWEST_MEN);
        let balance = (usize::from(stage > 0) * TOTALS + ours as usize) * TOTALS + theirs as usize;
        rows[CROSSES] = (CROSSES * PATTERNS + stage) as u16;
        rows[CROSSES + 1] = (CROSSES * PATTERNS + STAGES + balance) as u16;
        let head = match (stage, ours, theirs) {
            (1..=6, ..) => stage - 1,
            (7.., ..) => 6 + stage % 2,
            (0, 0, _) => 8,
            (0, _, 0) => 9,
            (0, ..) => 9 + (ours + theirs).saturating_sub(6).max(1) as usize,
        };
        Self { rows, head }
    }
}
