//! The random numbers that make up a position's key.

use super::{Color, Point};

/// Indexed like a move's fields: by a point's number plus one, with a zero key for any other value.
static MEN: [[u64; 32]; 2] = [keys(1), keys(2)];
static HANDS: [[u64; 32]; 2] = [keys(3), keys(4)];
pub(super) const BLACK_TO_MOVE: u64 = keys(5)[1];
/// For the point that a banned move starts from, and the one that it ends on.
static BANS: [[u64; 32]; 2] = [keys(6), keys(7)];

/// SplitMix64, so that keys, and with them node counts, are the same in every build. Zero stays zero.
pub(super) const fn scramble(number: u64) -> u64 {
    let mut z = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

const fn keys(seed: u64) -> [u64; 32] {
    let mut keys = [0; 32];
    let mut i = 1;
    while i <= Point::COUNT {
        keys[i] = scramble(seed * 32 + i as u64);
        i += 1;
    }
    keys
}

#[inline(always)]
pub(super) fn man(color: Color, field: usize) -> u64 {
    MEN[color as usize][field]
}

/// The man on `from` shows whose ban it is.
pub(super) fn ban(from: Point, to: Point) -> u64 {
    BANS[0][from.index() + 1].wrapping_mul(BANS[1][to.index() + 1] | 1)
}

#[inline(always)]
pub(super) fn hand(color: Color, men: u32) -> u64 {
    HANDS[color as usize][men as usize % 32]
}
