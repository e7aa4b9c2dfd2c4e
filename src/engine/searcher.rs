//! The parts of an engine that one search uses.

use crate::eval::Handwritten;
use crate::eval::network::{Network, NetworkEvaluator};
use crate::search::{HashMemory, Job, Report, SearchResult, Workspace};

pub(super) struct Searcher<'a> {
    /// `None` for the hand-written evaluation.
    pub network: Option<&'a Network>,
    pub hash: &'a mut HashMemory,
    pub spaces: &'a mut [Workspace],
}

impl Searcher<'_> {
    pub fn run(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> SearchResult {
        match self.network {
            Some(network) => job.run(
                NetworkEvaluator::new(network, job.params, Some(job.game.position().side())),
                self.hash,
                self.spaces,
                report,
            ),
            None => job.run(Handwritten::new(job.params.clone()), self.hash, self.spaces, report),
        }
    }

    /// Searches on one thread that knows nothing of earlier searches.
    pub fn run_afresh(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> SearchResult {
        self.hash.clear();
        self.spaces[0].forget_history();
        Searcher { network: self.network, hash: self.hash, spaces: &mut self.spaces[..1] }.run(job, report)
    }
}
