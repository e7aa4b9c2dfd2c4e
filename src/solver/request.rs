//! What a caller asks the solver for.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;

use super::graph::Extent;
use super::{Failure, Job, Progress, SolveError};
use crate::rules::{FEWEST_MEN, RuleOption, Rules};
use crate::search::Signals;
use crate::sync::lock;
use crate::tables::stamp::TableRules;

/// The men of the smallest table.
pub(super) const MIN_MEN: u32 = 2 * FEWEST_MEN;
pub(super) const MEGABYTE: u64 = 1_000_000;

/// Makes tables, as `merels solve` does. It keeps the sound files that the folder has already.
///
/// ```
/// use merels::engine::Signals;
/// use merels::rules::{Rules, Variant};
/// use merels::tables::{Solver, Tables, Wdl};
///
/// # let folder = tempfile::tempdir()?;
/// # let dir = folder.path();
/// let rules = Rules::new(Variant::Three);
/// Solver::new(rules, dir).run(&Signals::new(), |done, total| println!("{done} of {total}"))?;
/// assert_eq!(Tables::open(dir, &rules)?.wdl(&rules.start())?, Some(Wdl::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solver {
    /// The rules to solve.
    pub rules: Rules,
    /// The folder for the tables, which is made if need be.
    pub dir: PathBuf,
    /// Also make the tables without the draw rules, which tell the draws that those rules make.
    pub draw_rules: bool,
    /// Solve only the endgames with at most so many men of both sides, and no placing phase.
    pub max_men: Option<u32>,
    /// In Lasker morris, let some of `max_men` be in hand.
    pub hands: bool,
    /// By default one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The megabytes that it may take; by default what the system says is free.
    pub memory: Option<u64>,
}

impl Solver {
    /// A solve of the whole game. The type has an example.
    pub fn new(rules: Rules, dir: impl Into<PathBuf>) -> Self {
        let dir = dir.into();
        Self { rules, dir, draw_rules: false, max_men: None, hands: false, threads: None, memory: None }
    }

    /// Solves, and blocks until it is done or `signals` stop it. `on_progress` hears, on any thread,
    /// how much work is done and how much there is in all. The type has an example.
    ///
    /// # Errors
    ///
    /// If the rules cannot be solved, memory or disk is short, another solve of the variant is at
    /// work in the folder, a file cannot be written, or it is stopped.
    pub fn run(&self, signals: &Signals, on_progress: impl FnMut(u64, u64) + Send) -> Result<(), SolveError> {
        let job = Job::new(self, false).map_err(SolveError)?;
        job.check_room().map_err(SolveError)?;
        let state = Mutex::new((0, on_progress));
        let report = |news| {
            if let Progress::Slots(more) = news {
                let (done, on_progress) = &mut *lock(&state);
                *done += more;
                on_progress(*done, job.forecast.slots);
            }
        };
        job.run(signals, report).map_err(SolveError)
    }

    /// The rule options that are not at their defaults, and that make no difference to the tables.
    /// They are heeded when a game is looked up.
    pub fn ignored_options(&self) -> Vec<RuleOption> {
        let is_changed = |option: &RuleOption| self.rules.get(*option) != option.default_value();
        [RuleOption::Repetitions].into_iter().filter(is_changed).collect()
    }

    pub(super) fn extent(&self) -> Result<Extent, Failure> {
        match (self.max_men, self.hands) {
            (_, true) if !self.rules.moves_while_placing() => Err(Failure::NoHands(self.rules.variant())),
            (None, true) => Err(Failure::HandsUnlimited),
            (None, false) => Ok(Extent::Whole),
            (Some(most @ ..MIN_MEN), _) => Err(Failure::TooFewMen(most)),
            (Some(most), true) => Ok(Extent::EndgamesWithHands(most)),
            (Some(most), false) => Ok(Extent::Endgames(most)),
        }
    }

    /// The set for the rules in force comes last.
    pub(super) fn sets(&self) -> Result<Vec<TableRules>, Failure> {
        match (self.draw_rules, TableRules::in_force(self.rules)) {
            (false, in_force) => Ok(vec![in_force]),
            (true, in_force) if in_force.draw_rules => Ok(vec![TableRules::plain(self.rules), in_force]),
            (true, _) => Err(Failure::NoDrawRules),
        }
    }
}
