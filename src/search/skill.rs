//! Playing below full strength: looking less far ahead, and misjudging each move a little.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::score::Value;
use crate::rules::Position;

/// For each level below the top: the deepest iteration, and the most that a move is misjudged by.
/// The depth tells the levels apart when there is time, and the error when there is not.
#[rustfmt::skip]
const LEVELS: [(u32, Value); Skill::MAX as usize] = [
    (1, 2000), (1, 600), (1, 300), (1, 150), (1, 120),
    (2, 100), (3, 95), (3, 88), (3, 81), (4, 76),
    (4, 70), (5, 65), (5, 60), (6, 55), (6, 50),
    (7, 45), (8, 37), (9, 29), (11, 20), (13, 10),
];
/// Their ratings, by `tournaments/elo-ladder.toml`. The first is chosen, and the others follow from it.
const RATINGS: [u32; Skill::MAX as usize] = [
    400, 540, 714, 940, 1032, 1328, 1466, 1488, 1498, 1650, 1711, 1800, 1821, 1919, 1954, 2054, 2181, 2276,
    2415, 2541,
];
/// For an obvious move. The weakest levels' errors dwarf it, so that they overlook mills.
const GREATEST_BONUS: Value = 75;

/// How well to play, and the seed of the mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub level: u8,
    pub seed: u64,
}

impl Skill {
    /// Full strength.
    pub const MAX: u8 = 20;

    pub const RATINGS: [u32; Self::MAX as usize] = RATINGS;
    pub const LEAST_ELO: u32 = RATINGS[0];
    pub const MOST_ELO: u32 = RATINGS[RATINGS.len() - 1];

    /// The level for one move at a rating: that above it or that below, the nearer one more often.
    pub fn rated(elo: u32, seed: u64, root: &Position) -> Self {
        let above = RATINGS.partition_point(|&rating| rating < elo).max(1);
        let mut rng = ChaCha8Rng::seed_from_u64(!seed ^ root.key());
        let is_below = rng.random_range(RATINGS[above - 1]..RATINGS[above]) >= elo;
        Self { level: (above - usize::from(is_below)) as u8, seed }
    }

    pub fn is_full(self) -> bool {
        self.level >= Self::MAX
    }

    pub(super) fn max_depth(self) -> Option<u32> {
        LEVELS.get(usize::from(self.level)).map(|&(depth, _)| depth)
    }

    /// A source of errors for the root's moves, one by one; none at full strength. It is told
    /// whether a move is obvious. The errors depend on the seed, the position and the move number.
    pub(super) fn errors(self, root: &Position) -> Option<impl FnMut(bool) -> Value + use<>> {
        let &(_, error) = LEVELS.get(usize::from(self.level))?;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed ^ u64::from(root.move_number()) << 32);
        rng.set_stream(root.key());
        Some(move |obvious| {
            // Two draws, so that small errors are common and gross ones rare.
            let slip = rng.random_range(0..=error) - rng.random_range(0..=error);
            // Without this, one of twenty idle moves would usually outshine a mill.
            slip + if obvious { (error / 2).min(GREATEST_BONUS) } else { 0 }
        })
    }
}
