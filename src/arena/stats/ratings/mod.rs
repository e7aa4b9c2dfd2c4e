//! One scale for many engines: the Bradley-Terry ratings that explain all their pairs of games.
//!
//! At the fit each engine's expected points equal those that it took. The model's own variance
//! knows neither draws nor biased openings, so the intervals come from the spread that the pairs
//! really have about the fit (the "sandwich" estimate).

#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;

use super::matrix::Matrix;
use super::normal::{Z_95, normal_cdf};
use super::sample::{Distribution, Pentanomial};

/// The fit works in log-odds.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;

/// The results of the first of two engines against the second.
#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub engines: [usize; 2],
    pub pairs: Pentanomial,
}

/// An engine whose rating is given.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub engine: usize,
    pub elo: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The ends of its 95% interval, against the anchor or the mean.
    pub interval: (f64, f64),
    /// Engines that a chain of games joins share a group, which is named by its first engine.
    /// Ratings of different groups do not compare.
    pub group: usize,
}

pub struct Ratings {
    links: Vec<Link>,
    totals: Vec<Pentanomial>,
    groups: Vec<usize>,
    strengths: Vec<f64>,
    /// How far each strength moves for a point more to each engine.
    response: Matrix,
    anchor: Option<Anchor>,
}

/// A pairing that has results.
struct Link {
    engines: [usize; 2],
    /// The pairs by their score, with any virtual draw.
    counts: [f64; 5],
    is_unbounded: bool,
    /// Of the sum of its pairs' scores.
    variance: f64,
}

impl Link {
    fn count(&self) -> f64 {
        self.counts.iter().sum()
    }

    fn difference(&self, values: &[f64]) -> f64 {
        values[self.engines[0]] - values[self.engines[1]]
    }

    fn expected_score(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.difference(strengths)).exp())
    }

    /// The sum over the pairs of a power of their score's excess over the expected one.
    fn residuals(&self, strengths: &[f64], power: i32) -> f64 {
        let (expected, scores) = (self.expected_score(strengths), Distribution::<5>::scores());
        scores.iter().zip(self.counts).map(|(score, count)| count * (score - expected).powi(power)).sum()
    }

    /// The slope of the expected points, which is also the greatest variance that they can have.
    fn information(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected_score(strengths);
        self.count() * expected * (1.0 - expected)
    }
}

impl Ratings {
    pub fn fit(engines: usize, pairings: &[Pairing], anchor: Option<Anchor>) -> Self {
        let played: Vec<_> = pairings.iter().filter(|pairing| pairing.pairs.count() > 0).collect();
        let mut totals = vec![Pentanomial::default(); engines];
        for &&Pairing { engines: [one, other], pairs } in &played {
            totals[one] += pairs;
            totals[other] += pairs.reversed();
        }
        let joined = chains(engines, &played, |_| true);
        let groups =
            joined.iter().map(|row| row.iter().take_while(|&&is_joined| !is_joined).count()).collect();
        let (links, strengths) = (links(engines, &played), vec![0.0; engines]);
        let mut ratings = Self { links, totals, groups, strengths, response: Matrix::zeros(0), anchor };
        ratings.converge();
        ratings.estimate_variances();
        ratings
    }

    /// Newton's method, with steps short enough for the slopes to hold.
    fn converge(&mut self) {
        const MOST_STEPS: usize = 100;
        const LONGEST_STEP: f64 = 1.5;
        const TOLERANCE: f64 = 1e-9;
        for _ in 0..MOST_STEPS {
            let mut surplus = vec![0.0; self.strengths.len()];
            for link in &self.links {
                let points = link.residuals(&self.strengths, 1);
                surplus[link.engines[0]] += points;
                surplus[link.engines[1]] -= points;
            }
            self.response = self.information().inverse();
            let step = self.response.times(&surplus);
            let length = self.links.iter().map(|link| link.difference(&step).abs()).fold(0.0, f64::max);
            if length < TOLERANCE {
                return;
            }
            let share = (LONGEST_STEP / length).min(1.0);
            self.strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
        }
    }

    fn information(&self) -> Matrix {
        let mut matrix = Matrix::zeros(self.strengths.len());
        for link in &self.links {
            let ([one, other], information) = (link.engines, link.information(&self.strengths));
            matrix[one][one] += information;
            matrix[other][other] += information;
            matrix[one][other] -= information;
            matrix[other][one] -= information;
        }
        // Games fix only differences, so each group's first engine is tied to zero.
        for (engine, &group) in self.groups.iter().enumerate() {
            matrix[engine][engine] += f64::from(engine == group);
        }
        matrix
    }

