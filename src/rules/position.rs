//! A position, and how a move changes it.

use std::fmt;
use std::ops::Not;

use super::ban::Ban;
use super::local::{Customs, Ledger};
use super::moves::{CAPTURES, FROM, TO};
use super::{Bitboard, Move, Point, Rules, zobrist};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that starts.
    White,
    /// The other side.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The name for programs: `white` or `black`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// The men on the board and in hand, the side to move, the two move counters, any move that
/// [`MillReturn`](super::MillReturn) bans, and what local rules have to remember.
///
/// It is a few words, and copied rather than undone. The phase is never stored: it follows from
/// the hands and the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    key: u64,
    mover: Bitboard,
    opponent: Bitboard,
    idle_plies: u32,
    move_number: u32,
    /// The mover's, then the opponent's.
    bans: [Ban; 2],
    mover_hand: u8,
    opponent_hand: u8,
    side: Color,
    ledger: Ledger,
}

impl Position {
    /// A position with fresh counters, unchecked. `men` and `hands` give the mover's first.
    pub(crate) fn new(side: Color, men: [Bitboard; 2], hands: [u32; 2]) -> Self {
        let mut key = if side == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        for (i, color) in [side, !side].into_iter().enumerate() {
            key ^= zobrist::hand(color, hands[i]);
            key = men[i].into_iter().fold(key, |key, point| key ^ zobrist::man(color, point.index() + 1));
        }
        Self { key, side, ..Self::unkeyed(men, hands) }
    }

    /// Like [`Position::new`] with White to move, but quicker. Neither it nor the positions that
    /// it leads to are to be hashed.
    #[inline(always)]
    pub(crate) const fn unkeyed([mover, opponent]: [Bitboard; 2], hands: [u32; 2]) -> Self {
        let (mover_hand, opponent_hand) = (hands[0] as u8, hands[1] as u8);
        Self {
            key: 0,
            mover,
            opponent,
            idle_plies: 0,
            move_number: 1,
            bans: [Ban::NONE; 2],
            mover_hand,
            opponent_hand,
            side: Color::White,
            ledger: Ledger::NONE,
        }
    }

    pub(crate) const fn with_counters(self, idle_plies: u32, move_number: u32) -> Self {
        Self { idle_plies, move_number, ..self }
    }

    /// This position with other bans, unchecked. The mover's comes first.
    pub(super) fn with_bans(self, bans: [Ban; 2]) -> Self {
        Self { key: self.key ^ bans_key(self.bans) ^ bans_key(bans), bans, ..self }
    }

    /// This position with another ledger, unchecked.
    pub(super) fn with_ledger(self, ledger: Ledger) -> Self {
        Self { key: self.key ^ self.ledger.key() ^ ledger.key(), ledger, ..self }
    }

    /// This position with so many men fewer in the mover's hand, or with none.
    pub(super) fn with_fewer_in_hand(self, men: u32) -> Self {
        let hand = self.mover_hand().saturating_sub(men);
        let key = self.key ^ zobrist::hand(self.side, self.mover_hand()) ^ zobrist::hand(self.side, hand);
        Self { key, mover_hand: hand as u8, ..self }
    }

    /// This position as rules that allow a return to a mill have it.
    pub(crate) fn without_bans(self) -> Self {
        self.with_bans([Ban::NONE; 2])
    }

    /// This position with the other side to move, which shows what that side threatens. It is not
    /// to be hashed or played on.
    pub(crate) fn passed(&self) -> Self {
        let ledger = Ledger { owed: [0; 2], removes_own: false, duty: None, ..self.ledger };
        let swapped = Self::unkeyed([self.opponent, self.mover], [self.opponent_hand(), self.mover_hand()]);
        Self { side: !self.side, bans: [self.bans[1], self.bans[0]], ledger, ..swapped }
    }

    /// This position, or [`Position::passed`] if `side` is not to move.
    pub(crate) fn with_turn(&self, side: Color) -> Self {
        if side == self.side { *self } else { self.passed() }
    }

