//! A cache line of a cube: a yes or no for every set of men on its nine lowest axes.

use std::ops::{BitAnd, BitOr, Not};

/// The axes that lie within a word.
pub(super) const WORD_AXES: usize = 6;
/// For each of them, the bits of the sets that have a man there.
pub(super) const OCCUPIED: [u64; WORD_AXES] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// The words of a block, and the axes that lie within it.
pub(super) const BLOCK: usize = 8;
pub(super) const BLOCK_AXES: usize = WORD_AXES + BLOCK.ilog2() as usize;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block([u64; BLOCK]);

impl Block {
    pub(super) const NONE: Self = Self([0; BLOCK]);

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        Self([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }

    /// The bits of the sets that have a man on `axis`.
    #[inline(always)]
    fn occupied(axis: usize) -> Self {
        match axis.checked_sub(WORD_AXES) {
            None => Self([OCCUPIED[axis]; BLOCK]),
            Some(bit) => Self::from_fn(|i| u64::MAX * (i as u64 >> bit & 1)),
        }
    }

    /// The bits of the sets that have the men of an `index` on the axes within a block.
    #[inline(always)]
    pub(super) fn holding(index: usize) -> Self {
        let axes = (0..BLOCK_AXES).filter(|axis| index >> axis & 1 != 0);
        axes.fold(!Self::NONE, |all, axis| all & Self::occupied(axis))
    }

    /// Gives each set that has a man on `axis` the bit of the set without him, if `ADD`, or else
    /// the other way round. The remaining sets get a no.
    #[inline(always)]
    pub(super) fn shift<const ADD: bool>(self, axis: usize) -> Self {
        let moved = match axis.checked_sub(WORD_AXES) {
            None if ADD => Self::from_fn(|i| self.0[i] << (1 << axis)),
            None => Self::from_fn(|i| self.0[i] >> (1 << axis)),
            Some(bit) => Self::from_fn(|i| self.0[i ^ 1 << bit]),
        };
        moved & if ADD { Self::occupied(axis) } else { !Self::occupied(axis) }
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] & other.0[i])
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] | other.0[i])
    }
}

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|i| !self.0[i])
    }
}
