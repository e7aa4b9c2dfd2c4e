//! Engines for self-play, one set for each thread.

use std::ops::Range;
use std::sync::Mutex;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::engine::{Engine, OptionError};
use crate::params::Overrides;
use crate::rules::Game;
use crate::sync::lock;

/// Short searches are fastest with a hash that stays in the cache.
const HASH_MEGABYTES: &str = "2";
const STACK_BYTES: usize = 8 << 20;

/// Threads with the stack that a search needs.
pub fn thread_pool(threads: usize) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()
}

/// Threads that each have a `T` of their own.
pub struct WorkerPool<T> {
    pool: ThreadPool,
    workers: Vec<Mutex<T>>,
}

impl<T: Send> WorkerPool<T> {
    pub fn new(workers: Vec<T>) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self { pool: thread_pool(workers.len())?, workers: workers.into_iter().map(Mutex::new).collect() })
    }

    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Does the numbered jobs in any order, and returns their results in the order of the numbers.
    pub fn map<R: Send>(&self, jobs: Range<u64>, work: impl Fn(&mut T, u64) -> R + Sync) -> Vec<R> {
        let on_worker = |job| {
            let worker = &self.workers[rayon::current_thread_index().unwrap_or(0)];
            work(&mut lock(worker), job)
        };
        let jobs: Vec<u64> = jobs.collect();
        self.pool.install(|| jobs.into_par_iter().with_max_len(1).map(on_worker).collect())
    }
}

/// An engine for many short games.
pub fn player(values: &Overrides) -> Result<Engine, OptionError> {
    let mut engine = Engine::new();
    engine.forgo_small_tables();
    engine.set_option("Hash", HASH_MEGABYTES)?;
    set_all(&mut engine, values)?;
    Ok(engine)
}

pub fn set_all(engine: &mut Engine, values: &Overrides) -> Result<(), OptionError> {
    values.iter().try_for_each(|(param, value)| engine.set_option(param.name(), &value.to_string()).map(drop))
}

/// The random numbers of one job, which no other job and no thread has a part in.
pub fn job_rng(seed: u64, job: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(job);
    rng
}

/// Plays any move, if the position has one.
pub fn play_at_random(game: &mut Game, rng: &mut impl Rng) {
    if let Some(&mv) = game.legal_moves().choose(rng) {
        game.play(mv);
    }
}
