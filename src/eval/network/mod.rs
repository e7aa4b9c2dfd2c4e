//! The neural evaluation: pattern tables that feed a small network, in whole numbers.
//!
//! Each of a position's `inputs` picks a row of the tables. The rows' sum, clipped, is multiplied
//! half by half, which lets one pattern depend on another. Two dense layers, of which each stage
//! of the game has its own, turn the products into a score. A move changes so many patterns that
//! summing the rows afresh costs no more than updating them would.

mod file;
pub mod inputs;
mod shapes;
mod sparse;

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, i32x8};
pub use file::NetworkError;
use inputs::{HEADS, Inputs, ROWS};
use sparse::SparseHead;

use super::{Evaluator, Handwritten};
use crate::cpu::Cpu;
use crate::params::{Param, Params};
use crate::patterns::Patterns;
use crate::rules::Rules;

/// The length of a row, and half of that.
pub const WIDTH: usize = 128;
pub const PRODUCTS: usize = WIDTH / 2;
pub const HIDDEN: usize = 32;

/// What stands for 1: in the rows; in their sums and the dense weights; in a layer's input; and in
/// the last weights.
pub const ROW_ONE: i32 = 128;
pub const WEIGHT_ONE: i32 = 64;
pub const ACTIVATION_ONE: i32 = 32;
pub const OUTPUT_ONE: i32 = 256;
/// Where sums and activations are clipped.
pub const CEILING: i32 = 127;

/// The output above which a win is likelier than not.
#[cfg(feature = "cli")]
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
    pub output: Output,
}

/// The outputs of the last hidden layer.
pub type Activations<S> = [i16x16<S>; 2];

/// The last layer, for one output.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Output {
    pub weights: [i32; HIDDEN],
    pub bias: i32,
}

impl Output {
    /// In units of which `ACTIVATION_ONE * OUTPUT_ONE` make 1.
    #[inline(always)]
    pub fn of<S: Simd>(&self, [low, high]: Activations<S>) -> i32 {
        let ((a, b), (c, d), simd) = (low.widen(), high.widen(), low.simd);
        let mut sums = i32x8::splat(simd, 0);
        for (&activations, weights) in [a, b, c, d].iter().zip(self.weights.as_chunks().0) {
            sums += activations * i32x8::load_array_ref(simd, weights);
        }
        sums.reduce_sum().wrapping_add(self.bias)
    }
}

/// One row of the pattern tables.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Embedding(pub [i8; WIDTH]);

#[derive(Debug)]
pub struct Network {
    /// The rules that it has learnt.
    pub rules: Rules,
    /// That of the file that it was read from.
    pub checksum: u32,
    /// Whether it turns a position before it looks.
    orients: bool,
    /// The bits by which the rows are finer than their sums.
    pub row_shift: u32,
    pub rows: Box<[Embedding; ROWS]>,
    pub heads: Box<[Head; HEADS]>,
    /// The same heads for WebAssembly, where no trainer changes them.
    sparse_heads: OnceLock<Vec<SparseHead>>,
}

impl<const QUADS: usize> Dense<QUADS> {
    /// The clipped outputs, for inputs from 0 to [`CEILING`].
    #[inline(always)]
    fn forward<C: Cpu>(&self, cpu: C, inputs: &[i32; QUADS]) -> [i16x16<C::Simd>; 2] {
        let simd = cpu.simd();
        let mut sums = first_sums(simd, &self.biases);
        for (&quad, weights) in inputs.iter().zip(&self.weights) {
            let quad = i32x8::splat(simd, quad).bitcast();
            for (sum, weights) in sums.iter_mut().zip(weights.as_flattened().as_chunks().0) {
                *sum += cpu.dot_quads(quad, i8x32::load_array_ref(simd, weights));
            }
        }
        activate(sums)
    }
}

/// A layer's sums before any input: the biases, and a half for rounding.
#[inline(always)]
fn first_sums<S: Simd>(simd: S, biases: &[i32; HIDDEN]) -> [i32x8<S>; HIDDEN / 8] {
    let mut sums = [i32x8::splat(simd, WEIGHT_ONE / 2); HIDDEN / 8];
    for (sum, biases) in sums.iter_mut().zip(biases.as_chunks().0) {
        *sum += i32x8::load_array_ref(simd, biases);
    }
    sums
}

#[inline(always)]
fn activate<S: Simd>([a, b, c, d]: [i32x8<S>; HIDDEN / 8]) -> [i16x16<S>; 2] {
    let shift = WEIGHT_ONE.ilog2();
    [clip((a >> shift).saturating_narrow(b >> shift)), clip((c >> shift).saturating_narrow(d >> shift))]
}

