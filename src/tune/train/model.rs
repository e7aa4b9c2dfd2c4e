//! The whole network in floating point, and one step of Adam on a batch.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::head::{Head, Scaled, TILE, real, round};
use crate::cpu::{Cpu, dispatch, outlined};
use crate::eval::network::Network;
use crate::eval::network::inputs::{self, HEADS, Inputs, PICKED};
use crate::eval::network::layers::{CEILING, Embedding, Output, PRODUCTS, ROW_ONE, WEIGHT_ONE, WIDTH};
use crate::rules::Rules;

/// The rows are trained in strips of so many columns: one strip fits the second-level cache.
const STRIP: usize = 16;
const STRIPS: usize = WIDTH / STRIP;
const SUM_CEILING: f32 = CEILING as f32 / WEIGHT_ONE as f32;
/// How hard each step pulls a weight towards zero.
const DECAY: f32 = 0.05;

/// What a position teaches a network with `N` outputs.
pub trait Lesson<const N: usize>: Send + Sync {
    /// The slopes of the loss at these outputs.
    fn judge(&mut self, outputs: [f32; N]) -> [f32; N];
}

/// A position as one step sees it.
#[derive(Clone, Copy)]
pub struct Example<L> {
    pub inputs: Inputs,
    pub lesson: L,
    /// The positions that it stands for.
    pub weight: f32,
}

/// A strip's part of a row, on a cache line of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Cells([f32; STRIP]);

/// Weights, with their gradient and Adam's running means of that and of its square.
struct Trained<T> {
    weights: Vec<T>,
    gradient: Vec<T>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The greatest weight that a byte of the network holds.
    largest: f32,
}

impl<T: Pod> Trained<T> {
    fn new(weights: Vec<T>, one: i32) -> Self {
        let (gradient, zeros) = (vec![T::zeroed(); weights.len()], vec![0.0; size_of_val(&weights[..]) / 4]);
        Self { weights, gradient, means: zeros.clone(), squares: zeros, largest: real(CEILING, one) }
    }

    /// Takes a step, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, rate: f32) {
        // Keeps what belongs to an idle weight out of the subnormal numbers, which are slow.
        const TINY: f32 = 1e-12;
        let weights = cast_slice_mut::<T, f32>(&mut self.weights).iter_mut();
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in
            weights.zip(cast_slice_mut::<T, f32>(&mut self.gradient)).zip(moments)
        {
            *mean += 0.1 * (*slope + TINY - *mean);
            *square += 0.005 * (*slope * *slope + 1e-8 - *square);
            *weight = (*weight - rate * (*mean / square.sqrt() + DECAY * *weight))
                .max(-self.largest)
                .min(self.largest);
            *slope = 0.0;
        }
    }
}

struct Strip {
    rows: Trained<Cells>,
    /// Each example's sum of its rows, and on the way back the slopes of its loss at that sum.
    sums: Vec<Cells>,
}

impl Strip {
    #[inline(always)]
    fn sum<L>(&mut self, cpu: impl Cpu, batch: &[Example<L>]) {
        let rows = &self.rows.weights[..];
        self.sums.resize(batch.len(), Cells::zeroed());
        for (sums, example) in self.sums.iter_mut().zip(batch) {
            // Two totals, so that an addition need not wait for the one before.
            let mut totals = [[0.0; STRIP]; 2];
            for &[first, second] in example.inputs.rows().as_chunks().0 {
                cpu.add_scaled(&mut totals[0], 1.0, &rows[usize::from(first)].0);
                cpu.add_scaled(&mut totals[1], 1.0, &rows[usize::from(second)].0);
            }
            sums.0 = totals[0];
            cpu.add_scaled(&mut sums.0, 1.0, &totals[1]);
        }
    }

    #[inline(always)]
    fn learn<L>(&mut self, cpu: impl Cpu, batch: &[Example<L>], rate: f32) {
        let gradient = &mut self.rows.gradient[..];
        for (example, &Cells(slopes)) in batch.iter().zip(&self.sums) {
            for &row in example.inputs.rows() {
                cpu.add_scaled(&mut gradient[usize::from(row)].0, 1.0, &slopes);
            }
        }
        self.rows.step(rate);
    }
}

/// The examples of one head, and their part of each strip's sums.
struct Stage<'a, L> {
    examples: &'a mut [Example<L>],
    sums: [&'a mut [Cells]; STRIPS],
}

