//! The solver: retrograde analysis of the moving phase, from the fewest men up.
//!
//! `plan` says which tables to solve. For each pair of them, `seed` counts every position's moves
//! and looks up its captures, and `pair` then works back from the ends of games, a `step` a ply.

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
use std::{fs, io};

use pair::{Half, Solved};
pub(crate) use plan::{Cost, Plan};
use seed::Smaller;

use super::file::{Fault, TableError};
use super::index::{Layout, Material};
use super::opening;
use super::table::{self, RESUME_EXTENSION, Stats, Table};
use super::value::Value;
use crate::memory::Zeroed;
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

impl Plan {
    /// Solves and writes the tables, on the threads of the current pool.
    pub(crate) fn run(&self, mut report: impl FnMut(Progress)) -> Result<(), SolveError> {
        let (mut held, mut done) = (Held::new(), 0);
        for (i, &pair) in self.pairs.iter().enumerate() {
            let halves = plan::halves(pair).into_iter().map(|table| self.seed(table, &mut held));
            let mut decided = done;
            let solved = pair::solve(halves.collect::<Result<_, _>>()?, |count| {
                decided += count;
                report(Progress::Slots(decided));
            })?;
            for Solved { stats, values } in solved {
                let is_input = Self::inputs(&self.pairs[i + 1..]).any(|input| input == stats.material);
                if is_input {
                    table::write_resume(&self.dir, &self.rules, stats, &values)?;
                }
                if !self.finished.contains(&stats.material) {
                    table::write_table(&self.dir, &self.rules, stats, &values)?;
                    report(Progress::Written(stats));
                }
                if is_input {
                    held.insert(stats.material, values);
                }
            }
            self.remove_resume_files(Self::inputs(&[pair]))?;
            done += self.slots(plan::halves(pair));
            report(Progress::Slots(done));
        }
        // Those of an earlier run that was killed just before it could.
        self.remove_resume_files(self.finished.iter().copied())?;
        if self.opening {
            report(Progress::Placing);
            opening::solve(&self.dir, &self.rules, |blocks| {
                done += blocks * plan::BLOCK_SLOTS;
                report(Progress::Slots(done));
            })?;
        }
        Ok(())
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
