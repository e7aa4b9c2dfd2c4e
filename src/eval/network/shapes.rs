//! The network's view of the board: small sets of points, and the pattern of men on each.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::rules::{Bitboard, Board, Position, Symmetry};

/// A shape is five points, each empty, the mover's or the opponent's.
pub const PATTERNS: usize = 243;
/// A cross is one side of a ring and the spoke through its middle.
pub const CROSSES: usize = 12;
/// A corner is two sides of a ring that meet. So each point has one shape with its two lines.
const CORNERS: usize = 12;
/// A diagonal comes with the two points beside its middle. Only one board has these lines.
pub const DIAGONALS: usize = 4;
pub const SHAPES: usize = CROSSES + CORNERS + DIAGONALS;

const POINTS: [u32; SHAPES] = {
    let mut shapes = [0; SHAPES];
    let mut i = 0;
    while i < CROSSES {
        let (ring, turn) = (8 * (i / 4), 2 * (i as u32 % 4));
        shapes[i] = (0b111u8.rotate_left(turn) as u32) << ring | 0x02_0202 << turn;
        shapes[CROSSES + i] = (0b1100_0111u8.rotate_left(turn) as u32) << ring;
        shapes[CROSSES + CORNERS + i % 4] = (0b1000_0010u8.rotate_left(turn) as u32) << 8 | 0x01_0101 << turn;
        i += 1;
    }
    shapes
};

/// A byte for each shape, in whole vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Digits([u8; SHAPES.next_multiple_of(32)]);

/// A pattern is a number in base three with a digit for each point, so it is a sum over the men.
/// For each ring and each set of men on it, this has their part of each shape's sum.
static RING_DIGITS: [[Digits; 256]; 3] = {
    let mut digits = [[Digits([0; _]); 256]; 3];
    let mut i = 0;
    while i < 3 * 256 * SHAPES {
        let (ring, men, shape) = (i / SHAPES / 256, i / SHAPES % 256, i % SHAPES);
        let (points, mut rest) = (POINTS[shape], (men as u32) << (8 * ring) & POINTS[shape]);
        while rest != 0 {
            digits[ring][men].0[shape] += 3u8.pow((points & (rest - 1) & !rest).count_ones());
            rest &= rest - 1;
        }
        i += 1;
    }
    digits
};

/// The pattern of each shape, for the mover's men and the opponent's.
#[inline(always)]
pub fn patterns<S: Simd>(simd: S, men: [Bitboard; 2]) -> u8x32<S> {
    let mut digits = [u8x32::splat(simd, 0); 2];
    for (digits, men) in digits.iter_mut().zip(men) {
        for (ring, men) in RING_DIGITS.iter().zip(men.0.to_le_bytes()) {
            *digits += u8x32::load_array_ref(simd, &ring[usize::from(men)].0);
        }
    }
    digits[0] + digits[1] + digits[1]
}

/// The twelve midpoints of a set, as a number.
#[inline(always)]
fn midpoints(set: Bitboard) -> usize {
    (set.0 >> 1 & 0x555 | set.0 >> 12 & 0xAAA) as usize
}

/// For each set of midpoints, the symmetry that gives its greatest image. The middle ring counts most.
static ORIENTATIONS: LazyLock<[Symmetry; 1 << 12]> = LazyLock::new(|| {
    std::array::from_fn(|number| {
        let images =
            Board::NINE.images(Bitboard((number as u32 & 0x555) << 1 | (number as u32 & 0xAAA) << 12));
        let size = |&symmetry: &Symmetry| (images[symmetry.index()].0 & 0xFF00, images[symmetry.index()].0);
        Board::NINE.symmetries().max_by_key(size).expect("a board has symmetries")
    })
});

/// The men, turned so that the mover's midpoints lie the same way in all images of a position.
/// That leaves the network a sixteenth as much to learn.
#[inline(always)]
pub fn oriented(position: &Position) -> [Bitboard; 2] {
    let symmetry = ORIENTATIONS[midpoints(position.mover())];
    [position.mover(), position.opponent()].map(|men| Board::NINE.look_up_image(symmetry, men))
}
