//! The boards, and their geometry as shifts of a bitboard whose bytes are the rings.

use super::{Bitboard, Point};

/// The middle of each side of each ring.
const MIDPOINTS: u32 = 0xAA_AAAA;
/// The centre of the three men's board.
pub(super) const HUB: u32 = 1 << 8;

const RING_NAMES: [&str; 24] = [
    "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4", //
    "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4", //
    "a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",
];
const GRID_NAMES: [&str; 9] = ["a3", "b3", "c3", "c2", "c1", "b1", "a1", "a2", "b2"];

/// A board: its points, the lines to move along and the lines that make a mill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    points: u32,
    /// The points that a line joins to the same point of the next ring, or to the hub.
    spokes: u32,
}

/// Every point moved one step clockwise round its ring.
#[inline(always)]
pub(super) const fn clockwise(set: u32) -> u32 {
    (set << 1) & 0xFE_FEFE | (set >> 7) & 0x01_0101
}

#[inline(always)]
const fn anticlockwise(set: u32) -> u32 {
    (set >> 1) & 0x7F_7F7F | (set << 7) & 0x80_8080
}

/// Every point of the innermost ring moved to the one opposite.
#[inline(always)]
const fn opposite(set: u32) -> u32 {
    (set as u8).rotate_left(4) as u32
}

impl Board {
    pub(super) const THREE: Self = Self { points: 0x1FF, spokes: 0xFF };
    pub(super) const NINE_HOLES: Self = Self { points: 0x1FF, spokes: 0xAA };
    pub(super) const SIX: Self = Self { points: 0xFFFF, spokes: 0xAAAA };
    pub(crate) const NINE: Self = Self { points: 0xFF_FFFF, spokes: MIDPOINTS };
    pub(super) const TWELVE: Self = Self { points: 0xFF_FFFF, spokes: 0xFF_FFFF };

    /// All points of the board.
    #[inline(always)]
    pub const fn points(self) -> Bitboard {
        Bitboard(self.points)
    }

    /// Whether this is the 3x3 grid: one ring round a centre.
    #[inline(always)]
    pub(crate) const fn has_hub(self) -> bool {
        self.points == Self::THREE.points
    }

    /// Whether lines join the rings' corners too, so that even a slide can close two mills.
    pub(crate) const fn has_diagonals(self) -> bool {
        !self.has_hub() && self.spokes & !MIDPOINTS != 0
    }

    /// For each of the four directions, the points one step that way from a point of `set`.
    /// No two men share a target within a direction, so counting these counts the slides.
    /// (Steps into the hub are the exception: there is one target however many men can take it.)
    #[inline(always)]
    pub(crate) const fn steps(self, set: Bitboard) -> [Bitboard; 4] {
        if !self.has_hub() {
            return self.ring_steps(set);
        }
        let ring = set.0 & !HUB;
        let (inward, outward) = (if ring & self.spokes == 0 { 0 } else { HUB }, (set.0 >> 8) * self.spokes);
        [Bitboard(clockwise(ring)), Bitboard(anticlockwise(ring)), Bitboard(inward), Bitboard(outward)]
    }

    /// [`Board::steps`] on a board with no hub: clockwise, anticlockwise, inward and outward.
    #[inline(always)]
    pub(crate) const fn ring_steps(self, set: Bitboard) -> [Bitboard; 4] {
        let joined = set.0 & self.spokes;
        let (inward, outward) = (joined >> 8, (joined << 8) & self.points);
        [Bitboard(clockwise(set.0)), Bitboard(anticlockwise(set.0)), Bitboard(inward), Bitboard(outward)]
    }

    /// The points next to any point of `set`.
    #[inline(always)]
    pub const fn neighbours(self, set: Bitboard) -> Bitboard {
        let [a, b, c, d] = self.steps(set);
        Bitboard(a.0 | b.0 | c.0 | d.0)
    }

    /// The points, empty or not, on which one more man would stand in a line with two of `men`.
    #[inline(always)]
    pub(crate) const fn closers(self, men: Bitboard) -> Bitboard {
        let [along, across, diagonal] = self.closers_by_line(men);
        Bitboard(along.0 | across.0 | diagonal.0)
    }

    /// [`Board::closers`] apart by line: a point is in as many of the sets as it closes mills.
    /// (The hub counts once.)
    #[inline(always)]
    pub(crate) const fn closers_by_line(self, men: Bitboard) -> [Bitboard; 3] {
        let men = men.0;
        let (ahead, behind) = (anticlockwise(men), clockwise(men));
        let mids = men & MIDPOINTS;
        let forward = (ahead & behind & MIDPOINTS) | anticlockwise(mids & ahead);
        let backward = clockwise(mids & behind);
        let across = if self.has_hub() {
            let facing = opposite(men) & self.spokes;
            ((men >> 8) * facing) | if men & facing == 0 { 0 } else { HUB }
        } else {
            (men << 8 | men >> 16) & (men << 16 | men >> 8) & self.spokes
        };
        [Bitboard(forward), Bitboard(backward), Bitboard(across)]
    }

    /// For each of [`Board::ring_steps`]: the points on which a man that comes that way, and so
    /// from outside the line, closes a mill.
    #[cfg(feature = "native")]
    #[inline(always)]
    pub(crate) fn closing_by_direction(self, men: Bitboard) -> [Bitboard; 4] {
        let [forward, backward, across] = self.closers_by_line(men);
        [across | forward & !Bitboard(MIDPOINTS), across | backward, forward | backward, forward | backward]
    }

