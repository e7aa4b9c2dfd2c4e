//! A move: one whole turn.

use std::num::NonZeroU32;

use super::ban::BanRule;
use super::{Bitboard, Point};

/// A whole turn: a man placed or moved, and up to three men taken. Under some local rules it may
/// also be a pass, or only remove a man.
///
/// [`Rules::move_text`](super::Rules::move_text) writes it and
/// [`Rules::parse_move`](super::Rules::parse_move) reads it.
// Five fields of five bits: to, from, and the captures in a legal order. Each holds a point's
// number plus one, or zero for none. A pass and a removal say what they are in place of `from`.
//
// A shuttle is a move from one mill into another whose return the rules forbid. `Position::play`
// takes no rules, so the move says that it is one, in its last field: no slide closes three mills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

const FIELD_BITS: u32 = 5;
pub(super) const TO: u32 = 0;
pub(super) const FROM: u32 = 1;
pub(super) const CAPTURES: [u32; 3] = [2, 3, 4];

/// The last field of a shuttle is this plus its [`BanRule`].
const SHUTTLE: u32 = 28;
const REMOVAL: u32 = 30;
const PASS: u32 = 31;

#[inline(always)]
const fn pack(point: Point, field: u32) -> u32 {
    (point.index() as u32 + 1) << (field * FIELD_BITS)
}

impl Move {
    pub(crate) const PASS: Self = Self(NonZeroU32::MIN.saturating_add(PASS << FIELD_BITS));

    /// The turn that only removes this man.
    pub(crate) fn removal(man: Point) -> Self {
        Self(Self::new(None, man).0 | REMOVAL << FIELD_BITS).taking(0, man)
    }

    /// A man from `from`, or from the hand, to `to`; nothing is taken.
    #[inline(always)]
    pub(crate) const fn new(from: Option<Point>, to: Point) -> Self {
        let from = if let Some(from) = from { pack(from, FROM) } else { 0 };
        Self(NonZeroU32::MIN.saturating_add(to.index() as u32 | from))
    }

    /// This move with `victim` as its capture number `nth`, counted from 0.
    #[inline(always)]
    pub(crate) fn taking(self, nth: usize, victim: Point) -> Self {
        Self(self.0 | pack(victim, CAPTURES[nth]))
    }

    /// This slide, marked as a shuttle.
    #[inline(always)]
    pub(super) fn shuttling(self, rule: BanRule) -> Self {
        Self(self.0 | (SHUTTLE + u32::from(rule.0)) << (CAPTURES[2] * FIELD_BITS))
    }

    #[inline(always)]
    pub(crate) const fn is_shuttle(self) -> bool {
        self.0.get() >= SHUTTLE << (CAPTURES[2] * FIELD_BITS)
    }

    /// That of a shuttle.
    pub(super) fn ban_rule(self) -> Option<BanRule> {
        (self.field(CAPTURES[2]) as u32).checked_sub(SHUTTLE).map(|bits| BanRule(bits as u8))
    }

    /// This move without its captures or its mark.
    #[inline(always)]
    pub(crate) fn bare(self) -> Self {
        Self::from_bits(self.0.get() % (1 << (CAPTURES[0] * FIELD_BITS))).unwrap_or(self)
    }

    #[inline(always)]
    pub(super) const fn is_bare(self) -> bool {
        self.0.get() >> (CAPTURES[0] * FIELD_BITS) == 0
    }

    /// The move in 25 bits, never zero.
    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The inverse of [`Move::to_bits`]; zero is no move.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    /// The numbers of where a move starts, where it ends and of the first man taken, with `none` for
    /// a point that it lacks. It takes [`Move::to_bits`] and has no branch, to suit vector code.
    #[inline(always)]
    pub(crate) fn point_numbers(bits: u32, none: u32) -> [u32; 3] {
        let number =
            |field: u32| ((bits >> (field * FIELD_BITS)) % (1 << FIELD_BITS)).wrapping_sub(1).min(none);
        [number(FROM), number(TO), number(CAPTURES[0])]
    }

    #[inline(always)]
    pub(crate) const fn takes_several(self) -> bool {
        self.field(CAPTURES[1]) != 0
    }

    /// A field's raw value: a point's number plus one, or zero.
    #[inline(always)]
    pub(super) const fn field(self, field: u32) -> usize {
        (self.0.get() >> (field * FIELD_BITS)) as usize % (1 << FIELD_BITS)
    }

    /// The set of a field's point, which is empty if it has none.
    #[inline(always)]
    pub(super) const fn field_bit(self, field: u32) -> Bitboard {
        Bitboard(1 << self.field(field) >> 1)
    }

    #[inline(always)]
    fn point(self, field: u32) -> Option<Point> {
        let index = self.field(field).wrapping_sub(1);
        (index < Point::COUNT).then(|| Point::new(index))
    }

    /// Whether a man is placed or moved, as in every turn of the usual rules.
    #[inline(always)]
    pub const fn is_step(self) -> bool {
        self.field(FROM) < REMOVAL as usize
    }

    /// Whether the side does nothing, since it is blocked or its opponent acts twice running.
    pub const fn is_pass(self) -> bool {
        self.field(FROM) == PASS as usize
    }

    /// Whether the turn only removes a man, who may be the mover's own.
    pub const fn is_removal(self) -> bool {
        self.field(FROM) == REMOVAL as usize
    }

    /// Where the man of a [step](Move::is_step) lands. A removal gives the point that it clears, and
    /// a pass the first point.
    #[inline(always)]
    pub const fn to(self) -> Point {
        Point::new(self.field(TO) - 1)
    }

    /// Where the man stood, or `None` if it comes from the hand or the turn is no step.
    #[inline(always)]
    pub fn from(self) -> Option<Point> {
        self.point(FROM)
    }

    /// Whether the move takes a man.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.field(CAPTURES[0]) != 0
    }

    /// The men taken, in an order that is legal man by man.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let game = Game::from_fen(Rules::default(), "WW./.../.../.....W/BB./.../B.B w 0 0")?;
    /// let (mv, board) = (game.parse_move("g4-g7xa1")?, game.rules().board());
    /// assert!(mv.captures().eq(board.point("a1")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn captures(self) -> impl Iterator<Item = Point> {
        CAPTURES.into_iter().map_while(move |field| self.point(field))
    }

    /// The men taken, as a set.
    #[inline(always)]
    pub fn captured(self) -> Bitboard {
        let last = self.field_bit(CAPTURES[2]) & !Bitboard::EMPTY;
        self.field_bit(CAPTURES[0]) | self.field_bit(CAPTURES[1]) | last
    }
}
