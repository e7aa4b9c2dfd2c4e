//! What a position is worth under perfect play.

use std::fmt;
use std::ops::Neg;

use crate::rules::{Color, Outcome};

/// Win, draw or loss for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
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

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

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
        f.pad(self.name())
    }
}

/// How long a win or a loss takes, if the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// The plies to the end of the game.
    End(u32),
    /// The plies up to and including the next placement or capture, or to the end if that comes
    /// first. That is what the limit on plies without progress asks for.
    Progress(u32),
}

impl Distance {
    /// The plies, whatever they count up to.
    pub const fn plies(self) -> u32 {
        match self {
            Self::End(plies) | Self::Progress(plies) => plies,
        }
    }
}

/// What a position or a move is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Value {
    /// The result under all the rules in force.
    pub wdl: Wdl,
    /// The length of a win or a loss, where the tables hold it.
    pub distance: Option<Distance>,
    /// For a draw that only the draw rules make: the win or the loss that it would be without
    /// them, where the tables show it.
    pub spoiled: Option<Wdl>,
    /// Where `distance` is not known: the most plies that progress can take, if that is.
    pub(crate) at_most: Option<u32>,
}

impl Value {
    pub(crate) const DRAW: Self = Self::of(Wdl::Draw);

    pub(crate) const fn of(wdl: Wdl) -> Self {
        Self { wdl, distance: None, spoiled: None, at_most: None }
    }

    /// Greater for the better value: quick wins, spoiled wins, draws, spoiled losses, slow losses.
    /// An end in sight is quicker than one that is not.
    pub(crate) fn merit(&self) -> (Wdl, i32, i32) {
        let (remoteness, plies) = match self.distance {
            Some(Distance::End(plies)) => (0, plies),
            Some(Distance::Progress(plies)) => (1, plies),
            None => self.at_most.map_or((2, 0), |plies| (1, plies)),
        };
        match self.wdl {
            Wdl::Draw => (Wdl::Draw, self.spoiled.map_or(0, Wdl::sign), 0),
            wdl => (wdl, -wdl.sign() * remoteness, -wdl.sign() * plies as i32),
        }
    }
}
