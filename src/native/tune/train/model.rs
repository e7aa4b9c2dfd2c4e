//! The whole network in floating point, and one step of Adam on a batch.

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::head::{Head, quantise_weight};
use super::samples::Sample;
use crate::cpu::{Cpu, dispatch, prefetch_all};
use crate::eval::network::inputs::{HEADS, Inputs, PICKED, ROWS};
use crate::eval::network::{CEILING, Network, WEIGHT_ONE, WIDTH};
use crate::rules::{Rules, Symmetry};

pub const BATCH: usize = 4096;
/// The samples that share a gradient of the heads. Fixed, so that the sums, and with them the
/// network, are the same on any number of threads.
const SHARD: usize = 1024;
/// The tables are trained in strips of so many columns: one strip fits the second-level cache.
const STRIP: usize = 32;
const LARGEST_WEIGHT: f32 = CEILING as f32 / WEIGHT_ONE as f32;
const DECAY: f32 = 0.01;

/// A strip's part of a row, on cache lines of its own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Cells([f32; STRIP]);

/// Adam's running means of a gradient and of its square.
struct Moments(Vec<f32>, Vec<f32>);

impl Moments {
    fn new(len: usize) -> Self {
        Self(vec![0.0; len], vec![0.0; len])
    }

    /// Takes a step, and clears the gradient.
    #[inline(always)]
    fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        // Keeps the means of an idle weight out of the subnormal numbers, which are slow.
        const TINY: f32 = 1e-12;
        for (((weight, slope), mean), square) in
            weights.iter_mut().zip(gradient).zip(&mut self.0).zip(&mut self.1)
        {
            *mean += 0.1 * (*slope + TINY - *mean);
            *square += 0.005 * (*slope * *slope + 1e-8 - *square);
            *weight = (*weight - rate * (*mean / square.sqrt() + DECAY * *weight))
                .clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *slope = 0.0;
        }
    }
}

struct Strip {
    rows: Vec<Cells>,
    gradient: Vec<Cells>,
    moments: Moments,
    /// Each sample's sum of its rows.
    sums: Vec<Cells>,
}

impl Strip {
    fn random(rng: &mut impl Rng) -> Self {
        // Sums that start a little above zero, so that no product starts dead.
        let rows = (0..ROWS)
            .map(|_| Cells([(); STRIP].map(|()| 0.2 / PICKED as f32 + rng.random_range(-0.1..0.1))))
            .collect();
        Self {
            rows,
            gradient: vec![Cells::zeroed(); ROWS],
            moments: Moments::new(ROWS * STRIP),
            sums: vec![Cells::zeroed(); BATCH],
        }
    }

    #[inline(always)]
    fn sum(&mut self, cpu: impl Cpu, batch: &[Inputs]) {
        for (sums, inputs) in self.sums.iter_mut().zip(batch) {
            let mut total = [0.0; STRIP];
            for &row in &inputs.rows {
                cpu.add_scaled(&mut total, 1.0, &self.rows[usize::from(row)].0);
            }
            sums.0 = total;
        }
    }

    #[inline(always)]
    fn learn(&mut self, cpu: impl Cpu, number: usize, batch: &[Inputs], slopes: &[[f32; WIDTH]], rate: f32) {
        let gradient = &mut self.gradient[..];
        for ((inputs, slopes), ahead) in batch.iter().zip(slopes).zip(slopes.iter().cycle().skip(8)) {
            prefetch_all(&ahead[number * STRIP..][..STRIP]);
            let slopes = slopes.as_chunks().0[number];
            for row in inputs.rows {
                cpu.add_scaled(&mut gradient[usize::from(row)].0, 1.0, &slopes);
            }
        }
        self.moments.step(cast_slice_mut(&mut self.rows), cast_slice_mut(gradient), rate);
    }
}

