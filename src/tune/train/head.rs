//! The dense layers in floating point: a tile of samples forwards and backwards.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use rand::{Rng, RngExt};

use crate::cpu::Cpu;
use crate::eval::network::layers::{
    self, ACTIVATION_ONE, CEILING, HIDDEN, OUTPUT_ONE, OUTPUT_WEIGHT_ONE, PRODUCTS, WEIGHT_ONE,
};

/// The samples that go through a head together.
pub const TILE: usize = 32;
const ACTIVATION_CEILING: f32 = CEILING as f32 / ACTIVATION_ONE as f32;

/// A vector for each sample of a tile.
pub type Tile<const N: usize> = [[f32; N]; TILE];

/// Adds the product of two matrices to `sums`. `left` gives its entries by row and column.
#[inline(always)]
fn add_product<const N: usize>(
    cpu: impl Cpu,
    sums: &mut [[f32; N]],
    left: impl Fn(usize, usize) -> f32,
    right: &[[f32; N]],
) {
    // So many sums stay in registers.
    const ROWS: usize = 4;
    const VECTORS: usize = 2;
    let simd = cpu.simd();
    for (block, sums) in sums.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        for first in (0..N / 8).step_by(VECTORS) {
            let mut totals = [[f32x8::splat(simd, 0.0); VECTORS]; ROWS];
            for (k, right) in right.iter().enumerate() {
                for (row, totals) in totals.iter_mut().enumerate() {
                    let factor = f32x8::splat(simd, left(ROWS * block + row, k));
                    for (total, terms) in totals.iter_mut().zip(&right.as_chunks().0[first..]) {
                        *total = factor.mul_add(f32x8::load_array_ref(simd, terms), *total);
                    }
                }
            }
            for (sums, totals) in sums.iter_mut().zip(totals) {
                for (total, sums) in totals.into_iter().zip(&mut sums.as_chunks_mut().0[first..]) {
                    (f32x8::load_array_ref(simd, sums) + total).store_array(sums);
                }
            }
        }
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
struct Layer<const N: usize> {
    /// By input, then by output.
    weights: [[f32; HIDDEN]; N],
    biases: [f32; HIDDEN],
}

// SAFETY: it is floats and nothing else, without padding.
unsafe impl<const N: usize> Pod for Layer<N> {}

impl<const N: usize> Layer<N> {
    fn random(rng: &mut impl Rng) -> Self {
        let reach = (5.5 / N as f32).sqrt();
        Self { weights: from_fn(|_| from_fn(|_| rng.random_range(-reach..reach))), biases: [0.0; HIDDEN] }
    }

    fn transposed(&self) -> [[f32; N]; HIDDEN] {
        from_fn(|output| from_fn(|input| self.weights[input][output]))
    }

    #[inline(always)]
    fn forward(&self, cpu: impl Cpu, inputs: &Tile<N>) -> Tile<HIDDEN> {
        let mut outputs = [self.biases; TILE];
        add_product(cpu, &mut outputs, |sample, input| inputs[sample][input], &self.weights);
        for output in outputs.as_flattened_mut() {
            *output = output.clamp(0.0, ACTIVATION_CEILING);
        }
        outputs
    }

    /// Adds to this gradient, given the slopes of the loss at the outputs. Returns those at the inputs.
    #[inline(always)]
    fn backward(
        &mut self,
        cpu: impl Cpu,
        transposed: &[[f32; N]; HIDDEN],
        (inputs, outputs): (&Tile<N>, &Tile<HIDDEN>),
        slopes: &mut Tile<HIDDEN>,
    ) -> Tile<N> {
        for (slope, &output) in slopes.as_flattened_mut().iter_mut().zip(outputs.as_flattened()) {
            *slope = if (output > 0.0) & (output < ACTIVATION_CEILING) { *slope } else { 0.0 };
        }
        for slopes in &*slopes {
            cpu.add_scaled(&mut self.biases, 1.0, slopes);
        }
        add_product(cpu, &mut self.weights, |input, sample| inputs[sample][input], slopes);
        let mut input_slopes = [[0.0; N]; TILE];
        add_product(cpu, &mut input_slopes, |sample, output| slopes[sample][output], transposed);
        input_slopes
    }

    fn quantise<const QUADS: usize>(&self) -> layers::Dense<QUADS> {
        let weight = |input: usize, output: usize| round(self.weights[input][output], WEIGHT_ONE) as i8;
        layers::Dense {
            weights: from_fn(|quad| from_fn(|output| from_fn(|i| weight(4 * quad + i, output)))),
            biases: self.biases.map(|bias| round(bias, WEIGHT_ONE * ACTIVATION_ONE)),
        }
    }

    fn of<const QUADS: usize>(layer: &layers::Dense<QUADS>) -> Self {
        let weight =
            |input: usize, output: usize| real(layer.weights[input / 4][output][input % 4], WEIGHT_ONE);
        Self {
            weights: from_fn(|input| from_fn(|output| weight(input, output))),
            biases: layer.biases.map(|bias| real(bias, WEIGHT_ONE * ACTIVATION_ONE)),
        }
    }
}

/// A weight as a whole number, on the scale on which `one` stands for 1.
pub fn round(weight: f32, one: i32) -> i32 {
    (weight * one as f32).round() as i32
}

pub fn real(number: impl Into<i32>, one: i32) -> f32 {
    number.into() as f32 / one as f32
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Output {
    weights: [f32; HIDDEN],
    /// Only the first counts; the others keep the heads aligned.
    bias: [f32; 8],
}

impl Output {
    #[inline(always)]
    fn of(&self, cpu: impl Cpu, activations: &[f32; HIDDEN]) -> f32 {
        let (simd, mut sums) = (cpu.simd(), f32x8::splat(cpu.simd(), 0.0));
        for (weights, activations) in self.weights.as_chunks().0.iter().zip(activations.as_chunks().0) {
            sums += f32x8::load_array_ref(simd, weights) * f32x8::load_array_ref(simd, activations);
        }
        self.bias[0] + sums.reduce_sum()
    }

    pub fn quantise(&self) -> layers::Output {
        let weights = self.weights.map(|weight| round(weight, OUTPUT_WEIGHT_ONE) as i16);
        layers::Output { weights, bias: round(self.bias[0], OUTPUT_ONE) }
    }
}

/// One with `N` outputs.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Head<const N: usize> {
    first: Layer<PRODUCTS>,
    second: Layer<HIDDEN>,
    pub outputs: [Output; N],
}

// SAFETY: it is floats and nothing else, and each field fills whole multiples of the alignment.
unsafe impl<const N: usize> Pod for Head<N> {}

/// A head's weights by output, as the way back reads them.
#[repr(align(32))]
pub struct Transposed {
    first: [[f32; PRODUCTS]; HIDDEN],
    second: [[f32; HIDDEN]; HIDDEN],
}

/// A new output: one of the old ones times a factor, plus an offset.
#[derive(Clone, Copy)]
pub struct Scaled {
    pub output: usize,
    pub factor: f32,
    pub offset: f32,
}

impl Head<2> {
    pub fn random(rng: &mut impl Rng) -> Self {
        let (first, second) = (Layer::random(rng), Layer::random(rng));
        let weights: [f32; HIDDEN] = from_fn(|_| rng.random_range(-0.5..0.5));
        let output = |sign: f32| Output { weights: weights.map(|weight| sign * weight), bias: [0.0; 8] };
        Self { first, second, outputs: [1.0, -1.0].map(output) }
    }

    pub fn of(head: &layers::Head) -> Self {
        let output = |output: layers::Output| Output {
            weights: output.weights.map(|weight| real(weight, OUTPUT_WEIGHT_ONE)),
            bias: [real(output.bias, OUTPUT_ONE); 8],
        };
        Self {
            first: Layer::of(&head.first),
            second: Layer::of(&head.second),
            outputs: head.outputs.map(output),
        }
    }

    pub fn with_outputs<const N: usize>(self, scales: [Scaled; N]) -> Head<N> {
        let Self { first, second, outputs } = self;
        let output = |Scaled { output, factor, offset }| Output {
            weights: outputs[output].weights.map(|weight| factor * weight),
            bias: outputs[output].bias.map(|bias| factor * bias + offset),
        };
        Head { first, second, outputs: scales.map(output) }
    }
}

impl<const N: usize> Head<N> {
    pub fn transposed(&self) -> Transposed {
        Transposed { first: self.first.transposed(), second: self.second.transposed() }
    }

    /// Adds a tile to `gradient`, and returns the slopes of the loss at its `products`. `slopes_at`
    /// gives the slopes of a sample's loss at its outputs.
    #[inline(always)]
    pub fn learn(
        &self,
        cpu: impl Cpu,
        transposed: &Transposed,
        products: &Tile<PRODUCTS>,
        gradient: &mut Self,
        mut slopes_at: impl FnMut(usize, [f32; N]) -> [f32; N],
    ) -> Tile<PRODUCTS> {
        let first = self.first.forward(cpu, products);
        let second = self.second.forward(cpu, &first);
        let mut slopes = [[0.0; HIDDEN]; TILE];
        for (sample, (activations, slopes)) in second.iter().zip(&mut slopes).enumerate() {
            let mut outputs = [0.0; N];
            for (value, output) in outputs.iter_mut().zip(&self.outputs) {
                *value = output.of(cpu, activations);
            }
            for ((slope, output), gradient) in
                slopes_at(sample, outputs).into_iter().zip(&self.outputs).zip(&mut gradient.outputs)
            {
                gradient.bias[0] += slope;
                cpu.add_scaled(&mut gradient.weights, slope, activations);
                cpu.add_scaled(slopes, slope, &output.weights);
            }
        }
        let mut slopes = gradient.second.backward(cpu, &transposed.second, (&first, &second), &mut slopes);
        gradient.first.backward(cpu, &transposed.first, (products, &first), &mut slopes)
    }

    /// With the first two outputs.
    pub fn quantise(&self) -> layers::Head {
        layers::Head {
            first: self.first.quantise(),
            second: self.second.quantise(),
            outputs: from_fn(|output| self.outputs[output].quantise()),
        }
    }
}
