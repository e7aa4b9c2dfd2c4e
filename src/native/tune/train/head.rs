//! The dense layers in floating point: one sample forwards and backwards.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use rand::{Rng, RngExt};

use super::samples::Sample;
use crate::cpu::Cpu;
use crate::eval::network::{
    self, ACTIVATION_ONE, CEILING, HIDDEN, OUTPUT_ONE, PRODUCTS, WEIGHT_ONE, WIDTH, WIN_THRESHOLD,
};
use crate::tables::Wdl;

const SUM_CEILING: f32 = CEILING as f32 / WEIGHT_ONE as f32;
const ACTIVATION_CEILING: f32 = CEILING as f32 / ACTIVATION_ONE as f32;
/// How hard the length of a win pulls on the output, beside the result.
const LENGTH_WEIGHT: f32 = 0.04;

type Vector = [f32; HIDDEN];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Head {
    first: [Vector; PRODUCTS],
    first_biases: Vector,
    second: [Vector; HIDDEN],
    second_biases: Vector,
    output: Vector,
    /// Only the first counts; the others keep the heads aligned.
    bias: Vector,
}

/// A head's weights by output, as the way back reads them.
#[repr(align(32))]
pub struct Transposed {
    first: [[f32; PRODUCTS]; HIDDEN],
    second: [Vector; HIDDEN],
}

/// The places of the inputs that are not zero, which are the only ones that matter either way.
#[inline(always)]
fn active<const N: usize>(inputs: &[f32; N]) -> impl Iterator<Item = usize> + use<N> {
    const { assert!(N <= u64::BITS as usize) };
    let mut marks = 0u64;
    for (part, inputs) in inputs.as_chunks::<32>().0.iter().enumerate() {
        let mut bits = 0u32;
        for (i, &input) in inputs.iter().enumerate() {
            bits |= u32::from(input != 0.0) << i;
        }
        marks |= u64::from(bits) << (32 * part);
    }
    std::iter::from_fn(move || {
        let place = (marks != 0).then(|| marks.trailing_zeros() as usize % N)?;
        marks &= marks - 1;
        Some(place)
    })
}

#[inline(always)]
fn forward<const N: usize>(
    cpu: impl Cpu,
    weights: &[Vector; N],
    biases: &Vector,
    inputs: &[f32; N],
) -> Vector {
    let mut sums = *biases;
    for i in active(inputs) {
        cpu.add_scaled(&mut sums, inputs[i], &weights[i]);
    }
    for sum in &mut sums {
        *sum = sum.clamp(0.0, ACTIVATION_CEILING);
    }
    sums
}

/// Adds to a layer's gradient, given the slope of the loss at its outputs. Returns that at its inputs.
#[inline(always)]
fn backward<const N: usize>(
    cpu: impl Cpu,
    transposed: &[[f32; N]; HIDDEN],
    (gradient, bias_gradient): (&mut [Vector; N], &mut Vector),
    (inputs, outputs): (&[f32; N], &Vector),
    mut slopes: Vector,
) -> [f32; N] {
    for (slope, &output) in slopes.iter_mut().zip(outputs) {
        *slope = if (output > 0.0) & (output < ACTIVATION_CEILING) { *slope } else { 0.0 };
    }
    cpu.add_scaled(bias_gradient, 1.0, &slopes);
    for i in active(inputs) {
        cpu.add_scaled(&mut gradient[i], inputs[i], &slopes);
    }
    let mut input_slopes = [0.0; N];
    for output in active(&slopes) {
        cpu.add_scaled(&mut input_slopes, slopes[output], &transposed[output]);
    }
    input_slopes
}