pub struct Model {
    rules: Rules,
    strips: Vec<Strip>,
    heads: Vec<Head>,
    moments: Moments,
    /// For each shard.
    gradients: Vec<Vec<Head>>,
    slopes: Vec<[f32; WIDTH]>,
}

impl Model {
    pub fn random(rules: Rules, rng: &mut impl Rng) -> Self {
        Self {
            rules,
            strips: (0..WIDTH / STRIP).map(|_| Strip::random(rng)).collect(),
            // Alike at first, so that all stages pull the tables the same way.
            heads: vec![Head::random(rng); HEADS],
            moments: Moments::new(HEADS * size_of::<Head>() / size_of::<f32>()),
            gradients: vec![vec![Head::zeroed(); HEADS]; BATCH / SHARD],
            slopes: vec![[0.0; WIDTH]; BATCH],
        }
    }

    /// Learns from at most [`BATCH`] samples, each turned by a symmetry that `turn` varies.
    pub fn learn(&mut self, samples: &[Sample], turn: usize, rate: f32) {
        let mut batch: Vec<_> = samples
            .par_iter()
            .enumerate()
            .map(|(i, &sample)| (self.inputs(sample, i + turn), sample))
            .collect();
        // A head at a time stays in the cache.
        batch.sort_by_key(|(inputs, _)| inputs.head);
        let (batch, samples): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        dispatch!(cpu => {
            self.strips.par_iter_mut().for_each(|strip| cpu.run(#[inline(always)] || strip.sum(cpu, &batch)));
            self.learn_heads(cpu, &batch, &samples, rate);
            let strips = self.strips.par_iter_mut().enumerate();
            strips.for_each(|(number, strip)| cpu.run(#[inline(always)] || strip.learn(cpu, number, &batch, &self.slopes, rate)));
        });
    }

    fn inputs(&self, sample: Sample, turn: usize) -> Inputs {
        let position = sample.position(&self.rules, Symmetry::new(turn % Symmetry::COUNT));
        Inputs::of(&position)
    }

    fn learn_heads(&mut self, cpu: impl Cpu, batch: &[Inputs], samples: &[Sample], rate: f32) {
        let transposed: Vec<_> = self.heads.iter().map(Head::transposed).collect();
        let shards = self.slopes[..batch.len()].par_chunks_mut(SHARD).zip(&mut self.gradients).enumerate();
        shards.for_each(|(shard, (slopes, gradients))| {
            cpu.run(
                #[inline(always)]
                || {
                    let mut sums = [0.0; WIDTH];
                    for (i, slopes) in (shard * SHARD..).zip(slopes) {
                        for (cells, strip) in sums.as_chunks_mut().0.iter_mut().zip(&self.strips) {
                            *cells = strip.sums[i].0;
                        }
                        let head = batch[i].head;
                        self.heads[head].learn(
                            cpu,
                            &transposed[head],
                            &sums,
                            samples[i],
                            &mut gradients[head],
                            slopes,
                        );
                    }
                },
            )
        });
        let [total, others @ ..] = &mut self.gradients[..] else { return };
        let total: &mut [f32] = cast_slice_mut(total);
        cpu.run(
            #[inline(always)]
            || {
                for other in others {
                    for (sum, slope) in total.iter_mut().zip(cast_slice_mut::<_, f32>(other)) {
                        *sum += std::mem::take(slope);
                    }
                }
                self.moments.step(cast_slice_mut(&mut self.heads), total, rate);
            },
        );
    }

    pub fn quantise(&self) -> Network {
        let mut network = Network::zeroed(self.rules.flying());
        for (number, row) in network.rows.iter_mut().enumerate() {
            let weights = self.strips.iter().flat_map(|strip| strip.rows[number].0);
            row.0.iter_mut().zip(weights).for_each(|(cell, weight)| *cell = quantise_weight(weight));
        }
        network.heads.iter_mut().zip(&self.heads).for_each(|(head, learnt)| *head = learnt.quantise());
        network
    }
}
