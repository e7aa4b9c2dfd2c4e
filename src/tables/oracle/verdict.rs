//! The oracle's answers, which tell a proof from a guide.

use std::ops::Neg;

use crate::rules::{Color, Position};
use crate::tables::{Distance, Value, Wdl};

/// What is known of a position or a move, for the side to move, under the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Proven(Value),
    Guide(Guide),
    Unknown,
}

/// A win or a loss in the tables that a draw rule may prevent. It can steer play, but it is no
/// value, and so it does not show what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guide {
    pub(super) wdl: Wdl,
    pub(super) distance: Option<Distance>,
}

/// The least and the most that a side gets with best play by both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: Wdl,
    pub most: Wdl,
}

impl Verdict {
    pub(super) const fn of(wdl: Wdl) -> Self {
        Self::Proven(Value::of(wdl))
    }

    /// The draw that the draw rules make of a win or a loss.
    pub(super) const fn spoiled(wdl: Wdl) -> Self {
        Self::Proven(Value { spoiled: Some(wdl), ..Value::DRAW })
    }

    pub fn proven(self) -> Option<Value> {
        if let Self::Proven(value) = self { Some(value) } else { None }
    }

    pub fn wdl(self) -> Option<Wdl> {
        self.proven().map(|value| value.wdl)
    }

    /// Draw rules only add draws, so they never turn a win into a loss.
    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        let (one, other) = match self {
            Self::Proven(value) => (value.wdl, value.wdl),
            Self::Guide(guide) => (guide.wdl, Wdl::Draw),
            Self::Unknown => (Wdl::Loss, Wdl::Win),
        };
        Bounds { least: one.min(other), most: one.max(other) }
    }

    /// Greater for the better move.
    pub fn merit(self) -> impl Ord + Copy {
        let Bounds { least, most } = self.bounds();
        let within = match self {
            Self::Proven(value) => value.merit(),
            Self::Guide(Guide { wdl, distance }) => Value { distance, ..Value::of(wdl) }.merit(),
            Self::Unknown => Value::DRAW.merit(),
        };
        (least.sign() + most.sign(), least, within)
    }

    /// The verdict that says more; `self` if they say as much.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, _) | (Self::Guide(_), Self::Proven(_)) => other,
            _ => self,
        }
    }

    /// The same for the side that has just moved. `lengthen` adds that move to a distance.
    pub(super) fn before(self, lengthen: impl Fn(Option<Distance>) -> Option<Distance>) -> Self {
        match self {
            Self::Proven(Value { wdl, spoiled, .. }) => {
                Self::Proven(Value { spoiled: spoiled.map(Wdl::neg), ..Value::of(-wdl) })
            }
            Self::Guide(Guide { wdl, distance }) => {
                Self::Guide(Guide { wdl: -wdl, distance: lengthen(distance) })
            }
            Self::Unknown => Self::Unknown,
        }
    }
}

impl Bounds {
    #[cfg(feature = "cli")]
    pub fn exact(self) -> Option<Wdl> {
        (self.least == self.most).then_some(self.least)
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

/// Who wins a position that is worth `wdl` to its mover.
pub(super) fn winner(position: &Position, wdl: Wdl) -> Option<Color> {
    match wdl {
        Wdl::Win => Some(position.side()),
        Wdl::Draw => None,
        Wdl::Loss => Some(!position.side()),
    }
}
