//! The move that a side may not make under [`MillReturn`].

use super::{Bitboard, Board, MillReturn, Move, Point, Rules, zobrist};

/// A man's way back into the mill that it has just left, or [`Ban::NONE`].
///
/// A position keeps a ban only while it stops a move that would otherwise be legal, so positions
/// with the same moves are the same position, as with en passant in chess.
// The fields of the banned `Move`, and above them its `BanRule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ban(u16);

const RULE_SHIFT: u32 = 14;

/// What it takes to tell whether a ban still holds, in two bits.
#[derive(Clone, Copy)]
pub(super) struct BanRule(pub u8);

impl BanRule {
    const DIAGONALS: u8 = 1;
    const ENDS_WITH_MILL: u8 = 2;

    #[inline(always)]
    pub fn of(rules: &Rules) -> Self {
        let diagonals = if rules.board().has_diagonals() { Self::DIAGONALS } else { 0 };
        Self(diagonals | if rules.mill_return() == MillReturn::IfBroken { Self::ENDS_WITH_MILL } else { 0 })
    }
}

impl Ban {
    pub const NONE: Self = Self(0);

    pub fn new(from: Point, to: Point, rule: BanRule) -> Self {
        Self(Move::new(Some(from), to).to_bits() as u16 | u16::from(rule.0) << RULE_SHIFT)
    }

    pub fn rule(self) -> BanRule {
        BanRule((self.0 >> RULE_SHIFT) as u8)
    }

    /// What `mv` bans on its side's next turn.
    pub fn after(mv: Move) -> Self {
        mv.from().zip(mv.ban_rule()).map_or(Self::NONE, |(left, rule)| Self::new(mv.to(), left, rule))
    }

    /// The banned move, without captures.
    #[inline(always)]
    pub fn step(self) -> Option<Move> {
        Move::from_bits((self.0 % (1 << RULE_SHIFT)).into())
    }

    /// Where the banned move starts and ends.
    pub fn ends(self) -> Option<(Point, Point)> {
        self.step().and_then(|step| Some((step.from()?, step.to())))
    }

    /// Whether the banned move could be made, and would close a mill, for the side with `men`.
    pub fn binds(self, men: Bitboard, enemies: Bitboard) -> bool {
        // Six men's board is the two inner rings of nine's, with the same mills on them.
        let BanRule(rule) = self.rule();
        let board = if rule & BanRule::DIAGONALS == 0 { Board::NINE } else { Board::TWELVE };
        let bound = if rule & BanRule::ENDS_WITH_MILL == 0 { men } else { board.mills(men) };
        self.ends().is_some_and(|(from, to)| {
            bound.contains(from)
                && !(men | enemies).contains(to)
                && board.closers(men ^ from.bit()).contains(to)
        })
    }

    /// Its part of a position's key.
    pub fn key(self) -> u64 {
        self.ends().map_or(0, |(from, to)| zobrist::ban(from, to))
    }
}
