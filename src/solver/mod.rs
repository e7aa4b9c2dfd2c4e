//! The solver.
//!
//! A `request` becomes a `job`, with a plan for each set of tables.
//! A `plan` says which tables of the `graph` a folder lacks. `retrograde` solves them pair by pair,
//! from the fewest men up, and `store` writes them. Then `placing` sweeps back to the empty board.

mod batch;
mod dtm;
mod error;
mod forecast;
pub(crate) mod graph;
mod job;
mod placing;
mod plan;
mod request;
mod retrograde;
mod store;

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::{fs, thread};

pub(crate) use error::Failure;
pub use error::SolveError;
use graph::twins;
pub(crate) use job::Job;
use plan::Plan;
pub use request::Solver;
use retrograde::{Bans, Seeded, Successor, Successors};

use crate::system::memory::Zeroed;
use crate::system::tables::write::{PendingFile, RESUME_EXTENSION};
use crate::tables::Material;
use crate::tables::error::Fault;
use crate::tables::index::Layout;
use crate::tables::metric::Metric;
use crate::tables::set::TableSet;
use crate::tables::storage::Storage;
use crate::tables::table::{self, Stats, Table};

/// News from a running solve.
pub(crate) enum Progress {
    /// So many more of the forecast's slots are done.
    Slots(u64),
    /// A table is whole on disk.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program shows it"))]
    Written(Stats),
    /// The tables are done, and the placing phase is next.
    Placing,
    /// The plain tables are done, and those under the draw rules are next.
    DrawRules,
}

/// Hears the news, and ends the solve by failing.
type Listener<'a> = &'a (dyn Fn(Progress) -> Result<(), Failure> + Sync);

/// Two mills that share no point, less the man that goes between them.
const SHUTTLE_MEN: u32 = 5;

/// A solved table in memory.
type Loaded = (Material, Zeroed<u8>);

/// What stays in memory from one pair to the next.
struct Held {
    /// The values of solved tables whose lengths larger ones have yet to read.
    values: HashMap<Material, Zeroed<u8>>,
    /// The earlier levels, where the rules have bans.
    smaller_tables: Option<TableSet>,
}

/// What a solved pair has to put on the disk.
struct Files {
    pair: Material,
    resumes: Vec<PendingFile>,
    tables: Vec<(PendingFile, Stats)>,
}

impl Plan {
    /// Solves and writes the tables, on the threads of the current pool.
    pub fn run(&self, report: Listener) -> Result<(), Failure> {
        let subfolder = self.folder.path(&self.rules.subfolder());
        fs::create_dir_all(&subfolder).map_err(|error| Fault::Io(error).at(subfolder))?;
        // Tables by distance to zeroing read the earlier levels from the disk, and so wait for it.
        let batch = |&pair: &Material| (self.rules.metric(pair) == Metric::Dtz).then(|| pair.level());
        for pairs in self.pairs.chunk_by(|a, b| batch(a) == batch(b)) {
            self.solve_and_save(pairs, report)?;
        }
        // Those of an earlier run that was killed just before it could.
        self.remove_resume_files(self.finished.iter().copied())?;
        if !self.openings.is_empty() {
            report(Progress::Placing)?;
            let advance = |blocks| report(Progress::Slots(blocks * forecast::BLOCK_SLOTS));
            placing::solve(&self.folder, &self.rules, &self.openings, advance)?;
        }
        Ok(())
    }

