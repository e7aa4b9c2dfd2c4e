//! A difference in strength, and how sure it is.

use std::f64::consts::LN_10;

use super::normal::{Z_95, normal_cdf, wilson};
use super::sample::Sample;

/// Normalised Elo for a lead of one standard deviation a game.
pub(super) const NORMALISED_SCALE: f64 = 800.0 / LN_10;

/// As in Fishtest, an interval stops this short of a score of 0 or 1, at about 1200 Elo.
const EDGE: f64 = 1e-3;

/// The strength that a sample shows. A figure that the sample leaves infinite or undefined is
/// `None`, never a NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The logistic Elo difference.
    pub elo: Option<f64>,
    /// The ends of its 95% interval, which are those of the score's.
    pub interval: Option<(f64, f64)>,
    /// The lead in standard deviations of a game, scaled to look like Elo. Unlike Elo it says how
    /// many games it takes to show the lead, whatever the share of draws.
    pub normalised_elo: Option<f64>,
    /// The likelihood of superiority: the chance that the true difference is positive.
    pub los: Option<f64>,
}

impl Estimate {
    pub fn of<const N: usize>(sample: &Sample<N>) -> Self {
        let Some(score) = sample.score() else {
            return Self::default();
        };
        let (count, deviation) = (sample.count() as f64, sample.distribution().deviation());
        let elo = Some(elo_of(score)).filter(|elo| elo.is_finite());
        let interval = |ends| Some(elo_interval(score, ends));
        if sample.is_small() {
            // The spread is unknown, so take the widest: as if all were either won or lost.
            return Self { elo, interval: interval(wilson(score * count, count)), ..Self::default() };
        }
        if deviation == 0.0 {
            // Results that are all alike only limit the share of others, which may be of any kind.
            let [_, unseen] = wilson(0.0, count);
            let ends = [0.0, 1.0].map(|other| score + unseen * (other - score));
            return Self { elo, interval: interval(ends), ..Self::default() };
        }
        let (lead, error) = (score - 0.5, deviation / count.sqrt());
        Self {
            elo,
            interval: interval([score - Z_95 * error, score + Z_95 * error]),
            normalised_elo: Some(NORMALISED_SCALE * lead / (deviation * Sample::<N>::GAMES.sqrt())),
            los: Some(normal_cdf(lead / error)),
        }
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn elo_interval(score: f64, ends: [f64; 2]) -> (f64, f64) {
    let rest = score.min(1.0 - score);
    let edge = if rest > 0.0 { EDGE.min(rest / 2.0) } else { EDGE };
    ends.map(|end| elo_of(end.clamp(edge, 1.0 - edge))).into()
}

/// The share of the points that a lead of `elo` is expected to win.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: Option<f64>, expected: f64, tolerance: f64) {
        assert!((found.unwrap() - expected).abs() <= tolerance, "{found:?} is not {expected}");
    }

    #[track_caller]
    fn assert_interval(estimate: Estimate, low: f64, high: f64) {
        assert_near(estimate.interval.map(|ends| ends.0), low, 0.1);
        assert_near(estimate.interval.map(|ends| ends.1), high, 0.1);
    }

    #[test]
    fn games_give_the_known_elo() {
        let estimate = Estimate::of(&Sample([759, 1863, 880]));
        assert_near(estimate.elo, 12.0, 0.05);
        assert_interval(estimate, 4.1, 19.9);
        assert_near(estimate.los, 0.9986, 0.0001);
    }

    #[test]
    fn pairs_give_the_known_normalised_elo() {
        let pairs = Sample([379, 10170, 21828, 10640, 343]);
        assert_near(Estimate::of(&pairs).normalised_elo, 3.05, 0.005);
        assert_near(Estimate::of(&pairs.reversed()).normalised_elo, -3.05, 0.005);
    }

    #[test]
    fn degenerate_samples_have_no_invented_figures() {
        assert_eq!(Estimate::of(&Sample([0; 5])), Estimate::default());
        let sweep = Estimate::of(&Sample([0, 0, 0, 0, 50]));
        assert_eq!((sweep.elo, sweep.los), (None, None));
        assert_interval(sweep, 445.8, 1199.8);
        let draws = Estimate::of(&Sample([0, 0, 900, 0, 0]));
        assert_eq!((draws.elo, draws.los), (Some(0.0), None));
        assert_interval(draws, -1.5, 1.5);
    }

    #[test]
    fn each_end_of_the_interval_is_that_of_the_score() {
        // A score of 0.8125 with a standard error of 0.028168.
        assert_interval(Estimate::of(&Sample([0, 4, 8, 20, 32])), 197.7, 326.7);
        let rout = Estimate::of(&Sample([144, 3, 1, 0, 0]));
        assert_near(rout.elo, -827.9, 0.1);
        assert_interval(rout, -1199.8, -703.8);
        assert_near(rout.los, 0.0, 1e-9);
    }

    #[test]
    fn six_games_show_no_superiority() {
        let estimate = Estimate::of(&Sample([0, 0, 1, 2, 0]));
        assert_eq!((estimate.los, estimate.normalised_elo), (None, None));
        assert!(estimate.interval.unwrap().0 < -200.0);
    }
}
