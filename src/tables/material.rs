//! The men of both sides, which name a table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{FEWEST_MEN, Position, Rules};
use crate::sort;

/// How many men each side has on the board and in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Material {
    pub mover: u32,
    pub other: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub mover_hand: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub other_hand: u32,
}

/// A header leaves out such a count, as version 1 has none.
pub(super) fn is_zero(men: &u32) -> bool {
    *men == 0
}

impl Material {
    /// With both hands empty.
    #[inline(always)]
    pub const fn on_board(mover: u32, other: u32) -> Self {
        Self { mover, other, mover_hand: 0, other_hand: 0 }
    }

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self {
            mover: position.mover().len(),
            other: position.opponent().len(),
            mover_hand: position.mover_hand(),
            other_hand: position.opponent_hand(),
        }
    }

    /// Every table of the moving phase, fewest men first.
    pub fn moving_phase(rules: &Rules) -> Vec<Self> {
        let sizes = || FEWEST_MEN..=rules.men();
        let mut all: Vec<_> =
            sizes().flat_map(|mover| sizes().map(move |other| Self::on_board(mover, other))).collect();
        sort::by_key(&mut all, |material| material.men());
        all
    }

    /// One more than the greatest [`Material::index`] of a table.
    pub fn count(rules: &Rules) -> usize {
        (rules.men() as usize + 1).pow(if rules.moves_while_placing() { 4 } else { 2 })
    }

    /// The men as the digits of a number, with the hands highest.
    #[inline(always)]
    pub fn index(self, rules: &Rules) -> Option<usize> {
        let (base, digits) = (rules.men() + 1, [self.mover_hand, self.other_hand, self.mover, self.other]);
        digits
            .into_iter()
            .try_fold(0, |index, men| (men < base).then_some(index * base as usize + men as usize))
    }

    /// The same men with the other side to move.
    pub fn swapped(self) -> Self {
        Self {
            mover: self.other,
            other: self.mover,
            mover_hand: self.other_hand,
            other_hand: self.mover_hand,
        }
    }

    /// A table is made only from tables of lower levels, and from its twin.
    #[inline(always)]
    pub fn level(self) -> (u32, u32) {
        (self.in_hand(), self.men())
    }

    /// The table after the other side has taken a man; `None` if there is none, or that ends the game.
    pub fn after_capture(self) -> Option<Self> {
        Some(Self { mover: self.mover.checked_sub(1)?, ..self })
            .filter(|smaller| smaller.totals()[0] >= FEWEST_MEN)
    }

    /// The table after the other side has placed a man.
    pub fn after_placement(self) -> Option<Self> {
        Some(Self { other: self.other + 1, other_hand: self.other_hand.checked_sub(1)?, ..self })
    }

    /// The tables that a placement or a capture by either side leads to.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        [self, self.swapped()]
            .into_iter()
            .flat_map(|table| [table.after_capture(), table.after_placement()])
            .flatten()
    }

    /// Each side's men, on the board and in hand together; the mover's first.
    pub fn totals(self) -> [u32; 2] {
        [self.mover + self.mover_hand, self.other + self.other_hand]
    }

    pub fn men(self) -> u32 {
        self.mover + self.other + self.in_hand()
    }

    #[inline(always)]
    pub fn in_hand(self) -> u32 {
        self.mover_hand + self.other_hand
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mover, other, mover_hand, other_hand } = self;
        match self.in_hand() {
            0 => write!(f, "{mover} against {other}"),
            _ => write!(f, "{mover}+{mover_hand} against {other}+{other_hand}"),
        }
    }
}
