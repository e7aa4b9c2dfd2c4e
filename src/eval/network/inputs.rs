//! What the network sees of a position. The evaluation and the trainer share this.

use crate::cpu::Cpu;
use crate::rules::{FEWEST_MEN, Position, Rules, Variant};

/// The middle of each side of each ring is the heart of a cross: the side, and the spoke.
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

/// Five bits read as digits in base three.
const TERNARY: [u16; 32] = {
    let mut numbers = [0; 32];
    let mut bits = 1;
    while bits < 32 {
        numbers[bits] = 3 * numbers[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    numbers
};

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
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let mut rows = [0; PICKED];
        for (cross, &points) in CROSS_POINTS.iter().enumerate() {
            let digits = |men: u32| TERNARY[cpu.extract(men, points) as usize % TERNARY.len()];
            rows[cross] =
                (cross * PATTERNS) as u16 + digits(position.mover().0) + 2 * digits(position.opponent().0);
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
