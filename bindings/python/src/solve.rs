//! Making tables.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use merels::engine::Signals;
use merels::tables::Solver;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, optional_count};
use crate::background;
use crate::errors::{SolveError, raise, warn};
use crate::tables::Tables;

const MAX_THREADS: u64 = 1024;

/// Solves a variant into a folder, as `merels solve` does, and returns the Tables.
///
/// `draw_rules` adds the tables without the draw rules, which tell spoiled wins. `max_men` solves only the endgames
/// with so many men in all, and in lasker `hands` lets some be in hand. `memory` is the megabytes
/// that it may take. `on_progress` is called with the work done and the work in all.
///
/// Ctrl+C ends it, and the next solve goes on from the tables that were finished.
#[pyfunction]
#[pyo3(signature = (
    dir, variant = None, *, draw_rules = false, max_men = None, hands = false, threads = None, memory = None,
    on_progress = None, **rules
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords")]
pub fn solve(
    py: Python,
    dir: PathBuf,
    variant: Option<&str>,
    draw_rules: bool,
    max_men: Option<&Bound<PyAny>>,
    hands: bool,
    threads: Option<&Bound<PyAny>>,
    memory: Option<&Bound<PyAny>>,
    on_progress: Option<&Bound<PyAny>>,
    rules: Option<&Bound<PyDict>>,
) -> PyResult<Tables> {
    let mut solver = Solver::new(arguments::rules(variant, rules)?, &dir);
    (solver.draw_rules, solver.hands) = (draw_rules, hands);
    solver.max_men = optional_count("max_men", max_men, 0..=u32::MAX.into())?.map(|men| men as u32);
    solver.memory = optional_count("memory", memory, 1..=u64::MAX)?;
    let threads = optional_count("threads", threads, 1..=MAX_THREADS)?;
    solver.threads = threads.and_then(|threads| NonZeroUsize::new(threads as usize));
    for option in solver.ignored_options() {
        warn(
            py,
            format_args!(
                "{} makes no difference to the tables: it is heeded when a board is looked up",
                option.key()
            ),
        )?;
    }
    let signals = Signals::new();
    let solved = background::run_reporting(
        py,
        &signals,
        |sender| solver.run(&signals, |done, total| _ = sender.send((done, total))),
        |progress: (u64, u64)| {
            on_progress.map_or(Ok(()), |on_progress| on_progress.call1(progress).map(drop))
        },
    )?;
    solved.map_err(raise::<SolveError>)?;
    Tables::new(dir)
}
