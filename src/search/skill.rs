//! Playing below full strength: looking less far ahead, and misjudging each move a little.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::score::Value;
use crate::rules::Position;

/// For each level below the top: the deepest iteration, and the most that a move is misjudged by.
/// The depth tells the levels apart when there is time, and the error when there is not.
#[rustfmt::skip]
const LEVELS: [(u32, Value); Skill::MAX as usize] = [
    (1, 150), (1, 125), (1, 105), (2, 100), (2, 90),
    (2, 75), (3, 70), (3, 62), (3, 54), (4, 48),
    (4, 42), (5, 38), (5, 33), (6, 29), (6, 25),
    (7, 22), (8, 18), (9, 14), (11, 10), (13, 5),
];

/// How well to play, and the seed of the mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub level: u8,
    pub seed: u64,
}

impl Skill {
    /// Full strength.
    pub const MAX: u8 = 20;

    pub fn is_full(self) -> bool {
        self.level >= Self::MAX
    }

    pub(super) fn max_depth(self) -> Option<u32> {
        LEVELS.get(usize::from(self.level)).map(|&(depth, _)| depth)
    }

    /// What to add to the values of the root's moves, one by one; nothing at full strength. The
    /// errors depend on the seed, the position and the move number alone.
    pub(super) fn errors(self, root: &Position) -> Option<impl Iterator<Item = Value>> {
        let &(_, error) = LEVELS.get(usize::from(self.level))?;
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed ^ u64::from(root.move_number()) << 32);
        rng.set_stream(root.key());
        // The sum of two draws, so that small errors are common and gross ones rare.
        Some(std::iter::repeat_with(move || rng.random_range(0..=error) - rng.random_range(0..=error)))
    }
}
