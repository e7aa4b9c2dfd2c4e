//! The processor's fast instructions, chosen at run time.
//!
//! The default x86-64 target has no POPCNT or AVX2, and `cargo install` reads no flags of
//! ours. So hot code is generic over a [`Cpu`] and compiled once for each; all give the same
//! results. Only what is inlined into [`Cpu::run`] gains the instructions, which is why the
//! helpers of hot code are `#[inline(always)]`.
//!
//! Vector code is written once, over `fearless_simd`. A [`Cpu`] adds what that crate lacks.
//! The dot products of AVX-512 and of newer ARM processors help the network alone, so only that is
//! compiled for them: see [`Cpu::with_dot`].

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod dotprod;
mod instructions;
mod packer;
mod portable;
mod prefetch;
#[cfg(target_arch = "x86_64")]
mod vnni;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use instructions::Cpu;
pub(crate) use packer::Packer;
pub(crate) use portable::{BASELINE, Baseline, Portable};
pub(crate) use prefetch::prefetch;
#[cfg(feature = "native")]
pub(crate) use {packer::WidePacker, prefetch::prefetch_all};

/// Whether `MERELS_PORTABLE` asks for nothing but the instructions that every processor has.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
fn is_held_back() -> bool {
    static IS_SET: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        cfg!(feature = "native") && std::env::var_os("MERELS_PORTABLE").is_some()
    });
    *IS_SET
}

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
