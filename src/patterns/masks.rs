//! The board's geometry, for both sides at once.

use super::pair::Pair;
use crate::rules::{Bitboard, FEWEST_MEN, Rules, TakeFromMills};

pub(super) const CORNERS: Bitboard = Bitboard(0x55_5555);
pub(super) const MIDPOINTS: Bitboard = Bitboard(0xAA_AAAA);
pub(super) const MIDDLE_RING: Bitboard = Bitboard(0xFF00);

/// What the patterns need to know of the rules.
#[derive(Clone, Copy, Debug)]
pub struct BoardMasks {
    pub(super) points: Pair,
    spokes: Pair,
    /// The middle points of the spokes that make mills.
    pub(super) mill_spokes: Pair,
    /// The points with three neighbours.
    pub junctions: Pair,
    /// The points with more.
    pub crossings: Pair,
    /// The men with which a side flies; 0 if none does.
    flying_men: u32,
    pub moves_while_placing: bool,
    /// The rules, if they ban some mills, let some take nothing, or are local ones.
    pub unusual_rules: Option<Rules>,
}

impl BoardMasks {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let [rings, _, inward, outward] = board.steps(board.points());
        let spokes = if board.has_hub() { Bitboard::EMPTY } else { inward | outward };
        let limits_mills =
            (rules.has_bans() || rules.take_from_mills() == TakeFromMills::Never) && !rules.line_wins();
        Self {
            points: Pair::both(board.points()),
            spokes: Pair::both(spokes),
            mill_spokes: Pair::both(inward & outward),
            junctions: Pair::both((inward ^ outward) & rings),
            crossings: Pair::both(inward & (outward | !rings)),
            flying_men: if rules.flying() { FEWEST_MEN } else { 0 },
            moves_while_placing: rules.moves_while_placing(),
            unusual_rules: (limits_mills || rules.is_local(&rules.start())).then_some(*rules),
        }
    }

    /// Whether a side of an unfinished game that has these men, and none in hand, flies.
    #[inline(always)]
    pub fn flies(&self, men: Bitboard) -> bool {
        men.len() == self.flying_men
    }

    /// `Board::steps` for both sides.
    #[inline(always)]
    pub(super) fn steps(&self, set: Pair) -> [Pair; 4] {
        [set.clockwise(), set.anticlockwise(), set.inward() & self.spokes, set.outward() & self.spokes]
    }

    /// `Board::closers_by_line` for both sides.
    #[inline(always)]
    pub(super) fn closers_by_line(&self, men: Pair) -> [Pair; 3] {
        let (behind, ahead, mids) = (men.clockwise(), men.anticlockwise(), men & Pair::both(MIDPOINTS));
        let forward = ahead & behind & Pair::both(MIDPOINTS) | (mids & ahead).anticlockwise();
        let (inner, outer) = (men.outward() & self.mill_spokes, men.inward() & self.mill_spokes);
        [
            forward,
            (mids & behind).clockwise(),
            inner & outer | (men & outer).inward() | (men & inner).outward(),
        ]
    }

    /// `Board::neighbours` for both sides.
    #[inline(always)]
    pub fn neighbours(&self, set: Pair) -> Pair {
        let [a, b, c, d] = self.steps(set);
        a | b | c | d
    }

    /// `Board::closers` for both sides.
    #[inline(always)]
    pub fn closers(&self, men: Pair) -> Pair {
        let [forward, backward, across] = self.closers_by_line(men);
        forward | backward | across
    }
}
