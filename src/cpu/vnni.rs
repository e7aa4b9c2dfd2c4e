//! x86-64 with AVX-512 and its dot product of bytes, VNNI: Ice Lake, Zen 4 and later.

use std::arch::x86_64::_mm512_dpbusd_epi32;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, Level, i8x64, i32x16};

use super::instructions::Cpu;
use super::portable::Portable;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vnni(Avx512);

impl Vnni {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        static DETECTED: LazyLock<Option<Vnni>> = LazyLock::new(|| Level::new().as_avx512().map(Vnni));
        *DETECTED
    }
}

impl Cpu for Vnni {
    type Simd = Avx512;
    type Dot = Self;

    #[inline(always)]
    fn simd(self) -> Avx512 {
        self.0
    }

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.0.vectorize(job)
    }

    #[inline(always)]
    fn outline<R>(self, job: impl FnOnce() -> R) -> R {
        Portable.outline(|| self.run(job))
    }

    #[inline(always)]
    fn add_dots(self, sums: i32x16<Avx512>, inputs: i8x64<Avx512>, weights: i8x64<Avx512>) -> i32x16<Avx512> {
        // SAFETY: `self` proves VNNI.
        unsafe { _mm512_dpbusd_epi32(sums.into(), inputs.into(), weights.into()) }.simd_into(self.0)
    }
}
