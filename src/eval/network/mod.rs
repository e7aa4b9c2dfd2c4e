//! The learnt evaluation: pattern tables that feed a small network, in whole numbers.
//!
//! Each of a position's `inputs` picks a row of the tables. The rows' sum, clipped, is multiplied
//! half by half, which lets one pattern depend on another. Two dense layers, of which each stage
//! of the game has its own, turn the products into a score. A move changes so many patterns that
//! summing the rows afresh costs no more than updating them would.

mod file;
pub mod inputs;

pub use file::NetworkError;
use inputs::{HEADS, Inputs, ROWS};

use super::{Evaluator, Handwritten, Survey};
use crate::cpu::{Cpu, LANES};
use crate::params::{Param, Params};
use crate::rules::Position;

/// The length of a row, and half of that.
pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = LANES;

/// What stands for 1 in the rows and the dense weights, in a layer's input, and in the last weights.
pub const WEIGHT_ONE: i32 = 64;
pub const ACTIVATION_ONE: i32 = 32;
pub const OUTPUT_ONE: i32 = 256;
/// Where sums and activations are clipped.
pub const CEILING: i32 = 127;

/// The output above which a win is likelier than not.
pub const WIN_THRESHOLD: f32 = 3.0;
/// The worth of an output of 1, which makes a man about 100.
pub const CENTIMEN: i32 = 25;

/// A layer from `4 * QUADS` inputs. The weights go by fours of inputs, then by output.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Dense<const QUADS: usize> {
    pub weights: [[[i8; 4]; HIDDEN]; QUADS],
    pub biases: [i32; HIDDEN],
}

/// The layers of one stage of the game.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub struct Head {
    pub first: Dense<{ PRODUCTS / 4 }>,
    pub second: Dense<{ HIDDEN / 4 }>,
    pub output: [i32; HIDDEN],
    pub bias: i32,
}

#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(align(64))]
pub struct Row(pub [i8; WIDTH]);

#[derive(Debug)]
pub struct Network {
    /// Whether it has learnt the game with flying.
    pub flying: bool,
    pub rows: Box<[Row; ROWS]>,
    pub heads: Box<[Head; HEADS]>,
}

impl<const QUADS: usize> Dense<QUADS> {
    #[inline(always)]
    fn apply(&self, cpu: impl Cpu, inputs: &[u8]) -> [u8; HIDDEN] {
        let sums = cpu.multiply(inputs.as_chunks().0, &self.weights, &self.biases);
        let mut outputs = [0; HIDDEN];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = ((sum + WEIGHT_ONE / 2) >> WEIGHT_ONE.ilog2()).clamp(0, CEILING) as u8;
        }
        outputs
    }
}

impl Network {
    pub fn zeroed(flying: bool) -> Self {
        Self { flying, rows: bytemuck::zeroed_box(), heads: bytemuck::zeroed_box() }
    }

    /// The worth of an unfinished position to its mover.
    #[inline(always)]
    pub fn judge(&self, cpu: impl Cpu, position: &Position) -> i32 {
        let inputs = Inputs::of(cpu, position);
        let head = &self.heads[inputs.head];
        let hidden = head.second.apply(cpu, &head.first.apply(cpu, &self.products(&inputs)));
        let mut output = head.bias;
        for (&activation, &weight) in hidden.iter().zip(&head.output) {
            output = output.wrapping_add(i32::from(activation).wrapping_mul(weight));
        }
        output / (ACTIVATION_ONE * OUTPUT_ONE / CENTIMEN)
    }

    /// A part of the width at a time, so that the sums stay in registers.
    #[inline(always)]
    fn products(&self, inputs: &Inputs) -> [u8; PRODUCTS] {
        const PART: usize = 64;
        let mut products = [0; PRODUCTS];
        for (part, products) in products.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
            let mut sums = [[0i16; PART]; 2];
            for &row in &inputs.rows {
                let parts = self.rows[usize::from(row)].0.as_chunks::<PART>().0;
                for (half, sums) in sums.iter_mut().enumerate() {
                    for (sum, &weight) in sums.iter_mut().zip(&parts[half * PRODUCTS / PART + part]) {
                        *sum += i16::from(weight);
                    }
                }
            }
            let clip = |sum: i16| sum.clamp(0, CEILING as i16) as u16;
            for (i, product) in products.iter_mut().enumerate() {
                *product = ((clip(sums[0][i]) * clip(sums[1][i]) + 64) >> 7) as u8;
            }
        }
        products
    }
}

/// The network as the search uses it. Far beyond doubt all wins look alike to it, so there the
/// hand-written terms join in and show the way to the end.
#[derive(Clone)]
pub struct Learnt<'a> {
    network: &'a Network,
    handwritten: Handwritten,
    certainty: i32,
}

impl<'a> Learnt<'a> {
    pub fn new(network: &'a Network, params: &Params) -> Self {
        Self {
            network,
            handwritten: Handwritten::new(params.clone()),
            certainty: params[Param::NetworkCertainty],
        }
    }
}

impl Evaluator for Learnt<'_> {
    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, survey: &Survey) -> i32 {
        const RAMP: i32 = 128;
        let value = cpu.run(
            #[inline(always)]
            || self.network.judge(cpu, survey.position),
        );
        let share = (value.abs() - self.certainty).min(RAMP);
        if share <= 0 {
            return value;
        }
        let terms = cpu.run(
            #[inline(always)]
            || self.handwritten.evaluate(cpu, survey),
        );
        value + value.signum() * (value.signum() * terms).max(0) * share / RAMP
    }
}
