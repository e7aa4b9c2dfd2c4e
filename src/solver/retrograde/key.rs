//! A position within its bucket, in the form that is quickest to step and to rank.

use std::ops::BitXor;

use crate::tables::index::{HALF_BITS, Ranker};

const HALF: u32 = (1 << HALF_BITS) - 1;
const GAP: u32 = u16::BITS - HALF_BITS;

/// A row's number above the moving side's men, as bits among the row's free points. The two
/// halves that a [`Ranker`] looks up lie in the two halves of the word, so they need no mask.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Key(u32);

impl Key {
    #[inline(always)]
    pub(super) const fn new(bits: u32) -> Self {
        Self(bits & HALF | (bits & !HALF) << GAP)
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u32 {
        self.0 & HALF | (self.0 >> GAP) & !HALF
    }

    /// Visits this key with a man added on each of `points` in turn.
    #[inline(always)]
    pub(super) fn for_each_with(self, points: Self, mut visit: impl FnMut(Self)) {
        let mut left = points.0;
        while left != 0 {
            visit(Self(self.0 | left & left.wrapping_neg()));
            left &= left - 1;
        }
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// Gives a key's slot in its bucket.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct KeyRanker {
    upper: [u32; 1 << u16::BITS],
    lower: [u16; 1 << u16::BITS],
}

impl KeyRanker {
    /// For so many moving men on so many free points.
    pub(super) fn new(men: u32, width: u32) -> Box<Self> {
        let (Ranker { upper, lower }, mut ranker) = (Ranker::new(men, width), bytemuck::zeroed_box::<Self>());
        ranker.upper[..upper.len()].copy_from_slice(&upper);
        ranker.lower[..lower.len()].copy_from_slice(&lower);
        ranker
    }

    #[inline(always)]
    pub(super) fn slot(&self, key: Key) -> usize {
        (self.upper[(key.0 >> u16::BITS) as usize] + u32::from(self.lower[usize::from(key.0 as u16)]))
            as usize
    }
}
