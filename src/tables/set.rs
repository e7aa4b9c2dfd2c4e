//! The tables of a folder, open for look-ups.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::index::{Material, SIZES};
use super::opening::{self, Opening};
use super::table::Table;
use super::{TableError, Wdl};
use crate::cpu::{Cpu, Portable};
use crate::rules::{FEWEST_MEN, Position, Rules};

/// What a folder holds for one set of rules.
///
/// A look-up gives the true value or none. What went wrong waits in [`Tables::take_errors`], and
/// the sound blocks of a damaged file stay in use.
#[derive(Debug)]
pub(crate) struct Tables {
    rules: Rules,
    /// By the mover's men, then the other side's.
    tables: [[Option<Box<Table>>; SIZES]; SIZES],
    opening: Option<Opening>,
    faults: Mutex<Faults>,
}

#[derive(Debug, Default)]
struct Faults {
    unreported: Vec<TableError>,
    blamed: HashSet<PathBuf>,
}

/// A position's place in its table, on its way into the cache.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    table: &'a Table,
    index: usize,
}

impl Tables {
    /// Opens what there is. This reads only the files' headers.
    pub(crate) fn open(dir: &Path, rules: &Rules) -> Self {
        let mut set =
            Self { rules: *rules, tables: Default::default(), opening: None, faults: Mutex::default() };
        for material in Material::all(rules) {
            let table = set.or_blame(Table::open(dir, rules, material));
            set.tables[material.mover as usize][material.other as usize] = table.map(Box::new);
        }
        if opening::is_stored(rules) {
            set.opening = set.or_blame(Opening::open(dir, rules));
        }
        set
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.iter().flatten().all(Option::is_none)
    }

    /// The faults found since the last call. Each file is named once.
    pub(crate) fn take_errors(&self) -> Vec<TableError> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner).unreported)
    }

    #[inline(always)]
    fn or_blame<T>(&self, result: Result<T, TableError>) -> Option<T> {
        result.map_err(|error| self.blame(error)).ok()
    }

    #[cold]
    fn blame(&self, error: TableError) {
        let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
        if !error.is_missing() && faults.blamed.insert(error.path.clone()) {
            faults.unreported.push(error);
        }
    }

    #[inline(always)]
    fn table(&self, material: Material) -> Option<&Table> {
        self.tables.get(material.mover as usize)?.get(material.other as usize)?.as_deref()
    }

    /// Whether the position's placing can end in a table without a capture.
    pub(crate) fn reach(&self, position: &Position) -> bool {
        let all_placed = Material { mover: position.mover_total(), other: position.opponent_total() };
        all_placed.mover.min(all_placed.other) < FEWEST_MEN
            || self.table(all_placed).or(self.table(all_placed.after_move())).is_some()
    }

    /// Whether the position's result is stored.
    pub(crate) fn knows(&self, position: &Position) -> bool {
        self.wdl(Portable, position).is_some()
    }

    /// Where an unfinished position lies, if both hands are empty and its table is there.
    #[inline(always)]
    pub(super) fn locate(&self, cpu: impl Cpu, position: &Position) -> Option<Slot<'_>> {
        let table = self.table(Material::of(position)).filter(|_| !position.is_placing())?;
        let index = table.slot(cpu, position);
        table.file.prefetch_result(index);
        Some(Slot { table, index })
    }

    #[inline(always)]
    pub(super) fn read(&self, slot: Slot) -> Option<Wdl> {
        self.or_blame(slot.table.file.result(slot.index))
    }

    /// The result of a position that is finished, in a table or among the stored plies.
    #[inline(always)]
    pub(crate) fn wdl(&self, cpu: impl Cpu, position: &Position) -> Option<Wdl> {
        if let Some(outcome) = self.rules.outcome(position) {
            Some(Wdl::of(outcome, position.side()))
        } else if position.is_placing() {
            let opening = self.opening.as_ref()?;
            self.or_blame(opening.file.result(opening.slot(cpu, position)?))
        } else {
            self.read(self.locate(cpu, position)?)
        }
    }

    /// The plies to the end of a won or lost position with empty hands, if the winner hurries
    /// and the loser delays.
    pub(crate) fn plies(&self, position: &Position) -> Option<u32> {
        if let Some(outcome) = self.rules.outcome(position) {
            return outcome.winner.map(|_| 0);
        }
        let slot = self.locate(Portable, position)?;
        match self.read(slot)? {
            Wdl::Draw => None,
            Wdl::Loss => self.or_blame(slot.table.loss_plies(slot.index)),
            Wdl::Win => {
                let mut shortest = None;
                for child in self.rules.moves(position).into_iter().map(|mv| position.play(mv)) {
                    if self.wdl(Portable, &child)? == Wdl::Loss {
                        shortest = Some(shortest.unwrap_or(u32::MAX).min(self.plies(&child)? + 1));
                    }
                }
                shortest
            }
        }
    }
}
