//! The generalised sequential probability ratio test, after Michel Van den Bergh's work for Fishtest.
//!
//! Each hypothesis stands for the distribution of results that has its Elo and makes the sample
//! most likely. The test runs until one of the two explains the sample much better than the other.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::elo::{NORMALISED_SCALE, expected_score};
use super::sample::{Distribution, Sample};

/// The count given to a result that has not occurred, so that a hypothesis may still expect it.
const UNSEEN: f64 = 1e-3;

/// The largest bound in either model. Not far beyond it, normalised Elo has no likeliest fit.
const MAX_ELO: f64 = 200.0;

/// The scale on which the hypotheses are stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// Ordinary Elo, a function of the score.
    #[default]
    Logistic,
    /// The lead over its standard deviation: a test's length does not depend on the draws.
    #[serde(alias = "normalized")]
    Normalised,
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A test of H0, "the lead is `elo0`", against H1, "the lead is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    #[serde(default = "usual_error_rate")]
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    #[serde(default = "usual_error_rate")]
    pub beta: f64,
    #[serde(default)]
    pub model: EloModel,
}

fn usual_error_rate() -> f64 {
    0.05
}

/// The hypothesis that a finished test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    H0,
    H1,
}

/// Settings with which a test means nothing.
#[derive(Debug, Error)]
pub enum SprtError {
    #[error("elo0 must be less than elo1, and both within ±{MAX_ELO}")]
    Hypotheses,
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
}

impl Sprt {
    pub fn validate(&self) -> Result<(), SprtError> {
        if !(-MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO) {
            return Err(SprtError::Hypotheses);
        }
        let rates_are_sane = [self.alpha, self.beta].iter().all(|&rate| rate > 0.0 && rate < 0.5);
        rates_are_sane.then_some(()).ok_or(SprtError::ErrorRates)
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        let Self { alpha, beta, .. } = self;
        ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln())
    }

    pub fn verdict(&self, llr: f64) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        (llr <= lower).then_some(Verdict::H0).or((llr >= upper).then_some(Verdict::H1))
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr<const N: usize>(&self, sample: &Sample<N>) -> f64 {
        let seen = Distribution::new(sample.0.map(|count| (count as f64).max(UNSEEN)));
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => likeliest_with_score(&seen, expected_score(elo)),
            EloModel::Normalised => {
                likeliest_with_lead(&seen, elo / NORMALISED_SCALE * Sample::<N>::GAMES.sqrt())
            }
        });
        (0..N).fold(0.0, |llr, i| llr + sample.0[i] as f64 * (h1.0[i] / h0.0[i]).ln())
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SPRT [{}, {}] in {} Elo", self.elo0, self.elo1, self.model)
    }
}

fn likeliest_with_score<const N: usize>(seen: &Distribution<N>, mean: f64) -> Distribution<N> {
    likeliest(seen, Distribution::<N>::scores().map(|score| score - mean))
}

/// The likeliest distribution whose mean is `lead` standard deviations above a half. That
/// constraint is not linear, so it is linearised about each fit to give the next.
fn likeliest_with_lead<const N: usize>(seen: &Distribution<N>, lead: f64) -> Distribution<N> {
    const REFITS: usize = 10;
    (0..REFITS).fold(Distribution::new([1.0; N]), |fit, _| {
        let (mean, deviation) = (fit.mean(), fit.deviation());
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        likeliest(seen, Distribution::<N>::scores().map(|score| score - 0.5 - lead * spread(score)))
    })
}

