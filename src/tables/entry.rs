//! What a set of tables says of a position, before the oracle weighs it.

use super::{Distance, Wdl};

/// The plies that a game has where no rule limits them.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// A stored result. If it is no draw, it takes from `least` to `most` plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub wdl: Wdl,
    pub least: u32,
    pub most: u32,
}

impl Entry {
    /// That of a position in which every move is a placement, and so is progress.
    #[inline(always)]
    pub fn placing(wdl: Wdl) -> Self {
        Self { wdl, least: 1, most: 1 }
    }
}

/// What is known of how long a win or a loss takes. A folder has it exactly, and a pack roughly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Length {
    pub least: u32,
    pub most: Distance,
}

impl Length {
    pub fn of(distance: Distance) -> Self {
        Self { least: distance.plies(), most: distance }
    }

    pub fn exact(self) -> Option<Distance> {
        Some(self.most).filter(|most| most.plies() == self.least)
    }

    pub fn with_plies(self, least: u32, most: u32) -> Self {
        match self.most {
            Distance::End(_) => Self { least, most: Distance::End(most) },
            Distance::Progress(_) => Self { least, most: Distance::Progress(most) },
        }
    }

    pub fn one_more(self) -> Self {
        self.with_plies(self.least + 1, self.most.plies() + 1)
    }
}