    /// The position after a move, which must be legal here.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let rules = Rules::default();
    /// let next = rules.start().play(rules.parse_move(&rules.start(), "d6")?);
    /// assert_eq!(next.hand(Color::White), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        match self.ledger.customs {
            None => self.shift(mv),
            Some(customs) => self.play_under(customs, mv),
        }
    }

    /// The position after a step, for one that has no ledger.
    #[inline(always)]
    pub(super) fn shift(&self, mv: Move) -> Self {
        let (us, them) = (self.side, !self.side);
        let placed = mv.field(FROM) == 0;
        let hand = self.mover_hand - u8::from(placed);
        let mut key = self.key ^ zobrist::BLACK_TO_MOVE;
        key ^= zobrist::man(us, mv.field(FROM)) ^ zobrist::man(us, mv.field(TO));
        key ^= zobrist::hand(us, self.mover_hand()) ^ zobrist::hand(us, hand.into());
        let mut survivors = self.opponent;
        if mv.is_capture() {
            survivors ^= mv.captured();
            for field in CAPTURES {
                key ^= zobrist::man(them, mv.field(field));
            }
        }
        let moved = self.mover ^ mv.field_bit(FROM) ^ mv.field_bit(TO);
        let mut bans = self.bans;
        if mv.is_shuttle() || self.has_ban() {
            let change;
            (bans, change) = bans_after(bans, mv, survivors, moved);
            key ^= change;
        }
        Self {
            key,
            mover: survivors,
            opponent: moved,
            bans,
            idle_plies: if placed | mv.is_capture() { 0 } else { self.idle_plies + 1 },
            move_number: self.move_number + us as u32,
            mover_hand: self.opponent_hand,
            opponent_hand: hand,
            side: them,
            ledger: Ledger::NONE,
        }
    }

    /// The position after a pass or a removal, with no ledger.
    pub(super) fn without_step(&self, mv: Move, idle_plies: u32) -> Self {
        let men = [self.opponent, self.mover].map(|men| men & !mv.captured());
        Self::new(!self.side, men, [self.opponent_hand(), self.mover_hand()])
            .with_counters(idle_plies, self.move_number + self.side as u32)
            .with_bans(bans_after(self.bans, mv, men[0], men[1]).0)
    }

    /// The side to move.
    #[inline(always)]
    pub const fn side(&self) -> Color {
        self.side
    }

    /// A side's men on the board.
    #[inline(always)]
    pub fn men(&self, color: Color) -> Bitboard {
        if color == self.side { self.mover } else { self.opponent }
    }

    /// How many men a side has yet to place.
    #[inline(always)]
    pub fn hand(&self, color: Color) -> u32 {
        if color == self.side { self.mover_hand() } else { self.opponent_hand() }
    }

    /// Whose man stands on a point.
    pub fn owner(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.men(color).contains(point))
    }

    /// The plies since a placement or capture.
    #[inline(always)]
    pub const fn idle_plies(&self) -> u32 {
        self.idle_plies
    }

    /// The number of the move, which starts at 1 and rises after Black's turn.
    #[inline(always)]
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether either side is banned from a move.
    #[inline(always)]
    pub(crate) fn has_ban(&self) -> bool {
        self.bans != [Ban::NONE; 2]
    }

    /// The side that has a ban, if just one has.
    #[inline(always)]
    pub(crate) fn sole_banned_side(&self) -> Option<Color> {
        match self.bans.map(|ban| ban != Ban::NONE) {
            [true, false] => Some(self.side),
            [false, true] => Some(!self.side),
            _ => None,
        }
    }

    /// The mover's ban, then the opponent's.
    #[inline(always)]
    pub(super) const fn bans(&self) -> [Ban; 2] {
        self.bans
    }

    #[inline(always)]
    pub(super) const fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The two points of the mover's banned move, then those of the opponent's.
    #[inline(always)]
    pub(crate) fn ban_ends(&self) -> [Bitboard; 2] {
        self.bans.map(|ban| ban.ends().map_or(Bitboard::EMPTY, |(from, to)| from.bit() | to.bit()))
    }

    /// The Zobrist key of the board, the hands, the side to move, the bans and the ledger.
    #[inline(always)]
    pub(crate) const fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) const fn mover(&self) -> Bitboard {
        self.mover
    }

    #[inline(always)]
    pub(crate) const fn opponent(&self) -> Bitboard {
        self.opponent
    }

    #[inline(always)]
    pub(crate) const fn mover_hand(&self) -> u32 {
        self.mover_hand as u32
    }

    #[inline(always)]
    pub(crate) const fn opponent_hand(&self) -> u32 {
        self.opponent_hand as u32
    }

    /// The mover's men, on the board and in hand together.
    #[inline(always)]
    pub(crate) const fn mover_total(&self) -> u32 {
        self.mover.len() + self.mover_hand()
    }

    /// The opponent's men, on the board and in hand together.
    #[inline(always)]
    pub(crate) const fn opponent_total(&self) -> u32 {
        self.opponent.len() + self.opponent_hand()
    }

    /// The mover's men and the opponent's, on the board and in hand together.
    #[inline(always)]
    pub(crate) const fn totals(&self) -> [u32; 2] {
        [self.mover_total(), self.opponent_total()]
    }

    /// Whether either side has a man in hand.
    #[inline(always)]
    pub(crate) const fn is_placing(&self) -> bool {
        self.mover_hand | self.opponent_hand != 0
    }
}

fn bans_key([first, second]: [Ban; 2]) -> u64 {
    first.key() ^ second.key()
}

/// The bans after `mv`, which leaves the side that moves next with `men`, and the change of key.
#[cold]
fn bans_after(before: [Ban; 2], mv: Move, men: Bitboard, enemies: Bitboard) -> ([Ban; 2], u64) {
    let waiting = if before[1].binds(men, enemies) { before[1] } else { Ban::NONE };
    let after = [waiting, Ban::after(mv)];
    (after, bans_key(before) ^ bans_key(after))
}

impl Rules {
    /// The empty board, with all men in hand and White to move.
    pub fn start(&self) -> Position {
        let ledger = Ledger { customs: Customs::of(self), ..Ledger::NONE };
        Position::new(Color::White, [Bitboard::EMPTY; 2], [self.men(); 2]).with_ledger(ledger)
    }
}
