//! Both sides' bitboards in one vector register, so that one instruction serves both and the
//! general registers stay free.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u64x2};

use crate::cpu::{BASELINE, Baseline};
use crate::rules::Bitboard;

/// The first point of each ring.
const FIRSTS: Bitboard = Bitboard(0x0101_0101);

/// The mover's set and the opponent's, and both again to fill the register. The top byte of a lane
/// belongs to no ring: a shift or a complement may leave bits there, for a mask to remove.
#[derive(Clone, Copy, Debug)]
pub struct Pair(u32x4<Baseline>);

impl Pair {
    #[inline(always)]
    pub fn new(ours: Bitboard, theirs: Bitboard) -> Self {
        Self(u32x4::load_array(BASELINE, [ours.0, theirs.0, ours.0, theirs.0]))
    }

    #[inline(always)]
    pub fn both(set: Bitboard) -> Self {
        Self(u32x4::load_array(BASELINE, [set.0; 4]))
    }

    /// All points for each side whose flag is set.
    #[inline(always)]
    pub fn all_if(ours: bool, theirs: bool) -> Self {
        Self::new(Bitboard(u32::from(ours).wrapping_neg()), Bitboard(u32::from(theirs).wrapping_neg()))
    }

    #[inline(always)]
    pub fn ours(self) -> Bitboard {
        Bitboard(self.0.to_array()[0])
    }

    #[inline(always)]
    pub fn theirs(self) -> Bitboard {
        Bitboard(self.0.to_array()[1])
    }

    /// Each side gets the other's set.
    #[inline(always)]
    pub fn swap(self) -> Self {
        let [ours, theirs, third, fourth] = self.0.to_array();
        Self(u32x4::load_array(BASELINE, [theirs, ours, fourth, third]))
    }

    /// How many more points the mover has than the opponent.
    #[inline(always)]
    pub fn balance(self) -> i32 {
        // One count of bits for both lanes: ours + (32 - theirs).
        let [both, _] = (self.0 ^ u32x4::load_array(BASELINE, [0, u32::MAX, 0, u32::MAX]))
            .bitcast::<u64x2<_>>()
            .to_array();
        both.count_ones() as i32 - 32
    }

    /// 1, 0 or -1: whether the mover has any point, less whether the opponent has.
    #[inline(always)]
    pub fn any_balance(self) -> i32 {
        Self(self.0.simd_eq(0).select(u32x4::splat(BASELINE, 1), u32x4::splat(BASELINE, 0))).swap().balance()
    }

    #[inline(always)]
    pub fn clockwise(self) -> Self {
        let firsts = Self::both(FIRSTS);
        Self(self.0 << 1) & !firsts | Self(self.0 >> 7) & firsts
    }

    #[inline(always)]
    pub fn anticlockwise(self) -> Self {
        let firsts = Self::both(FIRSTS);
        Self((self & !firsts).0 >> 1 | (self & firsts).0 << 7)
    }

    /// Every point moved to the next ring in, whether or not a spoke leads there.
    #[inline(always)]
    pub fn inward(self) -> Self {
        Self(self.0 >> 8)
    }

    #[inline(always)]
    pub fn outward(self) -> Self {
        Self(self.0 << 8)
    }
}

impl PartialEq for Pair {
    fn eq(&self, other: &Self) -> bool {
        (self.ours(), self.theirs()) == (other.ours(), other.theirs())
    }
}

macro_rules! set_operator {
    ($trait:ident $method:ident $op:tt) => {
        impl $trait for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $op other.0)
            }
        }
    };
}

set_operator!(BitAnd bitand &);
set_operator!(BitOr bitor |);
set_operator!(BitXor bitxor ^);

impl Not for Pair {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
