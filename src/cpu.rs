//! Choosing the processor's fast instructions at run time.
//!
//! The default x86-64 target has no POPCNT, PEXT or AVX2, and `cargo install` reads no flags of
//! ours. So hot code is generic over a [`Cpu`] and compiled once for each; all give the same
//! results. Only what is inlined into [`Cpu::run`] gains the instructions, which is why the
//! helpers of hot code are `#[inline(always)]`.

/// Proof that the processor has a set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `job`, compiled for these instructions. Mark the closure `#[inline(always)]`.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;

    /// The bits of `value` under `mask`, packed at the low end.
    fn extract(self, value: u32, mask: u32) -> u32;

    /// The low bits of `value`, spread out under `mask`.
    fn deposit(self, value: u32, mask: u32) -> u32;
}

/// Any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn call<R>(job: impl FnOnce() -> R) -> R {
            job()
        }
        call(job)
    }

    #[inline(always)]
    fn extract(self, value: u32, mask: u32) -> u32 {
        let (mut bits, mut packed) = (value & mask, 0);
        while bits != 0 {
            let below = (bits - 1) & !bits;
            packed |= 1 << (mask & below).count_ones();
            bits &= bits - 1;
        }
        packed
    }

    #[inline(always)]
    fn deposit(self, mut value: u32, mut mask: u32) -> u32 {
        let mut spread = 0;
        while value != 0 {
            spread |= (mask & mask.wrapping_neg()) * (value & 1);
            mask &= mask.wrapping_sub(1);
            value >>= 1;
        }
        spread
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_pdep_u32, _pext_u32};

    /// An x86-64 processor with POPCNT, BMI and AVX2: most since 2013.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        /// `None` on an older processor, or if `MERELS_PORTABLE` is set.
        pub(crate) fn detect() -> Option<Self> {
            static DETECTED: once_cell::sync::Lazy<bool> = once_cell::sync::Lazy::new(|| {
                is_x86_feature_detected!("popcnt")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("avx2")
                    && std::env::var_os("MERELS_PORTABLE").is_none()
            });
            DETECTED.then_some(Self(()))
        }
    }

    impl super::Cpu for Avx2 {
        #[inline(always)]
        fn run<R>(self, job: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
            fn call<R>(job: impl FnOnce() -> R) -> R {
                job()
            }
            // SAFETY: an `Avx2` exists only once these features have been detected.
            unsafe { call(job) }
        }

        #[inline(always)]
        fn extract(self, value: u32, mask: u32) -> u32 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pext_u32(value, mask) }
        }

        #[inline(always)]
        fn deposit(self, value: u32, mask: u32) -> u32 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pdep_u32(value, mask) }
        }
    }
}

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] of this machine.
macro_rules! dispatch {
    ($cpu:ident => $body:expr) => {
        'dispatch: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = $crate::cpu::Avx2::detect() {
                break 'dispatch $body;
            }
            let $cpu = $crate::cpu::Portable;
            break 'dispatch $body;
        }
    };
}
pub(crate) use dispatch;

/// Asks for `target` to be brought into the cache. Only a hint, so it may point anywhere.
#[inline(always)]
pub(crate) fn prefetch<T>(target: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(target.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = target;
}

/// [`prefetch`] for every cache line of `items`.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    const CACHE_LINE: usize = 64;
    for line in items.chunks(CACHE_LINE / size_of::<T>()) {
        prefetch(line.as_ptr());
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_cpu_gives_the_same_bits() {
        assert_eq!(Portable.extract(0b1010_0110, 0b1111_0100), 0b1_0101);
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..1000 {
            let (value, mask) = rng.random();
            let packed = Portable.extract(value, mask);
            assert_eq!(dispatch!(cpu => cpu.extract(value, mask)), packed);
            assert_eq!(dispatch!(cpu => cpu.deposit(value, mask)), Portable.deposit(value, mask));
            assert_eq!(Portable.deposit(packed, mask), value & mask);
        }
    }
}
