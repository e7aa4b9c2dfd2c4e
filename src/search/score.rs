//! The values and windows inside the search, and the scores that callers see.
//!
//! From zero upwards: evaluations, wins of unknown length, and wins whose length is known.

/// A position's worth to its mover, in hundredths of a man. It fits in 16 bits.
pub type Value = i32;

/// The longest path that the search follows.
pub const MAX_PLY: usize = 128;
/// Beyond every value.
pub const INFINITE: Value = 32_000;
/// A win at the root. Each ply until the win takes one off.
pub const MATE: Value = 31_000;
/// The least value of a win whose length is known.
pub const MIN_MATE: Value = MATE - 1_000;
/// The least value of a proven win. Those below [`MIN_MATE`] are of unknown length.
pub const MIN_WIN: Value = 10_000;
/// A win that the tables prove at the root. Each ply until it is reached takes one off.
pub const TABLE_WIN: Value = 20_000;
/// A win in the tables that a draw rule may prevent. It is worth striving for, and proves nothing.
pub const GUIDED_WIN: Value = 2_000;
/// The greatest evaluation. The gap below [`MIN_WIN`] leaves room for margins and handicaps.
pub const MAX_EVAL: Value = 8_000;

/// The value of a position, `ply` plies from the root, whose mover has lost.
pub const fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// Whether the value is a proven win or loss.
pub const fn is_decisive(value: Value) -> bool {
    value.abs() >= MIN_WIN
}

/// Counts a mate from `plies` further down the path, as the hash does, or from further up if
/// `plies` is negative.
pub const fn rebase(value: Value, plies: i32) -> Value {
    if value.abs() >= MIN_MATE { value + value.signum() * plies } else { value }
}

/// The values that matter to the caller: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// The window that only asks whether the value is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The same window from the opponent's side.
    #[inline(always)]
    pub fn flip(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a position is worth to its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in which a man is about 100. From 10000 on it is a proven win.
    Cp(i32),
    /// A forced end after this many of the winner's moves; negative if the mover loses.
    Mate(i32),
}

impl Score {
    pub(super) fn from_value(value: Value) -> Self {
        if value.abs() < MIN_MATE {
            return Self::Cp(value);
        }
        let plies = MATE - value.abs();
        Self::Mate(value.signum() * ((plies + 1) / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_the_moves_of_the_winner() {
        assert_eq!(Score::from_value(-mated_at(1)), Score::Mate(1));
        assert_eq!(Score::from_value(-mated_at(9)), Score::Mate(5));
        assert_eq!(Score::from_value(mated_at(2)), Score::Mate(-1));
        assert_eq!(Score::from_value(mated_at(8)), Score::Mate(-4));
        assert_eq!(Score::from_value(MIN_WIN), Score::Cp(10_000));
    }

    #[test]
    fn only_mates_move_with_the_ply() {
        assert_eq!(rebase(mated_at(7), 3), mated_at(4));
        assert_eq!(rebase(-mated_at(4), -3), -mated_at(7));
        assert_eq!(rebase(MIN_WIN, 3), MIN_WIN);
    }
}