impl<L> Stage<'_, L> {
    /// Trains the head, and turns the sums into slopes.
    #[inline(always)]
    fn learn<const N: usize>(mut self, cpu: impl Cpu, head: &mut Trained<Head<N>>, rate: f32)
    where
        L: Lesson<N>,
    {
        let clip = |sum: f32| sum.clamp(0.0, SUM_CEILING);
        let unless_clipped = |sum: f32, slope| if (sum > 0.0) & (sum < SUM_CEILING) { slope } else { 0.0 };
        let (transposed, (lefts, rights)) =
            (head.weights[0].transposed(), self.sums.split_at_mut(STRIPS / 2));
        let mut products = [[0.0; PRODUCTS]; TILE];
        for (tile, examples) in self.examples.chunks_mut(TILE).enumerate() {
            let places = tile * TILE..tile * TILE + examples.len();
            for (strip, (left, right)) in lefts.iter().zip(&*rights).enumerate() {
                for (products, i) in products.iter_mut().zip(places.clone()) {
                    let (Cells(left), Cells(right)) = (left[i], right[i]);
                    for (column, product) in products.as_chunks_mut::<STRIP>().0[strip].iter_mut().enumerate()
                    {
                        *product = clip(left[column]) * clip(right[column]);
                    }
                }
            }
            let slopes_at = |i: usize, outputs| match examples.get_mut(i) {
                Some(Example { lesson, weight, .. }) => lesson.judge(outputs).map(|slope| *weight * slope),
                None => [0.0; N],
            };
            let slopes = head.weights[0].learn(cpu, &transposed, &products, &mut head.gradient[0], slopes_at);
            for (strip, (left, right)) in lefts.iter_mut().zip(&mut *rights).enumerate() {
                for (slopes, i) in slopes.iter().zip(places.clone()) {
                    let (Cells(left), Cells(right)) = (&mut left[i], &mut right[i]);
                    for (column, slope) in slopes.as_chunks::<STRIP>().0[strip].into_iter().enumerate() {
                        let (a, b) = (left[column], right[column]);
                        left[column] = unless_clipped(a, slope * clip(b));
                        right[column] = unless_clipped(b, slope * clip(a));
                    }
                }
            }
        }
        head.step(rate);
    }
}

/// One with `N` outputs.
pub struct Model<const N: usize> {
    rules: Rules,
    strips: [Strip; STRIPS],
    heads: [Trained<Head<N>>; HEADS],
}

impl Model<2> {
    pub fn random(rules: Rules, rng: &mut impl Rng) -> Self {
        // The heads are alike at first, so that all stages pull the rows the same way. The sums
        // start a little above zero, so that no product starts dead.
        let head = Head::random(rng);
        Self::new(rules, |_, _| 0.2 / PICKED as f32 + rng.random_range(-0.05..0.05), |_| head)
    }

    /// A copy of a network, which may be of another game.
    pub fn of(rules: Rules, network: &Network) -> Self {
        let cell = |row: usize, column: usize| {
            real(network.rows[row].weights()[column], WEIGHT_ONE << network.row_shift)
        };
        Self::new(rules, cell, |head| Head::of(&network.heads[head]))
    }

    fn new(rules: Rules, mut cell: impl FnMut(usize, usize) -> f32, head: impl Fn(usize) -> Head<2>) -> Self {
        let strip = |strip| {
            let row = |row| Cells(from_fn(|column| cell(row, strip * STRIP + column)));
            let rows = (0..inputs::rows_in_use(rules.board())).map(row).collect();
            Strip { rows: Trained::new(rows, ROW_ONE), sums: Vec::new() }
        };
        Self {
            rules,
            strips: from_fn(strip),
            heads: from_fn(|number| Trained::new(vec![head(number)], WEIGHT_ONE)),
        }
    }

    pub fn with_outputs<const N: usize>(self, scales: [Scaled; N]) -> Model<N> {
        let head =
            |head: Trained<Head<2>>| Trained::new(vec![head.weights[0].with_outputs(scales)], WEIGHT_ONE);
        Model { rules: self.rules, strips: self.strips, heads: self.heads.map(head) }
    }
}

impl<const N: usize> Model<N> {
    /// Learns from examples that are sorted by head. A strip or a head is one thread's work, so the
    /// result is the same on any number of threads.
    pub fn learn(&mut self, batch: &mut [Example<impl Lesson<N>>], rate: f32) {
        dispatch!(cpu => {
            self.strips.par_iter_mut().for_each(|strip| outlined!(cpu, strip.sum(cpu, batch)));
            let stages = stages(batch, &mut self.strips).into_par_iter().zip(&mut self.heads);
            stages.for_each(|(stage, head)| outlined!(cpu, stage.learn(cpu, head, rate)));
            self.strips.par_iter_mut().for_each(|strip| outlined!(cpu, strip.learn(cpu, batch, rate)));
        });
    }

    pub fn quantise(&self) -> Network {
        let mut network = Network::zeroed(self.rules);
        for (number, row) in network.rows[..inputs::rows_in_use(self.rules.board())].iter_mut().enumerate() {
            let cells = self.strips.each_ref().map(|strip| strip.rows.weights[number].0);
            *row = Embedding::new(from_fn(|column| round(cells.as_flattened()[column], ROW_ONE) as i8));
        }
        *network.heads = self.heads.each_ref().map(|head| head.weights[0].quantise());
        network
    }

    /// All outputs of each head, of which the network has the first two.
    pub fn outputs(&self) -> [[Output; N]; HEADS] {
        self.heads.each_ref().map(|head| head.weights[0].outputs.map(|output| output.quantise()))
    }
}

fn stages<'a, L>(mut batch: &'a mut [Example<L>], strips: &'a mut [Strip; STRIPS]) -> [Stage<'a, L>; HEADS] {
    let mut sums = strips.each_mut().map(|strip| &mut strip.sums[..]);
    from_fn(|head| {
        let len = batch.partition_point(|example| usize::from(example.inputs.head) <= head);
        let examples = batch.split_off_mut(..len).expect("the point is within the batch");
        Stage {
            examples,
            sums: sums.each_mut().map(|sums| sums.split_off_mut(..len).expect("each has a sum")),
        }
    })
}
