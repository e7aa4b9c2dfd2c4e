//! 64-bit ARM with the dot product of bytes: Apple's processors, and most others since 2018.

use std::arch::aarch64::{int8x16_t, int32x4_t};
use std::arch::{asm, is_aarch64_feature_detected};

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i32x16};

use super::instructions::Cpu;
use super::portable::{BASELINE, Baseline, Portable};

#[derive(Clone, Copy, Debug)]
pub(crate) struct DotProd(());

impl DotProd {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        (is_aarch64_feature_detected!("dotprod") && !super::is_held_back()).then_some(Self(()))
    }
}

#[target_feature(enable = "dotprod")]
fn with_dotprod<R>(job: impl FnOnce() -> R) -> R {
    job()
}

/// Stable Rust has no intrinsic for this instruction.
#[inline]
#[target_feature(enable = "dotprod")]
fn sdot(mut sums: int32x4_t, inputs: int8x16_t, weights: int8x16_t) -> int32x4_t {
    // SAFETY: it only computes, in the registers that are named.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.16b",
            inout(vreg) sums,
            in(vreg) inputs,
            in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

impl Cpu for DotProd {
    type Simd = Baseline;
    type Dot = Self;

    #[inline(always)]
    fn simd(self) -> Baseline {
        BASELINE
    }

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves the feature.
        unsafe { with_dotprod(job) }
    }

    #[inline(always)]
    fn outline<R>(self, job: impl FnOnce() -> R) -> R {
        Portable.outline(|| self.run(job))
    }

    #[inline(always)]
    fn add_dots(
        self,
        sums: i32x16<Baseline>,
        inputs: i8x64<Baseline>,
        weights: i8x64<Baseline>,
    ) -> i32x16<Baseline> {
        let mut sums: [int32x4_t; 4] = cast(sums.to_array());
        let (inputs, weights): ([int8x16_t; 4], [int8x16_t; 4]) =
            (cast(inputs.to_array()), cast(weights.to_array()));
        for (sums, (inputs, weights)) in sums.iter_mut().zip(inputs.into_iter().zip(weights)) {
            // SAFETY: `self` proves the feature.
            *sums = unsafe { sdot(*sums, inputs, weights) };
        }
        i32x16::load_array(BASELINE, cast(sums))
    }
}
