//! Fitting the hand-written evaluation to labelled positions.
//!
//! The evaluation is linear in its weights, so this is logistic regression. With a few dozen
//! weights, Newton's method needs a dozen steps and no learning rate. The first steps are damped,
//! so that they follow only the strong signals in the data, and stopping early guards against its noise.

mod corpus;
mod model;

pub use corpus::Corpus;
use corpus::Dataset;
use model::{Derivatives, Model, Weights};

use crate::arena::stats::Matrix;
use crate::params::{Param, Params};

/// The ridge penalty on leaving the old values, worth about four positions. It holds the
/// weights that the data says little about.
const RIDGE: f64 = 1.0;
/// What is left of the damping after each step.
const DAMPING_DECAY: f64 = 0.25;
/// The steps without a gain after which the fit ends.
const PATIENCE: usize = 3;
/// A smaller gain in the mean loss is none.
const LEAST_GAIN: f64 = 1e-6;
const MAX_STEPS: usize = 50;
/// The shares of a step that are tried, until one lowers the loss.
const LINE_SEARCH: [f64; 6] = [1.0, 0.5, 0.25, 0.1, 0.03, 0.01];

pub struct Settings {
    pub start: Params,
    /// The weights that may change.
    pub free: Vec<Param>,
    /// The evaluation that multiplies the odds by e; `None` to find it.
    pub scale: Option<f64>,
    /// How much a search's score counts, where a position has a result too.
    pub score_share: f64,
}

/// The mean cross-entropy of a position.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub training: f64,
    /// `None` if there is too little data to hold any out.
    pub held_out: Option<f64>,
}

pub struct Fit {
    pub params: Params,
    pub scale: f64,
    /// At the start and after each step.
    pub losses: Vec<Loss>,
    /// The step that `params` come from.
    pub best_step: usize,
    /// The training positions in which each tunable counts, by its index.
    pub occurrences: Vec<u64>,
}

/// Takes steps until the held-out loss stops falling. The corpus must have training positions.
pub fn fit(corpus: &Corpus, settings: &Settings, mut on_step: impl FnMut(usize, Loss)) -> Fit {
    let start: Weights = std::array::from_fn(|index| settings.start[Param::ALL[index]].into());
    let scale = settings.scale.unwrap_or_else(|| model::natural_scale(&corpus.training, &start));
    let model = Model { scale, score_share: settings.score_share };
    let problem = Problem { rows: &corpus.training, model, start, free: &settings.free };
    let measure = |iterate: &Iterate| Loss {
        training: iterate.loss / corpus.training.len() as f64,
        held_out: (!corpus.held_out.is_empty())
            .then(|| model.loss(&corpus.held_out, &iterate.weights) / corpus.held_out.len() as f64),
    };
    let criterion = |loss: Loss| loss.held_out.unwrap_or(loss.training);

    let mut iterate = problem.at(start);
    let mut losses = vec![measure(&iterate)];
    let (mut best_step, mut best) = (0, start);
    let mut damping = corpus.training.len() as f64 / scale.powi(2);
    on_step(0, losses[0]);
    for step in 1..=MAX_STEPS {
        let Some(next) = problem.improve(&iterate, damping) else { break };
        (iterate, damping) = (next, damping * DAMPING_DECAY);
        losses.push(measure(&iterate));
        on_step(step, losses[step]);
        if criterion(losses[step]) < criterion(losses[best_step]) - LEAST_GAIN {
            (best_step, best) = (step, iterate.weights);
        } else if step - best_step >= PATIENCE {
            break;
        }
    }

    let mut params = settings.start.clone();
    settings.free.iter().for_each(|&param| params[param] = best[param as usize].round() as i32);
    let occurrences = corpus
        .training
        .sum(Param::COUNT, |sums, terms, _| terms.iter().for_each(|term| sums[term.index()] += 1.0));
    Fit {
        params,
        scale,
        losses,
        best_step,
        occurrences: occurrences.into_iter().map(|count| count as u64).collect(),
    }
}

struct Problem<'a> {
    rows: &'a Dataset,
    model: Model,
    start: Weights,
    free: &'a [Param],
}

struct Iterate {
    weights: Weights,
    loss: f64,
    /// The loss and the ridge penalty: what the fit lowers.
    cost: f64,
}

fn bounds(param: Param) -> (f64, f64) {
    let (min, max) = param.range().into_inner();
    (min.into(), max.into())
}

impl Problem<'_> {
    fn ridge(&self) -> f64 {
        RIDGE / self.model.scale.powi(2)
    }

    fn at(&self, weights: Weights) -> Iterate {
        let loss = self.model.loss(self.rows, &weights);
        let squares: f64 = weights.iter().zip(&self.start).map(|(new, old)| (new - old).powi(2)).sum();
        Iterate { weights, loss, cost: loss + self.ridge() * squares / 2.0 }
    }

    /// A cheaper iterate in the direction of Newton's step, if there is one.
    fn improve(&self, from: &Iterate, damping: f64) -> Option<Iterate> {
        let step = self.newton_step(&from.weights, damping);
        let step_by = |share: f64| {
            let mut weights = from.weights;
            for &(param, change) in &step {
                let (min, max) = bounds(param);
                weights[param as usize] = (weights[param as usize] + share * change).clamp(min, max);
            }
            self.at(weights)
        };
        LINE_SEARCH.into_iter().map(step_by).find(|iterate| iterate.cost < from.cost)
    }

    fn newton_step(&self, weights: &Weights, damping: f64) -> Vec<(Param, f64)> {
        let Derivatives { gradient, hessian } = self.model.derivatives(self.rows, weights);
        let descent = |index: usize| -gradient[index] - self.ridge() * (weights[index] - self.start[index]);
        // A weight that presses against the end of its range sits this step out.
        let can_move = |param: &Param| {
            let ((min, max), index) = (bounds(*param), *param as usize);
            if descent(index) < 0.0 { weights[index] > min } else { weights[index] < max }
        };
        let moving: Vec<Param> = self.free.iter().copied().filter(can_move).collect();
        let coefficients = |&row: &Param| {
            let diagonal = |column| if column == row { self.ridge() + damping } else { 0.0 };
            let coefficient =
                |&column: &Param| hessian[row as usize * Param::COUNT + column as usize] + diagonal(column);
            moving.iter().map(coefficient).collect()
        };
        let descents: Vec<_> = moving.iter().map(|&param| descent(param as usize)).collect();
        let changes = Matrix(moving.iter().map(coefficients).collect()).inverse().times(&descents);
        moving.into_iter().zip(changes).collect()
    }
}
