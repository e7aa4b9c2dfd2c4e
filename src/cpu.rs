//! Choosing the processor's fast instructions at run time.
//!
//! The default x86-64 target has no POPCNT, PEXT or AVX2, and `cargo install` reads no flags of
//! ours. So hot code is generic over a [`Cpu`] and compiled once for each; all give the same
//! results. Only what is inlined into [`Cpu::run`] gains the instructions, which is why the
//! helpers of hot code are `#[inline(always)]`.

/// The sums that [`Cpu::multiply`] works out at once.
pub(crate) const LANES: usize = 32;

/// Proof that the processor has a set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `job`, compiled for these instructions. Mark the closure `#[inline(always)]`.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;

    /// [`Cpu::run`] as a function of its own, so that a hot loop has all the registers.
    fn outline<R>(self, job: impl FnOnce() -> R) -> R;

    /// The bits of `value` under `mask`, packed at the low end.
    fn extract(self, value: u32, mask: u32) -> u32;

    /// [`Cpu::extract`] for 64 bits.
    fn extract_wide(self, value: u64, mask: u64) -> u64;

    /// The lanes whose bits are set in `chosen`, packed at the low end. The rest mean nothing.
    fn compress(self, lanes: [u32; 8], chosen: u8) -> [u32; 8];

    /// The highest bit of each byte.
    fn top_bits(self, bytes: [u8; 32]) -> u32;

    /// The low bits of `value`, spread out under `mask`.
    fn deposit(self, value: u32, mask: u32) -> u32;

    /// [`Cpu::deposit`] for 64 bits.
    fn deposit_wide(self, value: u64, mask: u64) -> u64;

    /// Adds `scale` times `vector` to `sum`. The length is a multiple of eight.
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
        for (sum, term) in sum.iter_mut().zip(vector) {
            *sum += scale * term;
        }
    }

    /// Adds to each of `sums` its weights times the inputs, which go by fours and are below 128.
    fn multiply(self, inputs: &[[u8; 4]], weights: &[[[i8; 4]; LANES]], sums: &[i32; LANES]) -> [i32; LANES];
}

/// Any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// By a byte: the places of its set bits, lowest first.
static SET_BITS: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (byte, place) = (i / 8, i % 8);
        places[byte][(byte % (1 << place)).count_ones() as usize] = place as u8;
        i += 1;
    }
    places
};

impl Cpu for Portable {
    #[inline(always)]
    fn run<R>(self, job: impl FnOnce() -> R) -> R {
        self.outline(job)
    }

    #[inline(never)]
    fn outline<R>(self, job: impl FnOnce() -> R) -> R {
        job()
    }

    #[inline(always)]
    fn extract(self, value: u32, mask: u32) -> u32 {
        self.extract_wide(value.into(), mask.into()) as u32
    }

    #[inline(always)]
    fn extract_wide(self, value: u64, mask: u64) -> u64 {
        let (mut bits, mut packed) = (value & mask, 0);
        while bits != 0 {
            let below = (bits - 1) & !bits;
            packed |= 1 << (mask & below).count_ones();
            bits &= bits - 1;
        }
        packed
    }

    #[inline(always)]
    fn compress(self, lanes: [u32; 8], chosen: u8) -> [u32; 8] {
        SET_BITS[usize::from(chosen)].map(|place| lanes[usize::from(place % 8)])
    }

    #[inline(always)]
    fn top_bits(self, bytes: [u8; 32]) -> u32 {
        // The product gathers the top bits of eight bytes in the last one.
        let gather =
            |eight| (u64::from_le_bytes(eight) & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081);
        u32::from_le_bytes(bytemuck::cast::<_, [[u8; 8]; 4]>(bytes).map(|eight| (gather(eight) >> 56) as u8))
    }

    #[inline(always)]
    fn deposit(self, value: u32, mask: u32) -> u32 {
        self.deposit_wide(value.into(), mask.into()) as u32
    }

    #[inline(always)]
    fn deposit_wide(self, mut value: u64, mut mask: u64) -> u64 {
        let mut spread = 0;
        while value != 0 && mask != 0 {
            spread |= (mask & mask.wrapping_neg()) * (value & 1);
            mask &= mask.wrapping_sub(1);
            value >>= 1;
        }
        spread
    }

