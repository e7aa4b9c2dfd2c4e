//! Training the network on the tables' exact values.
//!
//! In each of the first epochs the network, as it stands, plays games that add to the corpus. Each
//! epoch then goes through the corpus, and skips most of what the network got right last time.

mod corpus;
mod harvest;
mod head;
mod model;
mod plan;
mod sample;

use std::ops::Range;

use corpus::Corpus;
use harvest::Harvester;
pub use head::Scaled;
pub use model::{Example, Lesson, Model};
pub use plan::Plan;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use sample::Sample;

use super::players::job_rng;
use crate::cpu::{Cpu, dispatch, outlined};
use crate::eval::network::Network;
use crate::eval::network::inputs::{self, Inputs};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::Symmetry;
use crate::tables::TableSet;

/// The samples that a step draws from. A small corpus gets smaller steps, so many to an epoch.
const MOST_A_STEP: usize = 32_768;
const FEWEST_STEPS: usize = 32;
const WARM_UP_STEPS: f32 = 200.0;
/// The chance that an epoch takes a sample: so many times its last error, and at least so much.
const CHANCE_BY_ERROR: f32 = 4.0;
const LEAST_CHANCE: f32 = 0.15;

/// A sample, and its place in the corpus.
struct Drawn {
    sample: Sample,
    index: u32,
}

impl Lesson<2> for Drawn {
    #[inline(always)]
    fn judge(&mut self, outputs: [f32; 2]) -> [f32; 2] {
        self.sample.judge(outputs)
    }
}

pub struct Trainer<'a> {
    tables: &'a TableSet,
    plan: &'a Plan,
    masks: BoardMasks,
    model: Model<2>,
    corpus: Corpus,
    rng: ChaCha8Rng,
    epoch: usize,
    steps: f32,
}

impl<'a> Trainer<'a> {
    pub fn new(tables: &'a TableSet, plan: &'a Plan) -> Self {
        let (rules, mut rng) = (*tables.rules(), job_rng(plan.seed, u64::MAX));
        let model = match &plan.start {
            Some(network) => Model::of(rules, network),
            None => Model::random(rules, &mut rng),
        };
        Self {
            tables,
            plan,
            masks: BoardMasks::new(&rules),
            model,
            corpus: Corpus::default(),
            rng,
            epoch: 0,
            steps: 0.0,
        }
    }

    /// Plays this epoch's games. `None` if a table is missing.
    pub fn play(&mut self) -> Option<()> {
        let (plan, network) = (self.plan, self.network());
        let games = (plan.games_by(self.epoch)..plan.games_by(self.epoch + 1)).into_par_iter();
        let harvester = || Harvester::new(self.tables, &network, plan);
        let games =
            games.map_init(harvester, |harvester, game| harvester.harvest(&mut job_rng(plan.seed, game)));
        let games: Vec<_> = games.collect::<Option<_>>()?;
        if !games.is_empty() {
            self.corpus.extend(games.into_iter().flatten());
        }
        Some(())
    }

    /// One pass over the corpus, which tells `report` of the work done in all. The rate falls in a
    /// line to nothing at the end of the last.
    pub fn learn(&mut self, report: impl Fn(u64)) {
        let [begun, ended, all] =
            [self.epoch, self.epoch + 1, self.plan.epochs].map(|epochs| self.plan.work(epochs) as f32);
        let len = self.corpus.for_training().len();
        let stride = (len / FEWEST_STEPS).clamp(1, MOST_A_STEP);
        for first in (0..len).step_by(stride) {
            let done = begun + (ended - begun) * first as f32 / len as f32;
            self.steps += 1.0;
            let rate = self.plan.rate * (self.steps / WARM_UP_STEPS).min(1.0 - done / all);
            let mut batch = self.draw(first..len.min(first + stride));
            self.model.learn(&mut batch, rate);
            let samples = self.corpus.for_training();
            batch.iter().for_each(|example| samples[example.lesson.index as usize] = example.lesson.sample);
            report(done as u64);
        }
        self.epoch += 1;
    }

    /// Some of these samples of the corpus, each in a random image, sorted by head.
    fn draw(&mut self, indices: Range<usize>) -> Vec<Example<Drawn>> {
        let (samples, rng, mut drawn) = (&*self.corpus.for_training(), &mut self.rng, Vec::new());
        let (board, masks) = (self.tables.rules().board(), &self.masks);
        let symmetries = board.symmetries().count();
        for index in indices {
            let (sample, [lot, image]) = (samples[index], bytemuck::cast::<u32, [u16; 2]>(rng.random()));
            let chance = (CHANCE_BY_ERROR * sample.error).clamp(LEAST_CHANCE, 1.0);
            if f32::from(lot) <= chance * f32::from(u16::MAX) {
                let position = sample.position(board, Symmetry::new(usize::from(image) % symmetries));
                drawn.push((inputs::head(&position), index as u32, chance, position));
            }
        }
        drawn.sort_by_key(|&(head, ..)| head);
        let example = |&(_, index, chance, ref position): &(_, u32, f32, _)| {
            let inputs = dispatch!(cpu => outlined!(cpu, Inputs::of(cpu, board, &Patterns::new(masks, position), true)));
            Example {
                inputs,
                lesson: Drawn { sample: samples[index as usize], index },
                weight: chance.recip(),
            }
        };
        drawn.par_iter().map(example).collect()
    }

    pub fn network(&self) -> Network {
        self.model.quantise()
    }

    pub fn positions(&self) -> usize {
        self.corpus.len()
    }

    /// The share of held-out positions whose result the network gets wrong, placing and moving.
    pub fn errors(&self) -> [f64; 2] {
        let (network, board, mut counts) = (self.network(), self.tables.rules().board(), [(0, 0); 2]);
        for &sample in self.corpus.held_out() {
            let position = sample.position(board, Symmetry::new(0));
            let patterns = Patterns::new(&self.masks, &position);
            let odds = dispatch!(cpu => outlined!(cpu, network.odds(cpu, &patterns)));
            let (wrong, all) = &mut counts[usize::from(!position.is_placing())];
            *wrong += u32::from(Sample::likeliest(odds) != sample.wdl);
            *all += 1;
        }
        counts.map(|(wrong, all)| f64::from(wrong) / f64::from(all.max(1)))
    }
}
