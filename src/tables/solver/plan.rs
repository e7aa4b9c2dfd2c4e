//! What is left to solve in a folder, and what that will cost.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::SolveError;
use crate::rules::{FEWEST_MEN, Rules};
use crate::tables::file::{Fault, TableError};
use crate::tables::index::{Material, slots};
use crate::tables::opening::{self, Opening};
use crate::tables::table::{self, RESUME_EXTENSION, TABLE_EXTENSION};

/// Measured on the boards of 24 points: one thread's time for a slot, and the bytes of a slot in a pair being
/// solved and on disk.
const SLOT_TIME: Duration = Duration::from_nanos(90);
const SLOT_MEMORY: f64 = 5.2;
const SLOT_DISK: f64 = 0.37;
/// A block of the placing phase takes about as long as this many slots.
pub(super) const BLOCK_SLOTS: u64 = 5;
const BASE_MEMORY: u64 = 32 << 20;
const THREAD_MEMORY: u64 = 8 << 20;

/// The work that a folder needs to hold all tables up to a number of men.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) rules: Rules,
    pub(super) dir: PathBuf,
    /// The tables to solve, in order. Each stands for its twin with the sides swapped too.
    pub(super) pairs: Vec<Material>,
    /// The tables that are already whole on disk.
    pub(super) finished: HashSet<Material>,
    /// Whether the first plies of the placing phase are to be solved and stored.
    pub opening: bool,
    /// The files that will be made again, and why.
    pub damaged: Vec<TableError>,
}

/// An estimate of what a solve takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub slots: u64,
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    pub disk: u64,
}

/// A table and its twin, or the one table if the sides are equal.
pub(super) fn halves(pair: Material) -> Vec<Material> {
    let mut halves = vec![pair, pair.after_move()];
    halves.dedup();
    halves
}

/// Where the captures lead that compete with the moves into `table`; `None` if they end the game.
pub(super) fn smaller(table: Material) -> Option<Material> {
    Some(table.after_move().after_capture()).filter(|smaller| smaller.mover >= FEWEST_MEN)
}

impl Plan {
    pub(crate) fn new(rules: Rules, dir: &Path, max_men: Option<u32>) -> Result<Self, SolveError> {
        if rules.capture_per_mill() && rules.board().has_diagonals() {
            return Err(SolveError::CapturePerMill(rules.variant()));
        }
        if max_men.is_none() && !opening::is_solved_whole(&rules) {
            return Err(SolveError::EndgamesOnly(rules.variant()));
        }
        let mut plan = Self {
            rules,
            dir: dir.to_owned(),
            pairs: Vec::new(),
            finished: HashSet::new(),
            opening: false,
            damaged: Vec::new(),
        };
        let tables: Vec<_> = Material::all(&rules)
            .into_iter()
            .filter(|table| max_men.is_none_or(|most| table.men() <= most))
            .collect();
        for &table in &tables {
            if plan.is_whole(table, TABLE_EXTENSION)? {
                plan.finished.insert(table);
            }
        }
        plan.opening = max_men.is_none()
            && opening::is_stored(&rules)
            && !plan.is_sound(Opening::open(dir, &rules).and_then(|opening| opening.file.verify()))?;
        // A table on disk lacks the lengths of its wins. If a larger one needs them and they
        // were not kept, it is solved once more, in memory.
        let mut wanted: HashSet<_> =
            tables.iter().copied().filter(|table| !plan.finished.contains(table)).collect();
        for &pair in tables.iter().rev().filter(|table| table.mover <= table.other) {
            if halves(pair).iter().any(|half| wanted.contains(half)) {
                plan.pairs.insert(0, pair);
                for input in halves(pair).into_iter().filter_map(smaller) {
                    if !plan.is_whole(input, RESUME_EXTENSION)? {
                        wanted.insert(input);
                    }
                }
            }
        }
        Ok(plan)
    }

    fn is_whole(&mut self, table: Material, extension: &str) -> Result<bool, SolveError> {
        self.is_sound(table::open(&self.dir, &self.rules, table, extension).and_then(|file| file.verify()))
    }

    /// Whether a file has passed its check. One for other rules is not ours to replace.
    fn is_sound(&mut self, check: Result<(), TableError>) -> Result<bool, SolveError> {
        match check {
            Ok(()) => return Ok(true),
            Err(error) if error.is_missing() => {}
            Err(error @ TableError { fault: Fault::Foreign { .. } | Fault::Version(_), .. }) => {
                return Err(SolveError::Occupied(error));
            }
            Err(error) => self.damaged.push(error),
        }
        Ok(false)
    }

    pub(super) fn slots(&self, tables: impl IntoIterator<Item = Material>) -> u64 {
        tables.into_iter().map(|table| slots(self.rules.board(), table)).sum()
    }

    /// The tables that `pairs` read.
    pub(super) fn inputs(pairs: &[Material]) -> impl Iterator<Item = Material> {
        pairs.iter().flat_map(|&pair| halves(pair)).filter_map(smaller)
    }

    /// How many tables are already finished, and how many will be written.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.finished.len(), self.unwritten().count())
    }

    fn unwritten(&self) -> impl Iterator<Item = Material> {
        self.pairs.iter().flat_map(|&pair| halves(pair)).filter(|table| !self.finished.contains(table))
    }

    pub(crate) fn cost(&self, threads: usize) -> Cost {
        let placing = if self.opening { opening::size(&self.rules) } else { opening::Size::default() };
        let slots =
            placing.blocks * BLOCK_SLOTS + self.slots(self.pairs.iter().flat_map(|&pair| halves(pair)));
        let memory_at = |(i, &pair): (usize, &Material)| {
            let is_solved =
                |table: &Material| self.pairs[..i].iter().any(|&pair| halves(pair).contains(table));
            let held = self.slots(Self::inputs(&self.pairs[i + 1..]).filter(is_solved));
            held + (self.slots(halves(pair)) as f64 * SLOT_MEMORY) as u64
        };
        Cost {
            slots,
            time: SLOT_TIME.mul_f64(slots as f64 / threads as f64),
            memory: BASE_MEMORY
                + threads as u64 * THREAD_MEMORY
                + self.pairs.iter().enumerate().map(memory_at).fold(placing.memory, u64::max),
            disk: placing.disk + (self.slots(self.unwritten()) as f64 * SLOT_DISK) as u64,
        }
    }
}
