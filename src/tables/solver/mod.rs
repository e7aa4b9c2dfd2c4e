//! The solver: retrograde analysis of the moving phase, from the fewest men up.
//!
//! `plan` says which tables to solve. For each pair of them, `seed` counts every position's moves
//! and puts its mills on an `agenda`, and `pair` then works back from the ends of games, a `step` a
//! ply. What a step decides, `publish` sends by `post` to the other table's `rows`.

mod agenda;
mod flights;
mod pair;
mod plan;
mod post;
mod publish;
mod rows;
mod seed;
mod step;
mod word;

use std::collections::HashMap;
use std::sync::mpsc;
use std::{fs, io, thread};

use pair::{Half, Solved};
pub(crate) use plan::{Cost, Plan};
use seed::Smaller;

use super::file::{Draft, Fault, TableError};
use super::index::{Layout, Material};
use super::opening;
use super::table::{self, RESUME_EXTENSION, Stats, Table};
use super::value::Value;
use crate::native::memory::Zeroed;
use crate::rules::Variant;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("cannot solve {0} with CapturePerMill true: a slide along a diagonal can then take two men")]
    CapturePerMill(Variant),
    #[error("only the endgames of {0} are solved: say how many men with --max-men, such as --max-men 12")]
    EndgamesOnly(Variant),
    #[error("{0}; solve into another folder, or remove the file")]
    Occupied(TableError),
    #[error("the table of {0} has a result longer than the {max} plies that a table can hold", max = Value::MAX_PLIES)]
    TooLong(Material),
    #[error("out of memory: {0}")]
    Memory(io::Error),
    #[error(transparent)]
    File(#[from] TableError),
}

/// News from a running solve.
pub(crate) enum Progress {
    /// So many of the plan's slots are done.
    Slots(u64),
    /// A table is whole on disk.
    Written(Stats),
    /// The tables are done, and the placing phase is next.
    Placing,
}

/// The values of solved tables that larger ones have yet to read.
type Held = HashMap<Material, Zeroed<Value>>;

/// What a solved pair has to put on the disk.
struct Files {
    pair: Material,
    resumes: Vec<Draft>,
    tables: Vec<(Draft, Stats)>,
}

impl Plan {
    /// Solves and writes the tables, on the threads of the current pool.
    pub(crate) fn run(&self, report: impl Fn(Progress) + Sync) -> Result<(), SolveError> {
        let mut done = 0;
        let mut advance = |slots| {
            done += slots;
            report(Progress::Slots(done));
        };
        thread::scope(|scope| {
            // Waiting for the disk is left to a thread of its own.
            let (sender, pairs) = mpsc::sync_channel(1);
            let saver = scope.spawn(|| pairs.into_iter().try_for_each(|files| self.save(files, &report)));
            let mut held = Held::new();
            for number in 0..self.pairs.len() {
                if sender.send(self.solve(number, &mut held, &mut advance)?).is_err() {
                    break;
                }
            }
            drop(sender);
            saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        // Those of an earlier run that was killed just before it could.
        self.remove_resume_files(self.finished.iter().copied())?;
        if self.opening {
            report(Progress::Placing);
            opening::solve(&self.dir, &self.rules, |blocks| advance(blocks * plan::BLOCK_SLOTS))?;
        }
        Ok(())
    }

    /// Solves one of the pairs. `advance` hears of the slots that are done.
    fn solve(
        &self,
        number: usize,
        held: &mut Held,
        mut advance: impl FnMut(u64),
    ) -> Result<Files, SolveError> {
        let pair = self.pairs[number];
        let halves = plan::halves(pair).into_iter().map(|table| self.seed(table, held));
        let mut undecided = self.slots(plan::halves(pair));
        let solved = pair::solve(halves.collect::<Result<_, _>>()?, |decided| {
            undecided -= decided;
            advance(decided);
        })?;
        let mut files = Files { pair, resumes: Vec::new(), tables: Vec::new() };
        for Solved { stats, values } in solved {
            if !self.finished.contains(&stats.material) {
                files.tables.push((table::write_table(&self.dir, &self.rules, stats, &values)?, stats));
            }
            if Self::inputs(&self.pairs[number + 1..]).any(|input| input == stats.material) {
                files.resumes.push(table::write_resume(&self.dir, &self.rules, stats, &values)?);
                held.insert(stats.material, values);
            }
        }
        advance(undecided);
        Ok(files)
    }

    /// In this order, a solve that is killed at any moment can go on from its finished tables.
    fn save(
        &self,
        Files { pair, resumes, tables }: Files,
        report: impl Fn(Progress),
    ) -> Result<(), SolveError> {
        resumes.into_iter().try_for_each(Draft::commit)?;
        for (table, stats) in tables {
            table.commit()?;
            report(Progress::Written(stats));
        }
        self.remove_resume_files(Self::inputs(&[pair]))
    }

    fn seed(&self, table: Material, held: &mut Held) -> Result<Half, SolveError> {
        let Some(input) = plan::smaller(table) else {
            return Half::seed(self.rules, table, None).map_err(SolveError::Memory);
        };
        let layout = Layout::new(self.rules.board(), input);
        let values = held.remove(&input).map_or_else(|| self.load(input, &layout), Ok)?;
        Half::seed(self.rules, table, Some(Smaller { layout, values: &values })).map_err(SolveError::Memory)
    }

    /// Reads back a table that an earlier run has solved.
    fn load(&self, material: Material, layout: &Layout) -> Result<Zeroed<Value>, SolveError> {
        let mut values = Zeroed::new(layout.len()).map_err(SolveError::Memory)?;
        let resume = table::open(&self.dir, &self.rules, material, RESUME_EXTENSION)?;
        Table::open(&self.dir, &self.rules, material)?.load(&resume, &mut values)?;
        Ok(values)
    }

    fn remove_resume_files(&self, tables: impl Iterator<Item = Material>) -> Result<(), SolveError> {
        let paths = tables.map(|material| table::path(&self.dir, &self.rules, material, RESUME_EXTENSION));
        for path in paths.filter(|path| path.exists()) {
            fs::remove_file(&path).map_err(|error| Fault::Io(error).at(&path))?;
        }
        Ok(())
    }
}
