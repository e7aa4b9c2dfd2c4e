//! Fitting the hand-written evaluation to labelled positions.
//!
//! The evaluation is linear in its weights, so this is logistic regression. With a few dozen
//! weights, Newton's method needs a dozen steps and no learning rate. The first steps are damped,
//! so that they take only what the data says loudly, and stopping early guards against its noise.

mod corpus;
mod model;

pub use corpus::Corpus;
use corpus::Rows;
use model::{Model, Slopes, Weights};

use crate::params::{Param, Params};

/// The pull of each weight towards its old value, about that of four positions. It holds the
/// weights that the data says little about.
const ANCHOR: f64 = 1.0;
/// What is left of the damping after each step.
const DAMPING_DECAY: f64 = 0.25;
/// The steps without a gain after which the fit ends.
const PATIENCE: usize = 3;
/// A smaller gain in the mean loss is none.
const LEAST_GAIN: f64 = 1e-6;
const MAX_STEPS: usize = 50;
/// The shares of a step that are tried, until one lowers the loss.
const STRIDES: [f64; 6] = [1.0, 0.5, 0.25, 0.1, 0.03, 0.01];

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
    let measure = |point: &Point| Loss {
        training: point.loss / corpus.training.len() as f64,
        held_out: (!corpus.held_out.is_empty())
            .then(|| model.loss(&corpus.held_out, &point.weights) / corpus.held_out.len() as f64),
    };
    let verdict = |loss: Loss| loss.held_out.unwrap_or(loss.training);

    let mut point = problem.at(start);
    let mut losses = vec![measure(&point)];
    let (mut best_step, mut best) = (0, start);
    let mut damping = corpus.training.len() as f64 / scale.powi(2);
    on_step(0, losses[0]);
    for step in 1..=MAX_STEPS {
        let Some(next) = problem.improve(&point, damping) else { break };
        (point, damping) = (next, damping * DAMPING_DECAY);
        losses.push(measure(&point));
        on_step(step, losses[step]);
        if verdict(losses[step]) < verdict(losses[best_step]) - LEAST_GAIN {
            (best_step, best) = (step, point.weights);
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
    rows: &'a Rows,
    model: Model,
    start: Weights,
    free: &'a [Param],
}

struct Point {
    weights: Weights,
    loss: f64,
    /// The loss and the anchor's pull: what the fit lowers.
    cost: f64,
}

fn bounds(param: Param) -> (f64, f64) {
    let (min, max) = param.range().into_inner();
    (min.into(), max.into())
}

impl Problem<'_> {
    fn stiffness(&self) -> f64 {
        ANCHOR / self.model.scale.powi(2)
    }

    fn at(&self, weights: Weights) -> Point {
        let loss = self.model.loss(self.rows, &weights);
        let strain: f64 = weights.iter().zip(&self.start).map(|(new, old)| (new - old).powi(2)).sum();
        Point { weights, loss, cost: loss + self.stiffness() * strain / 2.0 }
    }

    /// A cheaper point in the direction of Newton's step, if there is one.
    fn improve(&self, from: &Point, damping: f64) -> Option<Point> {
        let step = self.newton_step(&from.weights, damping);
        let stride = |share: f64| {
            let mut weights = from.weights;
            for &(param, change) in &step {
                let (min, max) = bounds(param);
                weights[param as usize] = (weights[param as usize] + share * change).clamp(min, max);
            }
            self.at(weights)
        };
        STRIDES.into_iter().map(stride).find(|point| point.cost < from.cost)
    }

    fn newton_step(&self, weights: &Weights, damping: f64) -> Vec<(Param, f64)> {
        let Slopes { gradient, hessian } = self.model.slopes(self.rows, weights);
        let descent =
            |index: usize| -gradient[index] - self.stiffness() * (weights[index] - self.start[index]);
        // A weight that presses against the end of its range sits this step out.
        let can_move = |param: &Param| {
            let ((min, max), index) = (bounds(*param), *param as usize);
            if descent(index) < 0.0 { weights[index] > min } else { weights[index] < max }
        };
        let moving: Vec<Param> = self.free.iter().copied().filter(can_move).collect();
        let equation = |&row: &Param| {
            let anchor = |column| if column == row { self.stiffness() + damping } else { 0.0 };
            let coefficient =
                |&column: &Param| hessian[row as usize * Param::COUNT + column as usize] + anchor(column);
            moving.iter().map(coefficient).chain([descent(row as usize)]).collect()
        };
        let changes = solve(moving.iter().map(equation).collect());
        moving.into_iter().zip(changes).collect()
    }
}

/// Solves equations that each end in their right-hand side, by Gauss-Jordan elimination. The
/// matrix is positive definite, so no pivots need choosing.
fn solve(mut equations: Vec<Vec<f64>>) -> Vec<f64> {
    let unknowns = equations.len();
    for index in 0..unknowns {
        let pivot: Vec<f64> = equations[index].iter().map(|value| value / equations[index][index]).collect();
        for equation in &mut equations {
            let factor = equation[index];
            equation.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        equations[index] = pivot;
    }
    equations.iter().map(|equation| equation[unknowns]).collect()
}
