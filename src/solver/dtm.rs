//! A result with its distance to mate, in a byte.

use crate::tables::Wdl;

/// A byte of [`Metric::Dtm`](crate::tables::metric::Metric::Dtm).
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Dtm(i8);

impl Dtm {
    pub const DRAW: Self = Self(0);
    /// Below every value: the best of no moves at all.
    pub const NONE: Self = Self(i8::MIN);
    /// The longest result that a byte holds, in either metric.
    pub const MAX_PLIES: u32 = 253;

    /// The game ends after so many plies: the mover wins if they are odd and loses if even.
    pub const fn ending_in(plies: u32) -> Self {
        let moves = plies.div_ceil(2) as i8;
        Self(if plies.is_multiple_of(2) { i8::MAX - moves } else { i8::MIN + moves })
    }

    /// A result whose length does not matter, as if it were the shortest.
    pub const fn shortest(wdl: Wdl) -> Self {
        match wdl {
            Wdl::Loss => Self::ending_in(0),
            Wdl::Draw => Self::DRAW,
            Wdl::Win => Self::ending_in(1),
        }
    }

    /// The one that the side that has just moved would choose.
    #[inline(always)]
    pub fn best_of(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    pub const fn is_as_good_as(self, other: Self) -> bool {
        self.0 >= other.0
    }

    /// The plies to the end of a position whose best move leads to this value, which is no draw.
    #[inline(always)]
    pub const fn plies_before(self) -> u32 {
        if self.0 > 0 {
            2 * (i8::MAX - self.0) as u32 + 1
        } else {
            2 * (self.0 as i32 - i8::MIN as i32) as u32
        }
    }

    #[inline(always)]
    pub const fn is_loss(self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    pub const fn is_win(self) -> bool {
        self.0 < 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::metric::Metric;

    #[test]
    fn every_length_has_its_own_value() {
        for plies in 0..=Dtm::MAX_PLIES {
            let value = Dtm::ending_in(plies);
            assert_eq!(value.plies_before(), plies + 1);
            assert_eq!((value.is_loss(), value.is_win()), (plies % 2 == 0, plies % 2 == 1));
            assert!(value.is_win() || Metric::Dtm.loss_plies(bytemuck::cast(value)) == plies);
        }
        assert_eq!(Dtm::NONE.plies_before(), 0);
    }
}
