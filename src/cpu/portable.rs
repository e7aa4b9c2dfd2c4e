//! The instructions that every processor of the target has: SSE2 on x86-64, NEON on 64-bit ARM,
//! simd128 in WebAssembly that is built with it, and else no vectors at all.

pub(crate) use baseline::{BASELINE, Baseline};

use super::instructions::Cpu;

#[cfg(target_feature = "sse2")]
mod baseline {
    pub(crate) type Baseline = fearless_simd::Sse2;
    // SAFETY: the whole program is compiled for SSE2, and no processor has that without FXSR.
    pub(crate) const BASELINE: Baseline = unsafe { Baseline::assume_supported() };
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod baseline {
    pub(crate) type Baseline = fearless_simd::Neon;
    // SAFETY: the whole program is compiled for NEON.
    pub(crate) const BASELINE: Baseline = unsafe { Baseline::assume_supported() };
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod baseline {
    pub(crate) type Baseline = fearless_simd::WasmSimd128;
    pub(crate) const BASELINE: Baseline = Baseline::assume_supported();
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
mod baseline {
    pub(crate) type Baseline = fearless_simd::Fallback;
    pub(crate) const BASELINE: Baseline = Baseline::new();
}

/// Any processor of the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    type Simd = Baseline;
    #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
    type Dot = Self;
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    type Dot = super::dotprod::DotProd;

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn with_dot(self) -> Option<Self::Dot> {
        Self::Dot::detect()
    }

    #[inline(always)]
    fn simd(self) -> Baseline {
        BASELINE
    }

    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.outline(job)
    }

    #[inline(never)]
    fn outline<R>(self, job: impl FnOnce() -> R) -> R {
        job()
    }
}
