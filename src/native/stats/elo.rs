//! A difference in strength, and how sure it is.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;

use super::sample::Sample;

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_964;

/// Normalised Elo for a lead of one standard deviation a game.
pub(super) const NORMALISED_SCALE: f64 = 800.0 / LN_10;

/// The strength that a sample shows. A figure that the sample leaves infinite or undefined is
/// `None`, never a NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The logistic Elo difference.
    pub elo: Option<f64>,
    /// Half the width of its 95% interval.
    pub margin: Option<f64>,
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
        let elo = elo_of(score);
        let deviation = sample.distribution().deviation();
        if deviation == 0.0 {
            // Results that are all alike say nothing about their own spread.
            return Self { elo, ..Self::default() };
        }
        let error = deviation / (sample.count() as f64).sqrt();
        let lead = score - 0.5;
        Self {
            elo,
            // The score's error times the slope of Elo, which stays finite even in a rout.
            margin: Some(Z_95 * error * 400.0 / (LN_10 * score * (1.0 - score))),
            normalised_elo: Some(NORMALISED_SCALE * lead / (deviation * Sample::<N>::GAMES.sqrt())),
            los: Some(normal_cdf(lead / error)),
        }
    }

    /// The ends of the 95% interval.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.elo.zip(self.margin).map(|(elo, margin)| (elo - margin, elo + margin))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.elo, self.margin) {
            (Some(elo), Some(margin)) => format!("{elo:+.1} ± {margin:.1}"),
            (Some(elo), None) => format!("{elo:+.1}"),
            (None, _) => "-".to_owned(),
        })
    }
}

fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// The share of the points that a lead of `elo` is expected to win.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// Abramowitz and Stegun's formula 7.1.26, good to seven places.
fn normal_cdf(z: f64) -> f64 {
    const TERMS: [f64; 5] = [1.061_405_429, -1.453_152_027, 1.421_413_741, -0.284_496_736, 0.254_829_592];
    let x = z.abs() / SQRT_2;
    let t = 1.0 / (1.0 + 0.327_591_1 * x);
    let tail = TERMS.iter().fold(0.0, |sum, term| (sum + term) * t) * (-x * x).exp() / 2.0;
    if z < 0.0 { tail } else { 1.0 - tail }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: Option<f64>, expected: f64, tolerance: f64) {
        assert!((found.unwrap() - expected).abs() <= tolerance, "{found:?} is not {expected}");
    }

    #[test]
    fn games_give_the_known_elo() {
        let estimate = Estimate::of(&Sample([759, 1863, 880]));
        assert_near(estimate.elo, 12.0, 0.05);
        assert_near(estimate.margin, 7.9, 0.05);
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
        assert_eq!(Estimate::of(&Sample([0, 0, 0, 0, 9])), Estimate::default());
        assert_eq!(Estimate::of(&Sample([0, 0, 9, 0, 0])).to_string(), "+0.0");
        let rout = Estimate::of(&Sample([144, 3, 1, 0, 0]));
        assert_near(rout.elo, -827.9, 0.1);
        assert!(rout.margin.unwrap().is_finite());
        assert_near(rout.los, 0.0, 1e-9);
    }

    #[test]
    fn the_normal_distribution_has_its_tabled_values() {
        for (z, chance) in [(0.0, 0.5), (1.0, 0.841_345), (-Z_95, 0.025)] {
            assert_near(Some(normal_cdf(z)), chance, 1e-6);
        }
    }
}
