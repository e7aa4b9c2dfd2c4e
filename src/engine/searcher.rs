//! The parts of an engine that one search uses.

use super::options::Evaluation;
use crate::eval::Handwritten;
use crate::search::{HashMemory, Job, Report, SearchResult, Workspace};

pub(super) struct Searcher<'a> {
    pub evaluation: Evaluation,
    pub hash: &'a mut HashMemory,
    pub spaces: &'a mut [Workspace],
}

impl Searcher<'_> {
    pub fn run(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> SearchResult {
        match self.evaluation {
            Evaluation::Default | Evaluation::Handwritten => {
                job.run(Handwritten::new(job.params.clone()), self.hash, self.spaces, report)
            }
        }
    }

    /// Searches on one thread that knows nothing of earlier searches.
    pub fn run_afresh(&mut self, job: &Job, report: &mut dyn FnMut(Report)) -> SearchResult {
        self.hash.clear();
        self.spaces[0].forget_history();
        Searcher { evaluation: self.evaluation, hash: self.hash, spaces: &mut self.spaces[..1] }
            .run(job, report)
    }
}
