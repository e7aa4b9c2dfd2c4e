//! The hand-written evaluation: the sum of each feature times its weight.

use super::Evaluator;
use super::features::{features, pattern_features};
use crate::cpu::Cpu;
use crate::params::Params;
use crate::patterns::Patterns;
use crate::rules::{Position, Rules};

/// An evaluation, term by term, from the mover's side.
///
/// ```
/// # use merels::engine::Engine;
/// # let game = merels::rules::Game::new(Default::default());
/// let breakdown = Engine::new().evaluate(game.rules(), game.position());
/// assert_eq!(breakdown.total, breakdown.terms.iter().map(|term| term.value).sum::<i32>());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// The terms of the position's phase.
    pub terms: Vec<Term>,
    /// The sum of their values. A man is about 100.
    pub total: i32,
    /// The network's value, if the search uses that in place of the total.
    pub network: Option<i32>,
}

/// One term of a [`Breakdown`].
///
/// ```
/// # use merels::engine::Engine;
/// # let game = merels::rules::Game::new(Default::default());
/// let breakdown = Engine::new().evaluate(game.rules(), game.position());
/// assert!(breakdown.terms.iter().all(|term| term.value == term.count * term.weight));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The name of its weight, by which that can be set.
    pub name: &'static str,
    /// How often the feature occurs; the opponent's count against it.
    pub count: i32,
    /// What one occurrence is worth.
    pub weight: i32,
    /// The count times the weight.
    pub value: i32,
}

#[derive(Clone, Debug)]
pub struct Handwritten {
    weights: Params,
}

impl Handwritten {
    pub fn new(weights: Params) -> Self {
        Self { weights }
    }

    pub fn breakdown(&self, rules: &Rules, position: &Position) -> Breakdown {
        let mut terms = Vec::new();
        features(rules, position, |param, count| {
            let weight = self.weights[param];
            terms.push(Term { name: param.name(), count, weight, value: count * weight });
        });
        Breakdown { total: terms.iter().map(|term| term.value).sum(), terms, network: None }
    }
}

impl Evaluator for Handwritten {
    const IS_NETWORK: bool = false;

    #[inline(always)]
    fn evaluate(&self, _cpu: impl Cpu, patterns: &Patterns) -> i32 {
        let mut total = 0;
        pattern_features(
            patterns,
            #[inline(always)]
            |param, count| total += self.weights[param] * count,
        );
        total
    }
}