    #[inline(always)]
    fn multiply(self, inputs: &[[u8; 4]], weights: &[[[i8; 4]; LANES]], sums: &[i32; LANES]) -> [i32; LANES] {
        let mut sums = *sums;
        for (inputs, weights) in inputs.iter().zip(weights).filter(|(inputs, _)| **inputs != [0; 4]) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let terms =
                    inputs.iter().zip(weights).map(|(&input, &weight)| i32::from(input) * i32::from(weight));
                *sum = sum.wrapping_add(terms.sum());
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Avx2;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{LANES, SET_BITS};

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
        fn outline<R>(self, job: impl FnOnce() -> R) -> R {
            // Code without the instructions stands between, and cannot take in code that has them.
            super::Portable.outline(|| self.run(job))
        }

        #[inline(always)]
        fn extract(self, value: u32, mask: u32) -> u32 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pext_u32(value, mask) }
        }

        #[inline(always)]
        fn extract_wide(self, value: u64, mask: u64) -> u64 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pext_u64(value, mask) }
        }

        #[inline(always)]
        fn compress(self, lanes: [u32; 8], chosen: u8) -> [u32; 8] {
            let places = i64::from_le_bytes(SET_BITS[usize::from(chosen)]);
            // SAFETY: an `Avx2` exists only once AVX2 has been detected.
            cast(unsafe {
                _mm256_permutevar8x32_epi32(cast(lanes), _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(places)))
            })
        }

        #[inline(always)]
        fn top_bits(self, bytes: [u8; 32]) -> u32 {
            // SAFETY: an `Avx2` exists only once AVX2 has been detected.
            unsafe { _mm256_movemask_epi8(cast(bytes)) as u32 }
        }

        #[inline(always)]
        fn deposit(self, value: u32, mask: u32) -> u32 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pdep_u32(value, mask) }
        }

        #[inline(always)]
        fn deposit_wide(self, value: u64, mask: u64) -> u64 {
            // SAFETY: an `Avx2` exists only once BMI2 has been detected.
            unsafe { _pdep_u64(value, mask) }
        }

        #[inline(always)]
        fn add_scaled<const N: usize>(self, sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
            for (sum, &terms) in sum.as_chunks_mut::<8>().0.iter_mut().zip(vector.as_chunks::<8>().0) {
                // SAFETY: an `Avx2` exists only once AVX2 has been detected.
                *sum = cast(unsafe {
                    _mm256_add_ps(cast(*sum), _mm256_mul_ps(_mm256_set1_ps(scale), cast(terms)))
                });
            }
        }

        #[inline(always)]
        fn multiply(
            self,
            inputs: &[[u8; 4]],
            weights: &[[[i8; 4]; LANES]],
            sums: &[i32; LANES],
        ) -> [i32; LANES] {
            let mut sums: [__m256i; LANES / 8] = cast(*sums);
            for (&inputs, weights) in inputs.iter().zip(weights) {
                for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
                    // SAFETY: an `Avx2` exists only once AVX2 has been detected.
                    unsafe {
                        let pairs = _mm256_maddubs_epi16(
                            _mm256_set1_epi32(i32::from_le_bytes(inputs)),
                            cast(weights),
                        );
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                    }
                }
            }
            cast(sums)
        }
    }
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
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_cpu_gives_the_same_bits() {
        assert_eq!(Portable.extract(0b1010_0110, 0b1111_0100), 0b1_0101);
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..1000 {
            let (value, mask) = rng.random();
            let packed = Portable.extract(value, mask);
            assert_eq!(dispatch!(cpu => cpu.extract(value, mask)), packed);
            assert_eq!(dispatch!(cpu => cpu.deposit(value, mask)), Portable.deposit(value, mask));
            assert_eq!(Portable.deposit(packed, mask), value & mask);
            let (value, mask, bytes) = rng.random();
            assert_eq!(dispatch!(cpu => cpu.extract_wide(value, mask)), Portable.extract_wide(value, mask));
            assert_eq!(dispatch!(cpu => cpu.deposit_wide(value, mask)), Portable.deposit_wide(value, mask));
            assert_eq!(dispatch!(cpu => cpu.top_bits(bytes)), Portable.top_bits(bytes));
            let (lanes, chosen): ([u32; 8], u8) = rng.random();
            let kept: Vec<_> = (0..8).filter(|i| chosen >> i & 1 != 0).map(|i| lanes[i]).collect();
            assert!(Portable.compress(lanes, chosen).starts_with(&kept));
            assert!(dispatch!(cpu => cpu.compress(lanes, chosen)).starts_with(&kept));
        }
    }
}
