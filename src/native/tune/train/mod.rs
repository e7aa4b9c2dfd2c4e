//! Training the network on the tables' exact values.

mod head;
mod model;
mod samples;

use std::collections::BTreeSet;

use model::{BATCH, Model};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use samples::{Sample, Walker};

use super::players::job_rng;
use crate::cpu::{Cpu, dispatch};
use crate::eval::Handwritten;
use crate::eval::network::{CENTIMEN, Network, WIN_THRESHOLD};
use crate::params::Params;
use crate::rules::{Rules, Symmetry};
use crate::tables::{Tables, Wdl};

const PEAK_RATE: f32 = 0.006;
const WARM_UP_STEPS: f32 = 200.0;
/// One position in so many is held out, up to a number.
const HELD_OUT_ONE_IN: usize = 20;
const MOST_HELD_OUT: usize = 200_000;

/// Labelled positions, no two of them images of each other, in a random order.
pub struct Corpus(Vec<Sample>);

impl Corpus {
    /// Samples `games` games, leaving out the classes in `excluded`. `None` if a table is missing.
    pub fn gather(
        tables: &Tables,
        games: u64,
        seed: u64,
        excluded: &BTreeSet<u64>,
        tick: impl Fn() + Sync,
    ) -> Option<Self> {
        let evaluator = Handwritten::new(Params::defaults(tables.rules().variant()));
        let walk = |game| {
            let mut walker =
                Walker { tables, evaluator: &evaluator, rng: job_rng(seed, game), samples: Vec::new() };
            walker.walk()?;
            walker.samples.retain(|sample| !excluded.contains(&sample.class()));
            tick();
            Some(walker.samples)
        };
        let mut samples = (0..games).into_par_iter().map(walk).collect::<Option<Vec<_>>>()?.concat();
        samples.par_sort_unstable();
        samples.dedup_by_key(|sample| sample.class());
        samples.shuffle(&mut job_rng(seed, games));
        Some(Self(samples))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

pub struct Trainer {
    rules: Rules,
    model: Model,
    samples: Vec<Sample>,
    held_out: Vec<Sample>,
    seed: u64,
    epochs: usize,
    epoch: usize,
}

impl Trainer {
    pub fn new(rules: Rules, Corpus(mut samples): Corpus, epochs: usize, seed: u64) -> Self {
        let held_out =
            samples.split_off(samples.len() - (samples.len() / HELD_OUT_ONE_IN).clamp(1, MOST_HELD_OUT));
        Self {
            rules,
            model: Model::random(rules, &mut job_rng(seed, u64::MAX)),
            samples,
            held_out,
            seed,
            epochs,
            epoch: 0,
        }
    }

    /// One pass over the samples. The rate falls in a line to nothing at the end of the last.
    pub fn train_epoch(&mut self, advance: impl Fn(u64)) {
        let mut batches: Vec<_> = self.samples.chunks(BATCH).collect();
        batches.shuffle(&mut job_rng(self.seed, self.epoch as u64));
        let steps = (self.epochs * batches.len()) as f32;
        for (step, batch) in (self.epoch * batches.len()..).zip(batches) {
            let rate = PEAK_RATE * (step as f32 / WARM_UP_STEPS).min(1.0 - step as f32 / steps);
            self.model.learn(batch, self.epoch, rate);
            advance(batch.len() as u64);
        }
        self.epoch += 1;
    }

    pub fn network(&self) -> Network {
        self.model.quantise()
    }

    /// The share of held-out positions whose result the network gets wrong, placing and moving.
    pub fn errors(&self) -> [f64; 2] {
        let (network, mut counts) = (self.network(), [(0, 0); 2]);
        for (i, sample) in self.held_out.iter().enumerate() {
            let position = sample.position(&self.rules, Symmetry::new(i % Symmetry::COUNT));
            let value = dispatch!(cpu => cpu.run(#[inline(always)] || network.evaluate(cpu, &position)));
            let is_decided = value.abs() as f32 > WIN_THRESHOLD * CENTIMEN as f32;
            let guess = Wdl::ALL[(1 + value.signum() * i32::from(is_decided)) as usize];
            let (wrong, all) = &mut counts[usize::from(!position.is_placing())];
            (*wrong, *all) = (*wrong + u32::from(guess != sample.wdl()), *all + 1);
        }
        counts.map(|(wrong, all)| f64::from(wrong) / f64::from(all.max(1)))
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;

    /// Positions of random games, labelled by who has more men.
    fn counted_men(rules: &Rules) -> Corpus {
        let (mut rng, mut samples) = (job_rng(1, 0), Vec::new());
        let mut position = rules.start();
        while samples.len() < 2 * BATCH {
            position = position.play(*rules.moves(&position).choose(&mut rng).unwrap());
            if rules.outcome(&position).is_some() || position.move_number() > 25 {
                position = rules.start();
            }
            let wdl = Wdl::ALL[(position.mover_total().cmp(&position.opponent_total()) as i32 + 1) as usize];
            samples.push(Sample::new(rules.board().class(&position), wdl, None));
        }
        samples.shuffle(&mut rng);
        Corpus(samples)
    }

    #[test]
    fn it_learns_to_count_men_and_the_file_reads_back() {
        let (rules, epochs) = (Rules::default(), 60);
        let mut trainer = Trainer::new(rules, counted_men(&rules), epochs, 1);
        assert!(trainer.errors()[1] > 0.4);
        (0..epochs).for_each(|_| trainer.train_epoch(|_| {}));
        assert!(trainer.errors().iter().all(|&share| share < 0.1), "{:?}", trainer.errors());

        let bytes = trainer.network().into_bytes();
        assert!(Network::from_bytes(&bytes).unwrap().into_bytes() == bytes);
    }
}
