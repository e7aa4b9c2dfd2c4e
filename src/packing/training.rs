//! Teaching a predictor the grades of one group of parts.
//!
//! It starts from the engine's network, and each group goes on from the one before. Most positions
//! are plain to it, so a quick look picks those that are worth learning from.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Graded;
use crate::assets;
use crate::cpu::{Cpu, dispatch};
use crate::eval::network::Network;
use crate::eval::network::inputs::{Inputs, ROWS};
use crate::eval::network::layers::{Embedding, OUTPUT_ONE};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::Rules;
use crate::tables::pack::grade::{Grade, Question};
use crate::tables::pack::predictor::Predictor;
use crate::tune::train::{Example, Lesson, Model, Scaled};

/// One slot in so many is looked at.
const SLOTS_A_LOOK: usize = 16;
/// The looks of one step, which are shared out among the threads in so many lots.
const LOOKS: usize = 32_768;
const LOTS: usize = 16;
/// A small game gets smaller steps, and so many.
const FEWEST_STEPS: usize = 150;
const WARM_UP_STEPS: f32 = 30.0;
const RATE: f32 = 0.002;
/// The steps that the looks share a predictor for.
const STEPS_A_ROUND: usize = 8;
/// The chance that a position is learnt from: so many times its error, and at least so much.
const CHANCE_BY_ERROR: f32 = 4.0;
const LEAST_CHANCE: f32 = 0.03;

#[derive(Clone, Copy)]
struct Sample {
    grade: Grade,
    edges: u8,
}

impl Sample {
    /// Tells `visit` how far the chance of a yes lies above the truth, for each of its questions.
    #[inline(always)]
    fn for_each_error(self, output: impl Fn(Question) -> f32, mut visit: impl FnMut(Question, f32)) {
        Grade::by_asking(
            self.edges.into(),
            #[inline(always)]
            |question| {
                let (answer, odds) =
                    (self.grade.answers(question), output(question).clamp(-16.0, 16.0).exp());
                visit(question, odds / (1.0 + odds) - f32::from(answer));
                answer
            },
        );
    }
}

impl Lesson<{ Question::KINDS }> for Sample {
    #[inline(always)]
    fn judge(&mut self, outputs: [f32; Question::KINDS]) -> [f32; Question::KINDS] {
        let mut slopes = [0.0; _];
        self.for_each_error(
            |question| outputs[question.kind()],
            |question, error| slopes[question.kind()] += error,
        );
        slopes
    }
}

pub(super) struct Trainer {
    rules: Rules,
    model: Model<{ Question::KINDS }>,
    rng: ChaCha8Rng,
}

impl Trainer {
    pub fn new(rules: Rules) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let model = match assets::built_in(&format!("{}.network", rules.variant())).map(Network::from_bytes) {
            Some(Ok(network)) => Model::of(rules, &network),
            _ => Model::random(rules, &mut rng),
        };
        // The engine's outputs answer the first two questions. A long win or loss is less plain to them.
        let scales = std::array::from_fn(|kind| match kind {
            0 | 1 => Scaled { output: kind, factor: 1.0, offset: 0.0 },
            _ => Scaled { output: 1 - kind % 2, factor: 0.3, offset: 0.9 },
        });
        Self { rules, model: model.with_outputs(scales), rng }
    }

    /// The same group and the same ones before it give the same predictor, on any number of threads.
    pub fn train(&mut self, group: &[Graded]) -> Predictor {
        let looks = group.iter().map(|part| part.grades.len()).sum::<usize>() / SLOTS_A_LOOK;
        let steps = (looks / LOOKS).max(FEWEST_STEPS);
        let (mut predictor, mut is_used) = (self.predictor(), [false; ROWS]);
        for step in 0..steps {
            let seeds: [u64; LOTS] = self.rng.random();
            let lot = |&seed| self.choose(&predictor, group, looks.div_ceil(steps * LOTS), seed);
            let mut batch = seeds.par_iter().map(lot).collect::<Vec<_>>().concat();
            batch.sort_by_key(|example| example.inputs.head);
            batch
                .iter()
                .flat_map(|example| example.inputs.rows())
                .for_each(|&row| is_used[usize::from(row)] = true);
            let (risen, left) = ((step + 1) as f32 / WARM_UP_STEPS, 1.0 - step as f32 / steps as f32);
            self.model.learn(&mut batch, RATE * risen.min(left));
            if (steps - step) % STEPS_A_ROUND == 1 {
                predictor = self.predictor();
            }
        }
        // Zeros take no room.
        let unused = predictor.network.rows.iter_mut().zip(is_used).filter(|&(_, is_used)| !is_used);
        unused.for_each(|(row, _)| *row = Embedding::new([0; _]));
        predictor
    }

    fn predictor(&self) -> Predictor {
        Predictor { network: self.model.quantise(), outputs: Box::new(self.model.outputs()) }
    }

    /// Looks at so many random slots, and keeps some by their errors.
    fn choose(
        &self,
        predictor: &Predictor,
        group: &[Graded],
        looks: usize,
        seed: u64,
    ) -> Vec<Example<Sample>> {
        let (mut rng, masks, mut chosen) =
            (ChaCha8Rng::seed_from_u64(seed), BoardMasks::new(&self.rules), Vec::new());
        let slots: usize = group.iter().map(|part| part.grades.len()).sum();
        // Fetched in a loop of their own, the grades' cache misses overlap.
        let fetch = |_| {
            let mut slot = rng.random_range(0..slots);
            let mut holds_it =
                |part: &&Graded| slot.checked_sub(part.grades.len()).map(|rest| slot = rest).is_none();
            let part = group.iter().find(&mut holds_it).expect("the slot is in one of them");
            (part, slot, Sample { grade: part.grades[slot], edges: part.edges as u8 })
        };
        let drawn: Vec<_> = (0..looks).map(fetch).collect();
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            for &(part, slot, sample) in &drawn {
                let Some(position) = part.slots.packed_position(slot) else { continue };
                let (forecast, mut error) = (predictor.forecast(cpu, &masks, &position), 0.0);
                let output = |question| forecast.output(question) as f32 / OUTPUT_ONE as f32;
                sample.for_each_error(output, |_, more| error += more.abs());
                let chance = (CHANCE_BY_ERROR * error).clamp(LEAST_CHANCE, 1.0);
                if rng.random::<f32>() < chance {
                    let inputs = Inputs::of(cpu, self.rules.board(), &Patterns::new(&masks, &position), true);
                    chosen.push(Example { inputs, lesson: sample, weight: chance.recip() });
                }
            }
        }));
        chosen
    }
}
