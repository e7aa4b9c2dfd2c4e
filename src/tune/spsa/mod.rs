//! Tuning by games: simultaneous perturbation stochastic approximation (Spall, 1992).
//!
//! For each pair of games every tunable is pushed up or down at random for one player, and the
//! other way for its opponent. Then all values move a little towards the winner's.

mod games;
mod plan;
mod state;

pub use plan::{Plan, TunedParam};
pub use state::{State, StateError};

use super::players::{self, WorkerPool};
use crate::engine::{Engine, OptionError};

#[derive(Debug, thiserror::Error)]
pub enum SpsaError {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// The engines that carry out a plan.
pub struct Spsa<'a> {
    plan: &'a Plan,
    pool: WorkerPool<[Engine; 2]>,
}

impl<'a> Spsa<'a> {
    pub fn new(plan: &'a Plan, threads: usize) -> Result<Self, SpsaError> {
        let pair = |_| Ok([players::player(&plan.base)?, players::player(&plan.base)?]);
        let engines = (0..plan.batch.min(threads as u64)).map(pair).collect::<Result<_, OptionError>>()?;
        Ok(Self { plan, pool: WorkerPool::new(engines)? })
    }

    /// Plays the next batch.
    pub fn advance(&self, state: &mut State) -> Result<(), SpsaError> {
        let plan = self.plan;
        let batch = state.pairs()..plan.pairs.min(state.pairs() + plan.batch);
        let mut values = state.values().to_vec();
        for changes in self.pool.map(batch.clone(), |engines, pair| plan.probe(engines, state.values(), pair))
        {
            for ((value, change), tuned) in values.iter_mut().zip(changes?).zip(&plan.params) {
                *value = tuned.clamp(*value + change);
            }
        }
        state.record(plan, batch.end, &values);
        Ok(())
    }
}
