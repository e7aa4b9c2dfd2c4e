//! The processor's fast instructions, chosen at run time.
//!
//! The default x86-64 target has no POPCNT or AVX2, and `cargo install` reads no flags of
//! ours. So hot code is generic over a [`Cpu`] and compiled once for each; all give the same
//! results. Only what is inlined into [`Cpu::run`] gains the instructions, which is why the
//! helpers of hot code are `#[inline(always)]`.
//!
//! Vector code is written once, over `fearless_simd`. A [`Cpu`] adds what that crate lacks.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod instructions;
mod packer;
mod portable;
mod prefetch;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use instructions::Cpu;
pub(crate) use packer::Packer;
pub(crate) use portable::{BASELINE, Baseline, Portable};
pub(crate) use prefetch::prefetch;
#[cfg(feature = "native")]
pub(crate) use {packer::WidePacker, prefetch::prefetch_all};

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] of this machine.
macro_rules! dispatch {
    ($cpu:ident => $body:expr) => {
        'dispatch: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::cpu::Avx2::detect() {
                break 'dispatch ($body);
            }
            let $cpu = $crate::cpu::Portable;
            break 'dispatch ($body);
        }
    };
}
pub(crate) use dispatch;

/// Evaluates `$body` through [`Cpu::outline`].
macro_rules! outlined {
    ($cpu:expr, $body:expr) => {
        $cpu.outline(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use outlined;

#[cfg(test)]
mod tests;