#[inline(always)]
fn clip<S: Simd>(sums: i16x16<S>) -> i16x16<S> {
    sums.max(0).min(CEILING as i16)
}

/// Activations as a dense layer takes them: a byte each, four to a word.
#[inline(always)]
fn pack<S: Simd>([low, high]: [i16x16<S>; 2]) -> [i32; 8] {
    low.saturating_narrow(high).bitcast::<i32x8<S>>().to_array()
}

impl Network {
    pub fn zeroed(rules: Rules) -> Self {
        let row_shift = (ROW_ONE / WEIGHT_ONE).ilog2();
        Self {
            rules,
            checksum: 0,
            orients: true,
            row_shift,
            rows: bytemuck::zeroed_box(),
            heads: bytemuck::zeroed_box(),
            sparse_heads: OnceLock::new(),
        }
    }

    /// Whether it has learnt this game. The other rule options change too little to matter.
    pub fn suits(&self, rules: &Rules) -> bool {
        self.rules.is_same_game(rules)
    }

    /// The worth of an unfinished position to its mover.
    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, patterns: &Patterns) -> i32 {
        let (head, activations) = self.activations(cpu, patterns);
        self.heads[head].output.of(activations) / (ACTIVATION_ONE * OUTPUT_ONE / CENTIMEN)
    }

    /// The head of an unfinished position, and what its last hidden layer makes of it.
    #[inline(always)]
    pub fn activations<C: Cpu>(&self, cpu: C, patterns: &Patterns) -> (usize, Activations<C::Simd>) {
        let (simd, inputs) = (cpu.simd(), Inputs::of(self.rules.board(), patterns, self.orients));
        let head = &self.heads[usize::from(inputs.head)];
        let products = [pack(self.products(simd, &inputs, 0)), pack(self.products(simd, &inputs, 1))];
        let products = bytemuck::cast(products);
        let second = if cfg!(target_arch = "wasm32") {
            let heads = self.sparse_heads.get_or_init(|| self.heads.iter().map(SparseHead::new).collect());
            heads[usize::from(inputs.head)].forward(simd, &products)
        } else {
            head.second.forward(cpu, &pack(head.first.forward(cpu, &products)))
        };
        (inputs.head.into(), second)
    }

    /// The `part`th 32 of the products: so few that their sums stay in registers.
    #[inline(always)]
    fn products<S: Simd>(&self, simd: S, inputs: &Inputs, part: usize) -> [i16x16<S>; 2] {
        let mut sums = [[i16x16::splat(simd, 0); 2]; 2];
        for &row in inputs.rows() {
            let parts = self.rows[usize::from(row)].0.as_chunks().0;
            for (half, sums) in sums.iter_mut().enumerate() {
                let (low, high) = i8x32::load_array_ref(simd, &parts[half * parts.len() / 2 + part]).widen();
                *sums = [sums[0] + low, sums[1] + high];
            }
        }
        let ([left, right], shift) = (sums, self.row_shift);
        [
            (clip(left[0] >> shift) * clip(right[0] >> shift) + 64) >> 7,
            (clip(left[1] >> shift) * clip(right[1] >> shift) + 64) >> 7,
        ]
    }
}

/// The network as the search uses it. It scores all clear wins alike, so beyond `certainty` the
/// hand-written terms are blended in, and lead the way to the end. A network that is borrowed from
/// another game may leave the placing to them altogether.
#[derive(Clone)]
pub struct NetworkEvaluator<'a> {
    network: &'a Network,
    handwritten: Handwritten,
    certainty: i32,
    most_in_hand: u32,
}

impl<'a> NetworkEvaluator<'a> {
    pub fn new(network: &'a Network, params: &Params) -> Self {
        Self {
            network,
            handwritten: Handwritten::new(params.clone()),
            certainty: params[Param::NetworkCertainty],
            most_in_hand: params[Param::NetworkHands] as u32,
        }
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    const IS_NETWORK: bool = true;

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, patterns: &Patterns) -> i32 {
        const RAMP: i32 = 128;
        let terms = || {
            cpu.run(
                #[inline(always)]
                || self.handwritten.evaluate(cpu, patterns),
            )
        };
        if patterns.position.mover_hand() + patterns.position.opponent_hand() > self.most_in_hand {
            return terms();
        }
        let value = cpu.run(
            #[inline(always)]
            || self.network.evaluate(cpu, patterns),
        );
        let share = (value.abs() - self.certainty).min(RAMP);
        if share <= 0 {
            return value;
        }
        value + value.signum() * (value.signum() * terms()).max(0) * share / RAMP
    }
}

#[cfg(test)]
mod tests;
