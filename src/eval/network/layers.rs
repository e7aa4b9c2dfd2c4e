//! The network's arithmetic, in the widest vectors. A processor with narrower ones takes several.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use crate::cpu::Cpu;

/// The length of a row, and half of that.
pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = 32;

/// What stands for 1: in the rows; in their sums and the dense weights; in a layer's input; in the
/// last weights; and in an output.
pub const ROW_ONE: i32 = 128;
pub const WEIGHT_ONE: i32 = 64;
pub const ACTIVATION_ONE: i32 = 32;
pub const OUTPUT_WEIGHT_ONE: i32 = 256;
pub const OUTPUT_ONE: i32 = ACTIVATION_ONE * OUTPUT_WEIGHT_ONE;
/// Where sums and activations are clipped.
pub const CEILING: i32 = 127;

/// One row of the pattern tables, in two halves. A pair of weights is a word whose low
/// byte has 128 added, so that it borrows nothing from the high one.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Embedding([[i8; PRODUCTS]; 2]);

impl Embedding {
    pub fn new(weights: [i8; WIDTH]) -> Self {
        Self(bytemuck::cast(Self::flip_low_bytes(weights)))
    }

    #[cfg(feature = "cli")]
    pub fn weights(self) -> [i8; WIDTH] {
        Self::flip_low_bytes(bytemuck::cast(self.0))
    }

    fn flip_low_bytes(weights: [i8; WIDTH]) -> [i8; WIDTH] {
        bytemuck::cast(bytemuck::cast::<_, [i16; PRODUCTS]>(weights).map(|pair| pair ^ 0x80))
    }

    /// The sum of the `picked` rows, made coarser by `shift` bits, clipped, and multiplied half by half.
    #[inline(always)]
    pub fn products<S: Simd, const ROWS: usize>(
        simd: S,
        rows: &[Self; ROWS],
        picked: &[[u16; 4]],
        shift: u32,
    ) -> [i32; PRODUCTS / 4] {
        // Small registers hold the sums of only one half at a time.
        let [[left_even, left_odd], [right_even, right_odd]] = if size_of::<S::u8s>() > 16 {
            Self::sums(simd, rows, picked, [0, 1])
        } else {
            [Self::sums(simd, rows, picked, [0])[0], Self::sums(simd, rows, picked, [1])[0]]
        };
        let even = (clip(left_even >> shift) * clip(right_even >> shift) + 64) >> 7;
        let odd = (clip(left_odd >> shift) * clip(right_odd >> shift) + 64) >> 7;
        (even | odd << 8).bitcast::<i32x16<S>>().to_array()
    }

    /// For each of the `halves`, the sums of its even columns and of its odd ones. Widening each byte
    /// would cost more than summing the words and their high bytes, and taking the one from the other.
    #[inline(always)]
    fn sums<S: Simd, const ROWS: usize, const N: usize>(
        simd: S,
        rows: &[Self; ROWS],
        picked: &[[u16; 4]],
        halves: [usize; N],
    ) -> [[i16x32<S>; 2]; N] {
        let mut sums = [[i16x32::splat(simd, 0); 2]; N];
        for &four in picked {
            for row in four {
                // The remainder only spares a check of the bounds.
                let Self(row) = &rows[usize::from(row) % ROWS];
                for ([words, odd], half) in sums.iter_mut().zip(halves) {
                    let row: i16x32<S> = i8x64::load_array_ref(simd, &row[half]).bitcast();
                    (*words, *odd) = (*words + row, *odd + (row >> 8));
                }
            }
        }
        for [words, odd] in &mut sums {
            *words = *words - (*odd << 8) - 128 * picked.as_flattened().len() as i16;
        }
        sums
    }
}

/// A layer from `4 * QUADS` inputs. The weights go by fours of inputs, then by output.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C, align(64))]
pub struct Dense<const QUADS: usize> {
    pub weights: [[[i8; 4]; HIDDEN]; QUADS],
    pub biases: [i32; HIDDEN],
}

impl<const QUADS: usize> Dense<QUADS> {
    /// The clipped outputs, for inputs from 0 to [`CEILING`].
    #[inline(always)]
    pub fn forward<C: Cpu>(&self, cpu: C, inputs: &[i32; QUADS]) -> i16x32<C::Simd> {
        let simd = cpu.simd();
        let mut sums = first_sums(simd, &self.biases);
        for (&quad, weights) in inputs.iter().zip(&self.weights) {
            let quad = i32x16::splat(simd, quad).bitcast();
            for (sums, weights) in sums.iter_mut().zip(weights.as_flattened().as_chunks().0) {
                *sums = cpu.add_dots(*sums, quad, i8x64::load_array_ref(simd, weights));
            }
        }
        activate(sums)
    }
}

/// A layer's sums before any input: the biases, and a half for rounding.
#[inline(always)]
pub(super) fn first_sums<S: Simd>(simd: S, biases: &[i32; HIDDEN]) -> [i32x16<S>; 2] {
    let (halves, _) = biases.as_chunks();
    [
        i32x16::load_array_ref(simd, &halves[0]) + WEIGHT_ONE / 2,
        i32x16::load_array_ref(simd, &halves[1]) + WEIGHT_ONE / 2,
    ]
}

#[inline(always)]
pub(super) fn activate<S: Simd>([low, high]: [i32x16<S>; 2]) -> i16x32<S> {
    let shift = WEIGHT_ONE.ilog2();
    clip((low >> shift).saturating_narrow(high >> shift))
}

#[inline(always)]
fn clip<S: Simd>(sums: i16x32<S>) -> i16x32<S> {
    sums.max(0).min(CEILING as i16)
}

/// Activations as a dense layer takes them: a byte each, four to a word.
#[inline(always)]
pub(super) fn pack<S: Simd>(activations: i16x32<S>) -> [i32; HIDDEN / 4] {
    let (low, high) = activations.split();
    bytemuck::cast(low.saturating_narrow(high).to_array())
}

/// The outputs of the last hidden layer.
pub type Activations = [i16; HIDDEN];

/// The last layer, for one output.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Output {
    pub weights: [i16; HIDDEN],
    pub bias: i32,
}

impl Output {
    /// In a file each weight takes a word, as the bias does.
    pub const BYTES: usize = 4 * (HIDDEN + 1);

    /// `None` if a weight is too great.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (mut words, mut output) =
            (bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)), Self::zeroed());
        for (weight, word) in output.weights.iter_mut().zip(&mut words) {
            *weight = word.try_into().ok()?;
        }
        Some(Self { bias: words.next()?, ..output })
    }

    #[cfg(feature = "cli")]
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        self.weights.map(i32::from).into_iter().chain([self.bias]).flat_map(i32::to_le_bytes)
    }

    /// In units of which [`OUTPUT_ONE`] make 1.
    #[inline(always)]
    pub fn of<S: Simd>(&self, simd: S, activations: &Activations) -> i32 {
        let weights = i16x32::load_array_ref(simd, &self.weights);
        i16x32::load_array_ref(simd, activations)
            .pairwise_dot_product(weights)
            .reduce_sum()
            .wrapping_add(self.bias)
    }
}

/// The layers of one stage of the game.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Head {
    pub first: Dense<{ PRODUCTS / 4 }>,
    pub second: Dense<{ HIDDEN / 4 }>,
    /// For a win and for a loss.
    pub outputs: [Output; 2],
}

impl Head {
    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, products: &[i32; PRODUCTS / 4]) -> Activations {
        self.second.forward(cpu, &pack(self.first.forward(cpu, products))).to_array()
    }
}
