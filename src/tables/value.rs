//! What a position is worth under perfect play.

use std::fmt;
use std::ops::Neg;

use crate::rules::{Color, Outcome};

/// Win, draw or loss for the side to move, the draw rules aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The mover loses against best play.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The mover can force a win.
    Win,
}

impl Wdl {
    /// In the order of their numbers, worst first.
    pub(crate) const ALL: [Self; 3] = [Self::Loss, Self::Draw, Self::Win];

    /// 1 for a win, 0 for a draw and -1 for a loss.
    #[inline(always)]
    pub(crate) const fn sign(self) -> i32 {
        self as i32 - Self::Draw as i32
    }

    /// What a finished game is for `side`.
    #[inline(always)]
    pub(crate) fn of(outcome: Outcome, side: Color) -> Self {
        match outcome.winner {
            None => Self::Draw,
            Some(winner) if winner == side => Self::Win,
            Some(_) => Self::Loss,
        }
    }
}

impl Neg for Wdl {
    type Output = Self;

    /// The same result for the other side.
    #[inline(always)]
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A position's result and its plies to the end, in a byte.
///
/// The order is that of the side that has just moved: greatest is the mover's quickest loss, then
/// slower losses, the draw at zero, and the mover's wins from the slowest to the quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Value(i8);

impl Value {
    pub(super) const DRAW: Self = Self(0);
    /// Below every value: the best of no moves at all.
    pub(super) const NONE: Self = Self(i8::MIN);
    pub(super) const MAX_PLIES: u32 = 253;

    /// The game ends after so many plies: the mover wins if they are odd and loses if even.
    pub(super) const fn ending_in(plies: u32) -> Self {
        let moves = plies.div_ceil(2) as i8;
        Self(if plies.is_multiple_of(2) { i8::MAX - moves } else { i8::MIN + moves })
    }

    /// The one that the side that has just moved would choose.
    #[inline(always)]
    pub(super) fn best_of(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// The plies to the end of a position whose best move leads to this value, which is no draw.
    #[inline(always)]
    pub(super) const fn plies_before(self) -> u32 {
        if self.0 > 0 {
            2 * (i8::MAX - self.0) as u32 + 1
        } else {
            2 * (self.0 as i32 - i8::MIN as i32) as u32
        }
    }

    #[inline(always)]
    pub(super) const fn wdl(self) -> Wdl {
        match self.0 {
            0 => Wdl::Draw,
            1.. => Wdl::Loss,
            _ => Wdl::Win,
        }
    }

    /// Tells the results apart like [`Value::wdl`], with less work.
    #[inline(always)]
    pub(super) const fn sign(self) -> i8 {
        self.0.signum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_has_its_own_value() {
        for plies in 0..=Value::MAX_PLIES {
            let value = Value::ending_in(plies);
            assert_eq!(value.plies_before(), plies + 1);
            assert_eq!(value.wdl(), if plies % 2 == 0 { Wdl::Loss } else { Wdl::Win });
        }
        assert_eq!(Value::NONE.plies_before(), 0);
    }
}