    /// Waiting for the disk is left to a thread of its own.
    fn solve_and_save(&self, pairs: &[Material], report: Listener) -> Result<(), Failure> {
        thread::scope(|scope| {
            let (sender, solved) = mpsc::sync_channel(1);
            let saver = scope.spawn(|| solved.into_iter().try_for_each(|files| self.save(files, report)));
            let mut held = Held { values: HashMap::new(), smaller_tables: self.tables_for_bans() };
            for (number, &pair) in pairs.iter().enumerate() {
                if sender.send(self.solve(pair, &pairs[number + 1..], &mut held, report)?).is_err() {
                    break;
                }
            }
            drop(sender);
            saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn tables_for_bans(&self) -> Option<TableSet> {
        let folder: Arc<dyn Storage> = Arc::new(self.folder.clone());
        self.rules.has_bans().then(|| TableSet::open(&folder, self.rules).kept_in_memory())
    }

    fn solve(
        &self,
        pair: Material,
        later: &[Material],
        held: &mut Held,
        report: Listener,
    ) -> Result<Files, Failure> {
        let seeded = twins(pair).into_iter().map(|table| self.seed(table, held)).collect::<Result<_, _>>()?;
        let mut undecided = self.slots(twins(pair));
        let solved = retrograde::solve(&self.rules, seeded, |decided| {
            undecided -= decided;
            report(Progress::Slots(decided))
        })?;
        let mut files = Files { pair, resumes: Vec::new(), tables: Vec::new() };
        for table in solved {
            if !self.finished.contains(&table.stats.material) {
                files.tables.push((store::write_table(&self.folder, &self.rules, &table)?, table.stats));
            }
            if self.needed_with_lengths(later).contains(&table.stats.material) {
                files.resumes.push(store::write_resume(&self.folder, &self.rules, &table)?);
                held.values.insert(table.stats.material, table.values);
            }
        }
        report(Progress::Slots(undecided))?;
        Ok(files)
    }

    /// In this order, a solve that is killed at any moment can go on from its finished tables.
    fn save(&self, Files { pair, resumes, tables }: Files, report: Listener) -> Result<(), Failure> {
        resumes.into_iter().try_for_each(PendingFile::commit)?;
        for (table, stats) in tables {
            table.commit()?;
            report(Progress::Written(stats))?;
        }
        self.remove_resume_files(self.needed_with_lengths(&[pair]))
    }

    fn seed(&self, table: Material, held: &mut Held) -> Result<Seeded, Failure> {
        let metric = self.rules.metric(table);
        let mut load = |input: Option<Material>| {
            input.map(|input| self.load(input, metric, held).map(|values| (input, values))).transpose()
        };
        let placed = table.after_placement();
        let loaded =
            [load(table.after_capture())?, load(placed)?, load(placed.and_then(Material::after_capture))?];
        let [after_capture, after_placement, after_both] =
            loaded.each_ref().map(|loaded| loaded.as_ref().map(|loaded| self.successor(loaded)));
        let mut successors = Successors { after_capture, after_placement, after_both, bans: None };
        let (Some(smaller_tables), Some(after_capture), Some(captured)) = (
            held.smaller_tables.as_ref().filter(|_| table.other >= SHUTTLE_MEN),
            after_capture,
            table.after_capture(),
        ) else {
            return Seeded::new(self.rules.rules, table, successors);
        };
        let answered = [captured, Material { other: captured.other - 1, ..captured }];
        let [quiet, recaptured] = answered.map(|table| self.without_slow_losses(table));
        let (answered, is_slow) = ([quiet?, recaptured?], |table| self.is_slow(smaller_tables, table));
        let has_slow_results = answered.iter().any(|&(table, _)| is_slow(table));
        let after_answer = answered.each_ref().map(|table| self.successor(table));
        successors.bans = Some(Bans { smaller_tables, after_capture, after_answer, has_slow_results });
        Seeded::new(self.rules.rules, table, successors)
    }

    fn successor<'a>(&self, (table, values): &'a Loaded) -> Successor<'a> {
        Successor {
            layout: Layout::new(self.rules.rules.board(), *table),
            values: bytemuck::cast_slice(values),
        }
    }

    /// The plies that a table's results have left once a ban is over.
    fn plies_after_ban(&self, table: Material) -> u32 {
        self.rules.idle_limit(table).map_or(u32::MAX, |limit| limit.saturating_sub(self.rules.banned_plies()))
    }

    fn is_slow(&self, tables: &TableSet, table: Material) -> bool {
        tables.longest_in(table).is_none_or(|longest| longest >= self.plies_after_ban(table))
    }

    /// A table's results, with draws for the losses that leave no time to wait for a ban to end.
    fn without_slow_losses(&self, material: Material) -> Result<Loaded, Failure> {
        let table = Table::open(&self.folder, &self.rules, material)?;
        let mut results = Zeroed::new(table.results.slots)?;
        store::load_results(&table, &mut results)?;
        if table.longest() > self.plies_after_ban(material) {
            store::drop_slow_losses(&table, self.plies_after_ban(material), &mut results)?;
        }
        Ok((material, results))
    }

    /// As much of a solved table as one in `metric` needs.
    fn load(&self, material: Material, metric: Metric, held: &mut Held) -> Result<Zeroed<u8>, Failure> {
        if let Some(values) = held.values.remove(&material) {
            return Ok(values);
        }
        let table = Table::open(&self.folder, &self.rules, material)?;
        let mut values = Zeroed::new(table.results.slots)?;
        match metric {
            Metric::Dtz => store::load_results(&table, &mut values)?,
            Metric::Dtm => {
                let resume = table::open_file(&self.folder, &self.rules, material, RESUME_EXTENSION)?;
                store::load_with_lengths(&table, &resume, &mut values)?;
            }
        }
        Ok(values)
    }

    fn remove_resume_files(&self, tables: impl IntoIterator<Item = Material>) -> Result<(), Failure> {
        let paths =
            tables.into_iter().map(|table| self.folder.path(&self.rules.table_name(table, RESUME_EXTENSION)));
        for path in paths.filter(|path| path.exists()) {
            fs::remove_file(&path).map_err(|error| Fault::Io(error).at(path))?;
        }
        Ok(())
    }
}
