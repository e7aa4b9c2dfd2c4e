//! The search: iterative deepening of a principal-variation search, on threads that share a hash.
//!
//! From the top down: [`Job::run`] starts the threads, `deepen` iterates, `root` and `node` search,
//! `prune` decides what to leave out and `singular` what to search deeper, `blend` forms a node's
//! value, and `quiesce` settles the horizon. It never formats anything.

mod blend;
mod deepen;
mod hash;
mod history;
mod limits;
mod node;
mod order;
mod path;
mod prune;
mod quiesce;
mod report;
mod root;
mod score;
mod singular;
mod skill;
mod static_eval;
mod tablebase;
mod timer;
mod worker;

use std::time::Duration;

pub use hash::HashMemory;
pub use limits::{Clock, Limits, Signals};
pub use report::{Line, Report, SearchResult, Stats};
pub use score::Score;
pub use skill::Skill;
pub use tablebase::Tablebase;
pub use timer::Timer;
pub use worker::Workspace;
use worker::{Shared, Worker};

use crate::cpu::{Cpu, dispatch};
use crate::eval::Evaluator;
use crate::host::{Platform, Task};
use crate::params::Params;
use crate::patterns::BoardMasks;
use crate::rules::{Game, Move};

/// All that one search is asked to do.
pub struct Job<'a> {
    pub platform: &'a (dyn Platform + 'static),
    /// An unfinished game.
    pub game: &'a Game,
    pub masks: BoardMasks,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub params: &'a Params,
    /// The moves to choose from, in groups: none may come before a move of an earlier group. If
    /// none of them is legal, all moves are one group.
    pub tiers: &'a [Vec<Move>],
    pub tables: Option<Tablebase<'a>>,
    pub multi_pv: usize,
    pub skill: Skill,
    /// The time that each move loses on its way to the clock.
    pub overhead: Duration,
}

impl<'a> Job<'a> {
    /// Searches on the calling thread, with one more thread for each workspace after the first.
    pub fn run(
        &self,
        evaluator: impl Evaluator,
        hash: &mut HashMemory,
        spaces: &mut [Workspace],
        report: &mut dyn FnMut(Report),
    ) -> SearchResult {
        let result = dispatch!(cpu => self.run_on(cpu, evaluator, hash, spaces, report));
        self.finish(report);
        result
    }

    /// Starts the time that `limits` allow.
    pub fn timer(&self, limits: &Limits) -> Timer<'a> {
        Timer::start(self.platform, limits, self.overhead, self.params)
    }

    /// Keeps those of the legal `moves` that the search may choose from.
    pub fn narrow(&self, moves: &mut Vec<Move>) {
        if moves.iter().any(|&mv| self.tier(mv).is_some()) {
            moves.retain(|&mv| self.tier(mv).is_some());
        }
    }

    fn tier(&self, mv: Move) -> Option<usize> {
        self.tiers.iter().position(|tier| tier.contains(&mv))
    }

    /// Names the damaged tables that have turned up, and waits until an answer is allowed.
    pub fn finish(&self, report: &mut dyn FnMut(Report)) {
        for error in self.tables.iter().flat_map(|tables| tables.oracle.take_errors()) {
            report(Report::Error(error.to_string()));
        }
        // Without a second thread, no signal could end the wait.
        if self.platform.has_threads() {
            self.signals.wait_for_release(self.limits);
        }
    }

    fn run_on(
        &self,
        cpu: impl Cpu,
        evaluator: impl Evaluator,
        hash: &mut HashMemory,
        spaces: &mut [Workspace],
        report: &mut dyn FnMut(Report),
    ) -> SearchResult {
        let timer = self.timer(self.limits);
        let (shared, hash) = (Shared::default(), hash.next_generation());
        let worker = |space| Worker::new(cpu, self, &shared, hash, space, evaluator.clone(), timer);
        let (own, others) = spaces.split_first_mut().expect("there is always one thread");
        let mut main = worker(own);
        let moves = main.root_moves();
        let mut start_up = timer;
        let mut helpers = others
            .iter_mut()
            .take_while(|_| !self.signals.is_stopped() && !start_up.is_up(self.signals))
            .zip(1..)
            .map(|(space, number)| -> Task {
                let (mut helper, moves) = (worker(space), moves.clone());
                Box::new(move || helper.search_helper(moves, number))
            });
        let mut found = None;
        self.platform.run_parallel(&mut helpers, &mut |shortage| {
            // Stops the helpers even if the caller's `report` panics.
            let _stop = shared.stop_on_drop();
            shortage.into_iter().for_each(|shortage| report(Report::Notice(shortage.to_string())));
            found = Some(main.search_main(moves.clone(), report));
        });
        let (best, lines) = found.expect("the platform runs the main thread's work");
        let ponder = lines.first().and_then(|line| line.pv.get(1)).copied();
        SearchResult { best: Some(best), ponder, lines, stats: main.stats() }
    }
}
