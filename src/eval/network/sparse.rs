//! The dense layers for WebAssembly, which cannot multiply bytes.
//!
//! Unpacking the weights would cost more than multiplying them, so they are kept as 16-bit numbers.
//! Most inputs are zero, and a pair of zeros is skipped.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x16};

use super::layers::{Activations, Dense, HIDDEN, Head, PRODUCTS, activate, first_sums, pack};

#[derive(Debug)]
pub struct SparseHead {
    first: Sparse<{ PRODUCTS / 4 }>,
    second: Sparse<{ HIDDEN / 4 }>,
}

impl SparseHead {
    pub fn new(head: &Head) -> Self {
        Self { first: Sparse::new(&head.first), second: Sparse::new(&head.second) }
    }

    /// The outputs of the second layer.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, products: &[i32; PRODUCTS / 4]) -> Activations {
        self.second.forward(simd, &pack(self.first.forward(simd, products))).to_array()
    }
}

/// A [`Dense`] layer whose weights go by pairs of inputs, then by output.
#[derive(Debug)]
#[repr(C, align(32))]
struct Sparse<const QUADS: usize> {
    weights: [[[[i16; 2]; HIDDEN]; 2]; QUADS],
    biases: [i32; HIDDEN],
}

impl<const QUADS: usize> Sparse<QUADS> {
    fn new(dense: &Dense<QUADS>) -> Self {
        let pairs = |quads: [[i8; 4]; HIDDEN]| {
            [0, 2].map(|first| quads.map(|quad| [quad[first].into(), quad[first + 1].into()]))
        };
        Self { weights: dense.weights.map(pairs), biases: dense.biases }
    }

    /// As [`Dense::forward`].
    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, inputs: &[i32; QUADS]) -> i16x32<S> {
        const { assert!(QUADS.is_multiple_of(8) && 2 * QUADS <= u32::BITS as usize) };
        let pairs: &[i16] = bytemuck::cast_slice(inputs);
        let mut nonzero = 0;
        for (i, pairs) in pairs.as_chunks().0.iter().enumerate() {
            nonzero |= (i16x16::load_array_ref(simd, pairs).simd_gt(0).to_bitmask() as u32) << (16 * i);
        }
        let mut sums = first_sums(simd, &self.biases);
        while nonzero != 0 {
            // The remainder only spares a check of the bounds.
            let index = nonzero.trailing_zeros() as usize % pairs.len();
            nonzero &= nonzero - 1;
            let bytes = i32::from(pairs[index]);
            let pair: i16x32<S> = i32x16::splat(simd, (bytes | bytes << 8) & 0x00FF_00FF).bitcast();
            let weights = self.weights.as_flattened()[index].as_flattened();
            for (sum, weights) in sums.iter_mut().zip(weights.as_chunks().0) {
                *sum += pair.pairwise_dot_product(i16x32::load_array_ref(simd, weights));
            }
        }
        activate(sums)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{BASELINE, Portable};

    #[test]
    fn it_gives_the_outputs_of_the_dense_layer() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for percent_nonzero in 0..=100 {
            let biases = rng.random::<[i16; HIDDEN]>().map(i32::from);
            let dense = Dense::<{ PRODUCTS / 4 }> { weights: rng.random(), biases };
            let input =
                |_| if rng.random_ratio(percent_nonzero, 100) { rng.random_range(1..=127) } else { 0 };
            let inputs = bytemuck::cast::<[i8; PRODUCTS], _>(std::array::from_fn(input));
            let outputs = Sparse::new(&dense).forward(BASELINE, &inputs);
            assert_eq!(pack(outputs), pack(dense.forward(Portable, &inputs)));
        }
    }
}
