//! What hot code may ask of a processor, and how any processor can do it.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

/// For each byte, the indices of its set bits, lowest first.
#[cfg(feature = "native")]
pub(super) static SET_BITS: [[u8; 8]; 256] = {
    let mut indices = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (byte, bit) = (i / 8, i % 8);
        indices[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        i += 1;
    }
    indices
};

/// Proof that the processor has a set of instructions. An implementation overrides a method where
/// it has an instruction for it.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Its vector instructions.
    type Simd: Simd;
    type Dot: Cpu;

    fn simd(self) -> Self::Simd;

    /// This processor with one instruction for [`Cpu::add_dots`], if it has one.
    #[inline(always)]
    fn with_dot(self) -> Option<Self::Dot> {
        None
    }

    /// Calls `job`, compiled for these instructions. Mark the closure `#[inline(always)]`.
    fn run<R>(self, job: impl FnOnce() -> R) -> R;

    /// [`Cpu::run`], but never inlined, so that a hot loop has all the registers to itself.
    fn outline<R>(self, job: impl FnOnce() -> R) -> R;

    /// The lanes whose bits are set in `chosen`, packed at the low end. The rest mean nothing.
    #[cfg(feature = "native")]
    #[inline(always)]
    fn compress(self, lanes: [u32; 8], chosen: u8) -> [u32; 8] {
        SET_BITS[usize::from(chosen)].map(|index| lanes[usize::from(index % 8)])
    }

    /// The highest bit of each byte.
    #[cfg(feature = "native")]
    #[inline(always)]
    fn top_bits(self, bytes: [u8; 32]) -> u32 {
        fearless_simd::i8x32::load_array(self.simd(), bytemuck::cast(bytes)).simd_lt(0).to_bitmask() as u32
    }

    /// Adds `scale` times `vector` to `sum`. It rounds the product and then the sum, as every
    /// processor can.
    #[cfg(feature = "cli")]
    #[inline(always)]
    fn add_scaled<const N: usize>(self, sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
        const { assert!(N.is_multiple_of(8)) };
        let simd = self.simd();
        for (sum, terms) in sum.as_chunks_mut().0.iter_mut().zip(vector.as_chunks().0) {
            (fearless_simd::f32x8::load_array_ref(simd, sum)
                + fearless_simd::f32x8::load_array_ref(simd, terms) * scale)
                .store_array(sum);
        }
    }

    /// Adds to each lane the dot product of its four bytes of `inputs` and of `weights`. No input may
    /// be negative.
    #[inline(always)]
    fn add_dots(
        self,
        sums: i32x16<Self::Simd>,
        inputs: i8x64<Self::Simd>,
        weights: i8x64<Self::Simd>,
    ) -> i32x16<Self::Simd> {
        // NEON multiplies bytes. SSE2 and WebAssembly have a dot product of 16-bit lanes instead,
        // which serves once for the low bytes and once for the high ones.
        if cfg!(target_arch = "aarch64") {
            return sums + inputs.pairwise_dot_product(weights).pairwise_widening_add();
        }
        let (inputs, weights): (i16x32<_>, i16x32<_>) = (inputs.bitcast(), weights.bitcast());
        sums + (inputs & 0xFF).pairwise_dot_product(weights << 8 >> 8)
            + (inputs >> 8).pairwise_dot_product(weights >> 8)
    }
}
