//! A solve that is ready to start: its folder is locked, and its work is planned.

use std::num::NonZeroUsize;
use std::{path, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::forecast::Forecast;
use super::request::MEGABYTE;
use super::{Failure, Plan, Progress, Solver};
use crate::search::Signals;
use crate::system::memory::spare_bytes;
use crate::system::output::Lock;
use crate::system::tables::Folder;
use crate::tables::Oracle;
use crate::tables::error::Fault;

pub(crate) struct Job<'a> {
    solver: &'a Solver,
    pub plans: Vec<Plan>,
    pub forecast: Forecast,
    pool: ThreadPool,
    _lock: Option<Lock>,
}

impl<'a> Job<'a> {
    /// A dry run leaves the folder alone, and is not to be run.
    pub fn new(solver: &'a Solver, dry_run: bool) -> Result<Self, Failure> {
        let (extent, sets, folder) = (solver.extent()?, solver.sets()?, Folder::new(&solver.dir));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = solver.threads.map_or(cores, NonZeroUsize::get);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let _lock = (!dry_run).then(|| take_over(&folder, solver)).transpose()?;
        let plan = |&set| pool.install(|| Plan::new(set, &folder, extent));
        let plans = sets.iter().map(plan).collect::<Result<Vec<_>, _>>()?;
        refuse_other_rules(solver)?;
        Ok(Self { solver, forecast: Forecast::new(&plans, threads.min(cores)), plans, pool, _lock })
    }

    #[cfg(feature = "cli")]
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub fn check_room(&self) -> Result<(), Failure> {
        let Forecast { memory, disk, .. } = self.forecast;
        let allowed = self.solver.memory.map(|megabytes| megabytes.saturating_mul(MEGABYTE));
        if let Some(spare) = allowed.or_else(spare_bytes).filter(|&spare| spare < memory) {
            return Err(Failure::NoMemory { needed: memory, spare });
        }
        let dir = path::absolute(&self.solver.dir).ok();
        let free = dir.and_then(|dir| dir.ancestors().find_map(|dir| fs4::available_space(dir).ok()));
        free.filter(|&spare| spare < disk)
            .map_or(Ok(()), |spare| Err(Failure::NoDisk { needed: disk, spare }))
    }

    /// A stop is noticed with the next news, which comes after each ply of a table.
    pub fn run(&self, signals: &Signals, report: impl Fn(Progress) + Sync) -> Result<(), Failure> {
        let listener = |news| {
            report(news);
            if signals.is_stopped() { Err(Failure::Stopped) } else { Ok(()) }
        };
        for (number, plan) in self.plans.iter().enumerate() {
            if number > 0 {
                listener(Progress::DrawRules)?;
            }
            self.pool.install(|| plan.run(&listener))?;
        }
        Ok(())
    }
}

/// The sets of a variant in one folder are used together, so only their draw rules may differ.
fn refuse_other_rules(Solver { rules, dir, .. }: &Solver) -> Result<(), Failure> {
    let errors = Oracle::new(*rules, Some(&Folder::to_read(dir))).take_errors();
    let foreign = errors.into_iter().find(|error| matches!(error.fault, Fault::OtherRules { .. }));
    foreign.map_or(Ok(()), |error| Err(Failure::Occupied(error)))
}

/// Locks the folder, and clears away what a killed solve has left in it.
fn take_over(folder: &Folder, Solver { rules, dir, .. }: &Solver) -> Result<Lock, Failure> {
    let failure = |action| move |cause| Failure::Folder { action, dir: dir.clone(), cause };
    let lock = folder.lock(rules.variant()).map_err(failure("make the folder"))?;
    let lock = lock.ok_or_else(|| Failure::Locked(rules.variant(), dir.clone()))?;
    folder.remove_temporary_files(rules.variant()).map_err(failure("tidy"))?;
    Ok(lock)
}
