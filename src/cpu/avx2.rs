//! x86-64 with POPCNT, BMI and AVX2: most processors since 2013.

use std::arch::x86_64::*;
use std::sync::LazyLock;

#[cfg(feature = "native")]
use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x32, i8x64, i16x16, i32x8, i32x16};

use super::instructions::Cpu;
#[cfg(feature = "native")]
use super::instructions::SET_BITS;
use super::portable::Portable;
use super::vnni::Vnni;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(fearless_simd::Avx2);

impl Avx2 {
    /// `None` on an older processor, or if `MERELS_PORTABLE` is set.
    pub(crate) fn detect() -> Option<Self> {
        static DETECTED: LazyLock<Option<Avx2>> =
            LazyLock::new(|| Level::new().as_avx2().filter(|_| !super::is_held_back()).map(Avx2));
        *DETECTED
    }

    #[inline(always)]
    fn dots(
        self,
        inputs: i8x32<fearless_simd::Avx2>,
        weights: i8x32<fearless_simd::Avx2>,
    ) -> i32x8<fearless_simd::Avx2> {
        // SAFETY: `self` proves AVX2.
        let pairs = unsafe { _mm256_maddubs_epi16(inputs.into(), weights.into()) };
        // The instruction saturates, but two products of inputs below 128 always fit.
        i16x16::simd_from(self.0, pairs).pairwise_widening_add()
    }
}

impl Cpu for Avx2 {
    type Simd = fearless_simd::Avx2;
    type Dot = Vnni;

    #[inline(always)]
    fn with_dot(self) -> Option<Vnni> {
        Vnni::detect()
    }

    #[inline(always)]
    fn simd(self) -> Self::Simd {
        self.0
    }

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.0.vectorize(job)
    }

    #[inline(always)]
    fn outline<R>(self, job: impl FnOnce() -> R) -> R {
        // `run` may be inlined into a caller that has AVX2 too. It cannot be inlined into one
        // without, so the call goes through such a function.
        Portable.outline(|| self.run(job))
    }

    #[cfg(feature = "native")]
    #[inline(always)]
    fn compress(self, lanes: [u32; 8], chosen: u8) -> [u32; 8] {
        let indices = i64::from_le_bytes(SET_BITS[usize::from(chosen)]);
        // SAFETY: `self` proves AVX2.
        cast(unsafe {
            _mm256_permutevar8x32_epi32(cast(lanes), _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(indices)))
        })
    }

    #[inline(always)]
    fn add_dots(
        self,
        sums: i32x16<Self::Simd>,
        inputs: i8x64<Self::Simd>,
        weights: i8x64<Self::Simd>,
    ) -> i32x16<Self::Simd> {
        let (inputs, weights) = (inputs.split(), weights.split());
        sums + self.dots(inputs.0, weights.0).combine(self.dots(inputs.1, weights.1))
    }
}