/// The slope of the loss at an output. The output is a place on a line, which two thresholds cut
/// into loss, draw and win; so among draws it tells how near a win is. Quick wins lie further out.
#[inline(always)]
fn slope(output: f32, sample: Sample) -> f32 {
    let (wdl, odds) = (sample.wdl(), (-output.clamp(-16.0, 16.0)).exp());
    let chance = |threshold: f32| 1.0 / (1.0 + odds * threshold.exp());
    let result = chance(WIN_THRESHOLD) - f32::from(wdl == Wdl::Win) + chance(-WIN_THRESHOLD)
        - f32::from(wdl != Wdl::Loss);
    let length = sample.plies().map_or(0.0, |plies| {
        let place = WIN_THRESHOLD + 240.0 / (16.0 + f32::from(plies));
        (output - wdl.sign() as f32 * place).clamp(-4.0, 4.0)
    });
    result + LENGTH_WEIGHT * length
}

impl Head {
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut head = Self::zeroed();
        let layers = [
            (head.first.as_flattened_mut(), 0.3),
            (head.second.as_flattened_mut(), 0.4),
            (&mut head.output[..], 0.5),
        ];
        for (weights, reach) in layers {
            weights.fill_with(|| rng.random_range(-reach..reach));
        }
        head
    }

    pub fn transposed(&self) -> Transposed {
        Transposed {
            first: from_fn(|output| from_fn(|input| self.first[input][output])),
            second: from_fn(|output| from_fn(|input| self.second[input][output])),
        }
    }

    /// Adds one sample to `gradient`, and returns the slope of its loss at the rows' sums.
    #[inline(always)]
    pub fn learn(
        &self,
        cpu: impl Cpu,
        transposed: &Transposed,
        sums: &[f32; WIDTH],
        sample: Sample,
        gradient: &mut Self,
        sum_slopes: &mut [f32; WIDTH],
    ) {
        let clip = |column: usize| sums[column].clamp(0.0, SUM_CEILING);
        let mut products = [0.0; PRODUCTS];
        for (i, product) in products.iter_mut().enumerate() {
            *product = clip(i) * clip(PRODUCTS + i);
        }
        let first = forward(cpu, &self.first, &self.first_biases, &products);
        let second = forward(cpu, &self.second, &self.second_biases, &first);
        let slope = slope(
            self.bias[0] + self.output.iter().zip(second).map(|(weight, input)| weight * input).sum::<f32>(),
            sample,
        );

        gradient.bias[0] += slope;
        cpu.add_scaled(&mut gradient.output, slope, &second);
        let mut slopes = [0.0; HIDDEN];
        cpu.add_scaled(&mut slopes, slope, &self.output);
        let slopes = backward(
            cpu,
            &transposed.second,
            (&mut gradient.second, &mut gradient.second_biases),
            (&first, &second),
            slopes,
        );
        let slopes = backward(
            cpu,
            &transposed.first,
            (&mut gradient.first, &mut gradient.first_biases),
            (&products, &first),
            slopes,
        );
        let slope_of = |column: usize, slope: f32| {
            if (sums[column] > 0.0) & (sums[column] < SUM_CEILING) { slope } else { 0.0 }
        };
        for (i, &slope) in slopes.iter().enumerate() {
            sum_slopes[i] = slope_of(i, slope * clip(PRODUCTS + i));
            sum_slopes[PRODUCTS + i] = slope_of(PRODUCTS + i, slope * clip(i));
        }
    }

    pub fn quantise(&self) -> network::Head {
        let round = |weight: f32, one: i32| (weight * one as f32).round() as i32;
        network::Head {
            first: quantise_layer(&self.first, &self.first_biases),
            second: quantise_layer(&self.second, &self.second_biases),
            output: self.output.map(|weight| round(weight, OUTPUT_ONE)),
            bias: round(self.bias[0], OUTPUT_ONE * ACTIVATION_ONE),
        }
    }
}

pub fn quantise_weight(weight: f32) -> i8 {
    (weight * WEIGHT_ONE as f32).round() as i8
}

fn quantise_layer<const QUADS: usize>(weights: &[Vector], biases: &Vector) -> network::Dense<QUADS> {
    network::Dense {
        weights: from_fn(|quad| {
            from_fn(|output| from_fn(|i| quantise_weight(weights[4 * quad + i][output])))
        }),
        biases: biases.map(|bias| (bias * (WEIGHT_ONE * ACTIVATION_ONE) as f32).round() as i32),
    }
}