    fn estimate_variances(&mut self) {
        /// Results that are all alike still vary: at least by one pair that is half a point off.
        const LEAST_VARIANCE: f64 = 1.0 / 16.0;
        let opponents = degrees(self.totals.len(), self.links.iter().map(|link| link.engines));
        for link in &mut self.links {
            let ([one, other], greatest) = (link.engines, link.information(&self.strengths));
            let is_unknown = link.engines.iter().any(|&engine| self.totals[engine].is_small());
            // The fit leans toward each pair by this share, which makes the residuals too small.
            let spread = link.difference(&self.response[one]) - link.difference(&self.response[other]);
            let leverage = spread * greatest / link.count();
            let least = greatest.min(LEAST_VARIANCE / opponents[one].max(opponents[other]));
            link.variance = match is_unknown || leverage > 0.5 {
                true => greatest,
                false => least.max(link.residuals(&self.strengths, 2) / (1.0 - leverage)),
            };
        }
    }

    /// `None` for an engine that has finished no pair.
    pub fn of(&self, engine: usize) -> Option<Rating> {
        self.totals[engine].score()?;
        let group = self.groups[engine];
        let anchor = self.anchor.filter(|anchor| self.groups[anchor.engine] == group);
        let (lead, error) = match anchor {
            Some(anchor) => self.lead(engine, &[anchor.engine]),
            None => self.lead(engine, &self.field(group)),
        };
        let elo = anchor.map_or(0.0, |anchor| anchor.elo) + lead;
        Some(Rating { elo, interval: (elo - Z_95 * error, elo + Z_95 * error), group })
    }

    /// The chance that `engine` is truly stronger than `other`, if enough games compare them.
    pub fn superiority(&self, engine: usize, other: usize) -> Option<f64> {
        let is_known = [engine, other].iter().all(|&engine| !self.totals[engine].is_small());
        (is_known && self.groups[engine] == self.groups[other]).then(|| {
            let (lead, error) = self.lead(engine, &[other]);
            normal_cdf(lead / error)
        })
    }

    /// Whether some gap has no finite best fit, and rests on a virtual draw.
    pub fn has_unbounded_gap(&self) -> bool {
        self.links.iter().any(|link| link.is_unbounded)
    }

    /// The engines whose mean is a group's zero. Those that won or lost everything are left out if
    /// there are others, since their doubt would widen every interval.
    fn field(&self, group: usize) -> Vec<usize> {
        let members = (0..self.groups.len()).filter(|&engine| self.groups[engine] == group);
        let is_finite =
            |&engine: &usize| self.totals[engine].score().is_some_and(|score| score > 0.0 && score < 1.0);
        let finite: Vec<_> = members.clone().filter(is_finite).collect();
        if finite.is_empty() { members.collect() } else { finite }
    }

    /// The Elo of `engine` over the mean of `others`, and its standard error.
    fn lead(&self, engine: usize, others: &[usize]) -> (f64, f64) {
        let mut weights = vec![0.0; self.strengths.len()];
        weights[engine] = 1.0;
        others.iter().for_each(|&other| weights[other] -= 1.0 / others.len() as f64);
        let lead: f64 = weights.iter().zip(&self.strengths).map(|(weight, strength)| weight * strength).sum();
        let response = self.response.times(&weights);
        let variance: f64 =
            self.links.iter().map(|link| link.variance * link.difference(&response).powi(2)).sum();
        (ELO_PER_UNIT * lead, ELO_PER_UNIT * variance.sqrt())
    }
}

/// A gap is unbounded if no chain of points taken leads back across it: the wider it were, the
/// better it would fit. Such pairings, and no others, get a share of one drawn game for each engine.
fn links(engines: usize, played: &[&Pairing]) -> Vec<Link> {
    const GAME: f64 = 1.0 / Pentanomial::GAMES;
    let scored = chains(engines, played, |pairs| pairs.score() > Some(0.0));
    let is_unbounded = |&[one, other]: &[usize; 2]| !(scored[one][other] && scored[other][one]);
    let gaps = degrees(engines, played.iter().map(|pairing| pairing.engines).filter(is_unbounded));
    let link = |&&Pairing { engines, pairs }: &&Pairing| {
        let (mut counts, is_unbounded) = (pairs.0.map(|count| count as f64), is_unbounded(&engines));
        if is_unbounded {
            counts[2] += GAME / gaps[engines[0]].max(gaps[engines[1]]);
        }
        Link { engines, counts, is_unbounded, variance: 0.0 }
    };
    played.iter().map(link).collect()
}

/// For each two engines, whether a chain of opponents leads from the first to the second, with
/// results at every step that are `passable`.
fn chains(engines: usize, played: &[&Pairing], passable: impl Fn(Pentanomial) -> bool) -> Vec<Vec<bool>> {
    let mut leads: Vec<Vec<_>> =
        (0..engines).map(|from| (0..engines).map(|to| from == to).collect()).collect();
    for &&Pairing { engines: [one, other], pairs } in played {
        leads[one][other] |= passable(pairs);
        leads[other][one] |= passable(pairs.reversed());
    }
    for via in 0..engines {
        let onward = leads[via].clone();
        for row in leads.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(leads, onward)| *leads |= onward);
        }
    }
    leads
}

/// How many of `pairings` each engine has a part in.
fn degrees(engines: usize, pairings: impl Iterator<Item = [usize; 2]>) -> Vec<f64> {
    let mut counts = vec![0.0; engines];
    pairings.flatten().for_each(|engine| counts[engine] += 1.0);
    counts
}
