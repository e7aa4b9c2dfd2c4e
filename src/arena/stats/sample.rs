//! Counts of results, by game and by pair of games.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Fewer games say too little about their own spread for any figure to rest on it.
pub const ENOUGH_GAMES: u64 = 30;

/// What one side took from one game. The discriminant is in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl Points {
    /// The same game as the other side saw it.
    pub fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// How often each of `N` evenly spaced scores occurred, from all lost to all won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample<const N: usize>(pub [u64; N]);

/// Games lost, drawn and won.
pub type Trinomial = Sample<3>;

/// Pairs of games on one opening, by their total of 0, ½, 1, 1½ or 2 points. An opening's bias
/// cancels within a pair, so pairs give an honest variance where single games overstate it.
pub type Pentanomial = Sample<5>;

impl<const N: usize> Sample<N> {
    /// The games in one observation.
    pub(super) const GAMES: f64 = (N / 2) as f64;

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn is_small(&self) -> bool {
        self.count() as f64 * Self::GAMES < ENOUGH_GAMES as f64
    }

    /// The same results as the opponent saw them.
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The share of the points that was won, unless nothing was played.
    pub fn score(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.distribution().mean())
    }

    pub(super) fn distribution(&self) -> Distribution<N> {
        Distribution::new(self.0.map(|count| count as f64))
    }
}

impl<const N: usize> Default for Sample<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> AddAssign for Sample<N> {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }
}

impl Trinomial {
    pub fn record(&mut self, game: Points) {
        self.0[game as usize] += 1;
    }

    pub fn of(&self, kind: Points) -> u64 {
        self.0[kind as usize]
    }
}

impl Pentanomial {
    pub fn record(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] += 1;
    }
}

/// The probabilities of `N` evenly spaced scores from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distribution<const N: usize>(pub [f64; N]);

impl<const N: usize> Distribution<N> {
    pub fn new(weights: [f64; N]) -> Self {
        let total: f64 = weights.iter().sum();
        Self(weights.map(|weight| weight / total))
    }

    pub fn scores() -> [f64; N] {
        std::array::from_fn(|i| i as f64 / (N - 1) as f64)
    }

    pub fn mean(&self) -> f64 {
        self.expectation(|score| score)
    }

    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(|score| (score - mean).powi(2)).sqrt()
    }

    fn expectation(&self, of: impl Fn(f64) -> f64) -> f64 {
        let terms = Self::scores().into_iter().zip(self.0);
        terms.map(|(score, chance)| chance * of(score)).sum()
    }
}
