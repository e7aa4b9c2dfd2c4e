//! The rotations, reflections and the turning inside out that map a board onto itself.

use super::board::{HUB, clockwise};
use super::{Bitboard, Board, Position};

/// One of a board's symmetries. Bits 0 and 1 count quarter turns, bit 2 mirrors, and bit 3 swaps
/// the innermost ring with the outermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    /// The most symmetries that a board has.
    pub(crate) const COUNT: usize = 16;

    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u8)
    }
}

impl Board {
    /// All symmetries, the identity first.
    #[inline(always)]
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        (0..if self.has_hub() { 8 } else { Symmetry::COUNT }).map(Symmetry::new)
    }

    /// The image of `set` under `symmetry`.
    #[inline(always)]
    pub(crate) fn transform(self, symmetry: Symmetry, set: Bitboard) -> Bitboard {
        let fixed = if self.has_hub() { set.0 & HUB } else { 0 };
        let mut rings = set.0 ^ fixed;
        if symmetry.0 & 1 != 0 {
            rings = (rings << 2) & 0xFC_FCFC | (rings >> 6) & 0x03_0303;
        }
        if symmetry.0 & 2 != 0 {
            rings = (rings << 4) & 0xF0_F0F0 | (rings >> 4) & 0x0F_0F0F;
        }
        if symmetry.0 & 4 != 0 {
            rings = clockwise(rings.reverse_bits().swap_bytes());
        }
        if symmetry.0 & 8 != 0 {
            rings = rings.swap_bytes() >> self.points().0.leading_zeros();
        }
        Bitboard(rings | fixed)
    }

    /// A number that two positions share exactly when one is an image of the other, with the
    /// colours swapped or not. The move counters play no part.
    pub(crate) fn class(self, position: &Position) -> u64 {
        let hands = u64::from(position.mover_hand() << 4 | position.opponent_hand());
        let image = |symmetry| {
            let [mover, opponent] =
                [position.mover(), position.opponent()].map(|men| self.transform(symmetry, men));
            u64::from(mover.0) << 24 | u64::from(opponent.0)
        };
        hands << 48 | self.symmetries().map(image).fold(u64::MAX, u64::min)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn symmetries_are_distinct_and_keep_lines_and_edges() {
        for board in [Board::THREE, Board::SIX, Board::NINE, Board::TWELVE] {
            let lines = board.lines();
            let mut seen = HashSet::new();
            for symmetry in board.symmetries() {
                let map = |set| board.transform(symmetry, set);
                let points = || board.points().into_iter().map(|point| point.bit());
                assert!(lines.iter().all(|&line| lines.contains(&map(line))));
                assert!(points().all(|point| map(board.neighbours(point)) == board.neighbours(map(point))));
                assert!(seen.insert(points().map(map).collect::<Vec<_>>()));
            }
        }
    }
}
