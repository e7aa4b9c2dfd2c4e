//! The move that a side may not make under [`MillReturn::Forbidden`](super::MillReturn).

use super::{Bitboard, Board, Move, Point, zobrist};

/// A man's way back into the mill that it has just left, or [`Ban::NONE`].
///
/// A position keeps a ban only while it stops a move that would otherwise be legal, so positions
/// with the same moves are the same position, as with en passant in chess.
// The fields of the banned `Move`, and above them a flag for a board with diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ban(u16);

const DIAGONALS: u16 = 1 << 15;

impl Ban {
    pub const NONE: Self = Self(0);

    pub fn new(from: Point, to: Point, has_diagonals: bool) -> Self {
        Self(Move::new(Some(from), to).to_bits() as u16 | if has_diagonals { DIAGONALS } else { 0 })
    }

    /// What `mv` bans on its side's next turn.
    pub fn after(mv: Move) -> Self {
        let left = mv.from().filter(|_| mv.is_shuttle());
        left.map_or(Self::NONE, |left| Self::new(mv.to(), left, mv.is_diagonal_shuttle()))
    }

    /// The banned move, without captures.
    #[inline(always)]
    pub fn step(self) -> Option<Move> {
        Move::from_bits((self.0 & !DIAGONALS).into())
    }

    /// Where the banned move starts and ends.
    pub fn ends(self) -> Option<(Point, Point)> {
        self.step().and_then(|step| Some((step.from()?, step.to())))
    }

    /// Whether the banned move could be made, and would close a mill, for the side with `men`.
    pub fn binds(self, men: Bitboard, enemies: Bitboard) -> bool {
        // Six men's board is the two inner rings of nine's, with the same mills on them.
        let board = if self.0 & DIAGONALS == 0 { Board::NINE } else { Board::TWELVE };
        self.ends().is_some_and(|(from, to)| {
            men.contains(from)
                && !(men | enemies).contains(to)
                && board.closers(men ^ from.bit()).contains(to)
        })
    }

    /// Its part of a position's key.
    pub fn key(self) -> u64 {
        self.ends().map_or(0, |(from, to)| zobrist::ban(from, to))
    }
}
