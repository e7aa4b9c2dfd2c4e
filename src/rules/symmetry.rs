//! The rotations, reflections and the turning inside out that map a board onto itself.

use super::ban::Ban;
use super::board::{HUB, clockwise};
use super::{Bitboard, Board, Color, Move, Point, Position};

/// One of a board's symmetries, as [`Board::symmetries`] gives them. It is for that board alone.
///
/// In its place among them, bits 0 and 1 count quarter turns clockwise, bit 2 then mirrors in the diagonal
/// from the top left, and bit 3 swaps the innermost ring with the outermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The most symmetries that a board has.
    pub(crate) const COUNT: usize = 16;

    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Every pattern of one ring under each turn and reflection.
static RING_IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let (symmetry, ring) = (i / 256, i % 256);
        images[symmetry][ring] =
            Board::NINE.transform(Symmetry::new(symmetry), Bitboard(ring as u32)).0 as u8;
        i += 1;
    }
    images
};

impl Board {
    /// All symmetries, the identity first.
    #[inline(always)]
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        (0..if self.has_hub() { 8 } else { Symmetry::COUNT }).map(Symmetry::new)
    }

    /// Where a symmetry takes a point of this board. [`Symmetry`] has an example.
    pub fn point_image(self, symmetry: Symmetry, point: Point) -> Point {
        Point::new(self.transform(symmetry, point.bit()).0.trailing_zeros() as usize)
    }

    /// What a symmetry makes of a move. It is legal in the image of a position that allows `mv`.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let (rules, board) = (Rules::default(), Rules::default().board());
    /// let (mv, mirror) = (rules.parse_move_unchecked("a1-a4xb2")?, board.symmetries().nth(4).unwrap());
    /// assert_eq!(rules.move_text(board.move_image(mirror, mv)), "g7-d7xf6");
    /// # Ok::<(), MoveError>(())
    /// ```
    pub fn move_image(self, symmetry: Symmetry, mv: Move) -> Move {
        let image = |point| self.point_image(symmetry, point);
        if !mv.is_step() {
            return mv.captures().next().map_or(mv, |man| Move::removal(image(man)));
        }
        let step = Move::new(mv.from().map(image), image(mv.to()));
        let step = mv.ban_rule().map_or(step, |rule| step.shuttling(rule));
        mv.captures().enumerate().fold(step, |step, (nth, victim)| step.taking(nth, image(victim)))
    }

    /// What a symmetry makes of a position.
    pub fn position_image(self, symmetry: Symmetry, position: &Position) -> Position {
        self.image_with_side(symmetry, position, position.side())
            .with_counters(position.idle_plies(), position.move_number())
    }

    fn image_with_side(self, symmetry: Symmetry, position: &Position, side: Color) -> Position {
        let image = |point| self.point_image(symmetry, point);
        let turn = |ban: Ban| {
            ban.ends().map_or(Ban::NONE, |(from, to)| Ban::new(image(from), image(to), ban.rule()))
        };
        let men = [position.mover(), position.opponent()].map(|men| self.transform(symmetry, men));
        Position::new(side, men, [position.mover_hand(), position.opponent_hand()])
            .with_bans(position.bans().map(turn))
            .with_ledger(position.ledger().image(|points| self.transform(symmetry, points)))
    }

    /// The symmetry that undoes `symmetry`.
    pub(crate) fn inverse(self, symmetry: Symmetry) -> Symmetry {
        // Only the odd numbers of quarter turns, unmirrored, are not their own inverse.
        if symmetry.0 & 5 == 1 { Symmetry(symmetry.0 ^ 2) } else { symmetry }
    }

    /// The image of `set` under `symmetry`.
    #[inline(always)]
    pub(crate) const fn transform(self, symmetry: Symmetry, set: Bitboard) -> Bitboard {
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

    /// [`Board::transform`] for a symmetry that cannot be foreseen: it does not branch on it.
    #[inline(always)]
    pub(crate) fn look_up_image(self, symmetry: Symmetry, set: Bitboard) -> Bitboard {
        if self.has_hub() {
            return self.transform(symmetry, set);
        }
        let [inner, middle, outer, _] = set.0.to_le_bytes();
        let ring = |bits: u8| u32::from(RING_IMAGES[symmetry.index() % 8][usize::from(bits)]);
        let rings = ring(inner) | ring(middle) << 8 | ring(outer) << 16;
        let swapped = rings.swap_bytes() >> self.points().0.leading_zeros();
        Bitboard(std::hint::select_unpredictable(symmetry.0 & 8 == 0, rings, swapped))
    }

    /// The image of `set` under each symmetry. A board with only eight gives those twice.
    #[inline(always)]
    pub(crate) fn images(self, set: Bitboard) -> [Bitboard; Symmetry::COUNT] {
        let mut images = [set; Symmetry::COUNT];
        // Each of a symmetry's bits is one step, applied to all images made so far.
        for step in [1, 2, 4, 8] {
            let symmetry = Symmetry::new(if self.has_hub() { step % 8 } else { step });
            for i in 0..step {
                images[step + i] = self.transform(symmetry, images[i]);
            }
        }
        images
    }

    /// A number that two positions share when one is an image of the other, with the colours
    /// swapped or not, unless local rules tell them apart. The move counters play no part.
    ///
    /// It is below 2^56 and spells the position out, unless that has a ban or a ledger: then it is a hash.
    #[inline(always)]
    pub fn class(self, position: &Position) -> u64 {
        if position.has_ban() || position.has_customs() {
            return self.hashed_class(position);
        }
        let hands = u64::from(position.mover_hand() << 4 | position.opponent_hand());
        let [mover, opponent] = self.least_image(position);
        hands << 48 | u64::from(mover.0) << 24 | u64::from(opponent.0)
    }

    /// The mover's men and the other side's in the least of a position's images, by the mover's first.
    #[inline(always)]
    pub(crate) fn least_image(self, position: &Position) -> [Bitboard; 2] {
        let (movers, opponents) = (self.images(position.mover()), self.images(position.opponent()));
        let mover = movers.iter().fold(u32::MAX, |least, image| least.min(image.0));
        let mut opponent = u32::MAX;
        for (image, other) in movers.iter().zip(opponents) {
            opponent = opponent.min(if image.0 == mover { other.0 } else { u32::MAX });
        }
        [Bitboard(mover), Bitboard(opponent)]
    }

    #[cold]
    fn hashed_class(self, position: &Position) -> u64 {
        let side = if position.has_customs() { position.side() } else { Color::White };
        let key = |symmetry| self.image_with_side(symmetry, position, side).key();
        self.symmetries().map(key).fold(u64::MAX, u64::min) | 1 << 63
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::{MillReturn, Rules};

    #[test]
    fn a_class_knows_the_ban_and_its_images() {
        let rules = Rules::default().with_mill_return(MillReturn::Forbidden);
        let class = |fen| rules.board().class(&rules.parse_position(fen).unwrap());
        let banned = class("W.W/WWW/.../B....B/BB./.../.B. w 0 0 ban=d6-d7");
        assert_eq!(class(".W./.../.WW/W....W/.../BBB/B.B b 0 0 ban=d2-d1"), banned);
        assert_ne!(class("W.W/WWW/.../B....B/BB./.../.B. w 0 0"), banned);
    }

    #[test]
    fn symmetries_are_distinct_and_keep_lines_and_edges() {
        for board in [Board::THREE, Board::NINE_HOLES, Board::SIX, Board::NINE, Board::TWELVE] {
            let lines = board.lines();
            let mut seen = HashSet::new();
            for symmetry in board.symmetries() {
                let map = |set| board.transform(symmetry, set);
                let points = || board.points().into_iter().map(|point| point.bit());
                assert!(lines.iter().all(|&line| lines.contains(&map(line))));
                assert!(points().all(|point| map(board.neighbours(point)) == board.neighbours(map(point))));
                assert!(points().all(|point| board.transform(board.inverse(symmetry), map(point)) == point));
                assert!(points().all(|point| board.look_up_image(symmetry, point) == map(point)));
                assert!(points().all(|point| board.images(point)[symmetry.index()] == map(point)));
                assert!(seen.insert(points().map(map).collect::<Vec<_>>()));
            }
        }
    }
}
