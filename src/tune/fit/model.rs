//! From an evaluation to expected points, and how far those are from the labels.

use super::corpus::{Dataset, Label, Term};
use crate::params::Param;

/// The scale where the data cannot tell one.
const DEFAULT_SCALE: f64 = 150.0;
const LEAST_SCALE: f64 = 30.0;
const GREATEST_SCALE: f64 = 1000.0;

/// A value for every tunable, by its index.
pub type Weights = [f64; Param::COUNT];

#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The evaluation that multiplies the odds by e.
    pub scale: f64,
    /// How much a search's score counts, where a row has a result too.
    pub score_share: f64,
}

/// The first and second derivatives of the summed loss by the weights.
pub struct Derivatives {
    pub gradient: Vec<f64>,
    /// Row by row.
    pub hessian: Vec<f64>,
}

fn evaluate(weights: &Weights, terms: &[Term]) -> f64 {
    terms.iter().map(|term| weights[term.index()] * term.count()).sum()
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

impl Model {
    fn target(self, label: Label) -> f64 {
        match (label.points(), label.score().map(|score| logistic(score / self.scale))) {
            (Some(points), Some(expected)) => points + self.score_share * (expected - points),
            (points, expected) => points.or(expected).unwrap_or(0.5),
        }
    }

    /// The cross-entropy, summed over the rows.
    pub fn loss(self, rows: &Dataset, weights: &Weights) -> f64 {
        rows.sum(1, |sums, terms, label| {
            let x = evaluate(weights, terms) / self.scale;
            // ln(1 + e^x) - target * x, in a form that cannot overflow.
            sums[0] += x.max(0.0) + (-x.abs()).exp().ln_1p() - self.target(label) * x;
        })[0]
    }

    pub fn derivatives(self, rows: &Dataset, weights: &Weights) -> Derivatives {
        const N: usize = Param::COUNT;
        let mut gradient = rows.sum(N + N * N, |sums, terms, label| {
            let expected = logistic(evaluate(weights, terms) / self.scale);
            let slope = (expected - self.target(label)) / self.scale;
            let curvature = expected * (1.0 - expected) / self.scale.powi(2);
            let (gradient, hessian) = sums.split_at_mut(N);
            for term in terms {
                gradient[term.index()] += slope * term.count();
                let (row, factor) = (&mut hessian[term.index() * N..][..N], curvature * term.count());
                terms.iter().for_each(|other| row[other.index()] += factor * other.count());
            }
        });
        Derivatives { hessian: gradient.split_off(N), gradient }
    }
}

/// The scale at which `weights` foretell the results best. Fitting at that scale keeps the new
/// weights about as large as the old, and so the search's margins keep their meaning.
pub fn natural_scale(rows: &Dataset, weights: &Weights) -> f64 {
    // Newton's method on the inverse, which from zero rises steadily to the best value.
    let mut inverse = 0.0;
    loop {
        let sums = rows.sum(2, |sums, terms, label| {
            if let Some(points) = label.points() {
                let value = evaluate(weights, terms);
                let expected = logistic(value * inverse);
                sums[0] += (points - expected) * value;
                sums[1] += expected * (1.0 - expected) * value * value;
            }
        });
        let step = sums[0] / sums[1];
        inverse += step;
        if !inverse.is_finite() || inverse <= 0.0 {
            return DEFAULT_SCALE;
        }
        if step < inverse / 100.0 || inverse * LEAST_SCALE > 1.0 {
            return inverse.recip().clamp(LEAST_SCALE, GREATEST_SCALE).round();
        }
    }
}