/// The likeliest distribution under which `values` have a mean of zero.
///
/// It is `seen / (1 + λ · value)` for the one λ that meets the constraint. Bisection finds λ in a
/// fixed number of steps, however degenerate the sample.
fn likeliest<const N: usize>(seen: &Distribution<N>, values: [f64; N]) -> Distribution<N> {
    const BISECTIONS: usize = 48;
    let tilted =
        |lambda: f64| -> [f64; N] { std::array::from_fn(|i| seen.0[i] / (1.0 + lambda * values[i])) };
    let mut low = -1.0 / values.into_iter().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / values.into_iter().fold(-f64::EPSILON, f64::min);
    for _ in 0..BISECTIONS {
        let lambda = low.midpoint(high);
        let mean: f64 = tilted(lambda).iter().zip(values).map(|(chance, value)| chance * value).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    Distribution::new(tilted(low.midpoint(high)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::distr::weighted::WeightedIndex;
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::arena::stats::{Estimate, Pentanomial};

    const MODELS: [EloModel; 2] = [EloModel::Logistic, EloModel::Normalised];

    fn sprt(model: EloModel, elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    #[test]
    fn known_samples_give_their_known_ratios() {
        let logistic = sprt(EloModel::Logistic, 0.0, 5.0).llr(&Sample([759, 1863, 880]));
        assert!((logistic - 2.95).abs() < 0.005, "{logistic}");
        let pairs = Sample([379, 10170, 21828, 10640, 343]);
        let normalised = sprt(EloModel::Normalised, 0.0, 2.0).llr(&pairs);
        assert!((normalised - 2.946).abs() < 0.001, "{normalised}");
    }

    #[test]
    fn degenerate_samples_lean_the_right_way() {
        for test in MODELS.map(|model| sprt(model, 0.0, 5.0)) {
            assert_eq!(test.llr(&Sample([0; 5])), 0.0);
            assert!(test.llr(&Sample([144, 3, 1, 0, 0])) < -1.0);
            assert!(test.llr(&Sample([0, 0, 0, 0, 148])) > 1.0);
            assert!(test.llr(&Sample([0, 0, 5000, 0, 0])) < 0.0);
            assert_eq!(test.verdict(test.llr(&Sample([0, 0, 0, 0, 3]))), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_ratio_is_finite_for_any_sample_and_bounds(
            counts in prop::array::uniform5(prop_oneof![Just(0u64), 0..5u64, 0..5_000_000u64]),
            elo0 in -MAX_ELO..0.0,
            elo1 in 0.0..MAX_ELO,
        ) {
            for model in MODELS {
                prop_assert!(sprt(model, elo0, elo1).llr(&Sample(counts)).is_finite());
            }
        }
    }

    /// Weights of the five pair results for an engine whose true lead is `elo`: two games in which
    /// the opening's favoured side wins with the chance `bias`, and either side by `luck`.
    fn pairs_with_lead(model: EloModel, elo: f64, (bias, luck): (f64, f64)) -> [u64; 5] {
        let with_edge = |edge: f64| {
            let game = |win: f64, loss: f64| [loss - edge, 1.0 - win - loss, win + edge];
            let (favoured, other) = (game(luck + bias, luck), game(luck, luck + bias));
            let mut weights = [0; 5];
            for (i, j) in (0..3).flat_map(|i| (0..3).map(move |j| (i, j))) {
                weights[i + j] += (1e12 * favoured[i] * other[j]) as u64;
            }
            weights
        };
        let (mut low, mut high) = (0.0, luck);
        for _ in 0..50 {
            let edge = f64::midpoint(low, high);
            let estimate = Estimate::of(&Sample(with_edge(edge)));
            let lead = match model {
                EloModel::Logistic => estimate.elo,
                EloModel::Normalised => estimate.normalised_elo,
            };
            *(if lead.unwrap() < elo { &mut low } else { &mut high }) = edge;
        }
        with_edge(low)
    }

    /// Runs `trials` tests with each hypothesis true, and checks how many accept the other one.
    fn check_error_rates(test: Sprt, openings: (f64, f64), trials: u32) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (elo, truth) in [(test.elo0, Verdict::H0), (test.elo1, Verdict::H1)] {
            let results = WeightedIndex::new(pairs_with_lead(test.model, elo, openings)).unwrap();
            let (mut errors, mut games) = (0, 0);
            for _ in 0..trials {
                let mut pairs = Pentanomial::default();
                let verdict = loop {
                    pairs.0[rng.sample(&results)] += 1;
                    if let Some(verdict) = test.verdict(test.llr(&pairs)) {
                        break verdict;
                    }
                };
                errors += u32::from(verdict != truth);
                games += 2 * pairs.count();
            }
            let rate = f64::from(errors) / f64::from(trials);
            let sampling_error = (0.05 * 0.95 / f64::from(trials)).sqrt();
            let games = games / u64::from(trials);
            println!("{test}, {openings:?}, {truth:?} true: errs {rate:.4}, {games} games");
            assert!(rate <= 0.05 + 2.5 * sampling_error);
        }
    }

    #[test]
    fn simulated_tests_keep_their_error_rates() {
        check_error_rates(sprt(EloModel::Logistic, 0.0, 30.0), (0.0, 0.1), 400);
        check_error_rates(sprt(EloModel::Normalised, 0.0, 80.0), (0.3, 0.1), 150);
    }
}
