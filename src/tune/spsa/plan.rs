//! What a run tunes and how, and the change that one pair of games asks for.

use rand::RngExt;

use super::games;
use crate::arena::limit::Limit;
use crate::engine::{Engine, OptionError};
use crate::params::{Overrides, Param};
use crate::rules::Rules;
use crate::tune::players::{self, job_rng};

/// Spall's exponents for the decay of the learning rate and of the perturbation.
const RATE_DECAY: f64 = 0.602;
const STEP_DECAY: f64 = 0.101;
/// The share of the run by which the rate's decay is delayed, to calm the first moves.
const STABILITY: f64 = 0.1;

/// One tunable that the run moves.
#[derive(Clone, Copy, Debug)]
pub struct TunedParam {
    pub param: Param,
    pub start: i32,
    /// The perturbation at the end of the run.
    pub step: f64,
}

impl TunedParam {
    /// The default step is a sixth of the value, but more where that would change nothing.
    pub fn new(param: Param, start: i32, step: Option<f64>) -> Self {
        let span = f64::from(param.range().end() - param.range().start());
        let least = (span / 16.0).clamp(1.0, 5.0);
        Self { param, start, step: step.unwrap_or((f64::from(start.abs()) / 6.0).max(least).round()) }
    }

    pub(super) fn clamp(&self, value: f64) -> f64 {
        let (min, max) = self.param.range().into_inner();
        value.clamp(min.into(), max.into())
    }
}

/// All that decides the course of a run. Under a limit of nodes or depth, nothing else does.
pub struct Plan {
    pub rules: Rules,
    pub limit: Limit,
    pub seed: u64,
    pub pairs: u64,
    /// The pairs that are played from the same values, and so can be played at once.
    pub batch: u64,
    /// The steps that a value moves for a game won, at the end of the run.
    pub rate: f64,
    pub params: Vec<TunedParam>,
    /// What both players start with.
    pub base: Overrides,
}

impl Plan {
    /// A rate at which pure chance carries a value about one step over the whole run.
    pub fn default_rate(pairs: u64) -> f64 {
        0.4 / (pairs as f64).sqrt()
    }

    /// The base with the tuned parameters at `values`.
    pub(super) fn tunables(&self, values: impl IntoIterator<Item = f64>) -> Overrides {
        let mut tunables = self.base.clone();
        for (tuned, value) in self.params.iter().zip(values) {
            tunables.set(tuned.param, tuned.clamp(value).round() as i32);
        }
        tunables
    }

    /// Plays one pair of games round `values`, and returns the change that it asks of each.
    pub(super) fn probe(
        &self,
        engines: &mut [Engine; 2],
        values: &[f64],
        pair: u64,
    ) -> Result<Vec<f64>, OptionError> {
        let progress = (pair + 1) as f64 / self.pairs as f64;
        let step_scale = progress.powf(-STEP_DECAY);
        let rate = self.rate * ((STABILITY + progress) / (STABILITY + 1.0)).powf(-RATE_DECAY) / step_scale;

        let mut rng = job_rng(self.seed, pair);
        let deltas: Vec<f64> =
            self.params.iter().map(|tuned| if rng.random() { tuned.step } else { -tuned.step }).collect();
        // Tunables are whole numbers. Rounded at random, their fractions still count on average.
        let centres: Vec<f64> = values.iter().map(|value| value + rng.random_range(-0.5..0.5)).collect();
        for (engine, sign) in engines.iter_mut().zip([step_scale, -step_scale]) {
            let perturbed = centres.iter().zip(&deltas).map(|(centre, delta)| centre + sign * delta);
            players::set_all(engine, &self.tunables(perturbed))?;
        }
        let lead = f64::from(games::play_pair(engines, self.rules, self.limit, &mut rng));
        Ok(deltas.iter().map(|delta| rate * lead * delta).collect())
    }
}