    /// Those of `men` that stand in a mill.
    ///
    /// ```
    /// # use merels::rules::*;
    /// let board = Rules::default().board();
    /// let men = ["a1", "a4", "a7", "d6"].iter().filter_map(|name| board.point(name)).collect();
    /// assert_eq!(board.mills(men).len(), 3);
    /// ```
    #[inline(always)]
    pub const fn mills(self, men: Bitboard) -> Bitboard {
        Bitboard(self.closers(men).0 & men.0)
    }

    /// How many mills `men` make, on a board with no hub.
    pub(crate) const fn count_mills(self, men: Bitboard) -> u32 {
        let [along, across] = self.middles_by_line(men.0);
        (along & men.0).count_ones() + (across & men.0).count_ones()
    }

    /// The points, empty or not, in the middle of a line with two of `men` on its ends. The hub is left out.
    pub(crate) const fn middles(self, men: Bitboard) -> Bitboard {
        let [along, across] = self.middles_by_line(men.0);
        Bitboard(along | across)
    }

    const fn middles_by_line(self, men: u32) -> [u32; 2] {
        [clockwise(men) & anticlockwise(men) & MIDPOINTS, men << 8 & men >> 8 & self.spokes]
    }

    /// The lines through a point of a board with no hub, first the one that crosses the rings.
    pub(super) fn lines_through(self, point: Point) -> impl Iterator<Item = Bitboard> {
        let (ring, place) = (point.index() / 8 * 8, point.index() as u32 % 8);
        let side = |corner: u32| u32::from(0b111_u8.rotate_left(corner)) << ring;
        let across = 0x01_0101 << place;
        let lines = [
            Some(across).filter(|_| self.spokes & across == across),
            Some(side(place & !1)),
            place.is_multiple_of(2).then(|| side(place + 6)),
        ];
        lines.into_iter().flatten().map(Bitboard)
    }

    /// Every line of three points that makes a mill.
    pub fn lines(self) -> Vec<Bitboard> {
        let mut lines = Vec::new();
        for first in self.points() {
            for second in self.points().into_iter().filter(|&point| point > first) {
                let pair = first.bit() | second.bit();
                let thirds = self.closers(pair).into_iter().filter(|&point| point > second);
                lines.extend(thirds.map(|third| pair | third.bit()));
            }
        }
        lines
    }

    /// Every pair of adjacent points, once.
    pub(crate) fn edges(self) -> impl Iterator<Item = (Point, Point)> {
        self.points().into_iter().flat_map(move |from| {
            self.neighbours(from.bit()).into_iter().filter(move |&to| to > from).map(move |to| (from, to))
        })
    }

    fn names(self) -> &'static [&'static str] {
        if self.has_hub() { &GRID_NAMES } else { &RING_NAMES }
    }

    /// A point's name, such as `d6`.
    ///
    /// # Panics
    ///
    /// May panic if the point belongs to a larger board.
    pub fn name(self, point: Point) -> &'static str {
        self.names()[point.index()]
    }

    /// The point of this board with that name, in either letter case.
    pub fn point(self, name: &str) -> Option<Point> {
        let (names, &[file, rank]) = (self.names(), name.as_bytes()) else { return None };
        self.points()
            .into_iter()
            .find(|point| names[point.index()].as_bytes() == [file.to_ascii_lowercase(), rank])
    }

    /// A point's file and rank, with `a1` at (0, 0).
    pub(crate) fn coordinates(self, point: Point) -> (u8, u8) {
        let name = self.name(point).as_bytes();
        (name[0] - b'a', name[1] - b'1')
    }

    /// The points as a position lists them: rows from the top, each from the left.
    #[rustfmt::skip]
    pub(crate) fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Point>> {
        let rows: &[&[u8]] = match self.points().len() {
            9 => &[&[0, 1, 2], &[7, 8, 3], &[6, 5, 4]],
            16 => &[&[8, 9, 10], &[0, 1, 2], &[15, 7, 3, 11], &[6, 5, 4], &[14, 13, 12]],
            _ => &[
                &[16, 17, 18], &[8, 9, 10], &[0, 1, 2], &[23, 15, 7, 3, 11, 19],
                &[6, 5, 4], &[14, 13, 12], &[22, 21, 20],
            ],
        };
        rows.iter().map(|row| row.iter().map(|&index| Point::new(index.into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_have_their_lines_and_edges() {
        let boards = [
            (Board::THREE, 8, 16),
            (Board::NINE_HOLES, 6, 12),
            (Board::SIX, 8, 20),
            (Board::NINE, 16, 32),
            (Board::TWELVE, 20, 40),
        ];
        for (board, lines, edges) in boards {
            assert_eq!(board.lines().len(), lines);
            let ends: u32 = board.points().into_iter().map(|p| board.neighbours(p.bit()).len()).sum();
            assert_eq!(ends, 2 * edges);
        }
    }

    #[test]
    fn the_lines_through_a_point_are_those_that_hold_it() {
        for board in [Board::SIX, Board::NINE, Board::TWELVE] {
            for point in board.points() {
                let (mut found, mut lines): (Vec<_>, _) =
                    (board.lines_through(point).collect(), board.lines());
                lines.retain(|line| line.contains(point));
                found.sort();
                lines.sort();
                assert_eq!(found, lines);
            }
            assert_eq!(board.count_mills(board.points()) as usize, board.lines().len());
        }
    }
}
