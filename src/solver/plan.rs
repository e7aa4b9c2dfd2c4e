//! What is left to solve in a folder.

use std::collections::HashSet;

use rayon::prelude::*;

use super::error::Failure;
use super::graph::{self, Extent, twins};
use crate::rules::{Blocked, MillReturn, RuleOption, TakeFromMills};
use crate::system::tables::write::RESUME_EXTENSION;
use crate::system::tables::{Folder, verify_blocks};
use crate::tables::error::Fault;
use crate::tables::metric::Metric;
use crate::tables::opening::{Opening, Span};
use crate::tables::stamp::{TABLE_EXTENSION, TableRules};
use crate::tables::{Material, TableError, table};

/// The work that a folder needs to hold one set of tables.
#[derive(Debug)]
pub(crate) struct Plan {
    pub rules: TableRules,
    pub(super) folder: Folder,
    /// The tables to solve, in order. Each stands for its twin too.
    pub(super) pairs: Vec<Material>,
    /// The tables that are already whole on disk.
    pub(super) finished: HashSet<Material>,
    /// The plies of the placing phase to store.
    pub(super) openings: Vec<Span>,
    /// The files that will be made again, and why.
    pub damaged: Vec<TableError>,
}

/// Refuses the rules that the solver cannot honour in these tables.
fn check_rules(TableRules { rules, .. }: &TableRules, tables: &[Material]) -> Result<(), Failure> {
    let has_hands = tables.iter().any(|table| table.in_hand() > 0);
    let beyond_tables = [
        (rules.mills_count_once(), RuleOption::MillsCountOnce, "the spent points multiply the positions"),
        (rules.intervention(), RuleOption::Intervention, "a move can then take two men, and without a mill"),
        (
            rules.blocked() == Blocked::Freed,
            RuleOption::Blocked,
            "no table holds whose turn it is to free the other",
        ),
        (
            rules.mill_return() == MillReturn::IfBroken,
            RuleOption::MillReturn,
            "the solver knows only the ban that holds",
        ),
        (
            2 * rules.men() > rules.board().points().len(),
            RuleOption::Men,
            "the board has no room for them all",
        ),
        (
            has_hands && rules.start().has_customs(),
            RuleOption::MoveWhilePlacing,
            "no table holds local rules of placing",
        ),
    ];
    if let Some((_, option, cause)) = beyond_tables.into_iter().find(|&(applies, ..)| applies) {
        Err(Failure::Unsolvable { variant: rules.variant(), option, value: rules.in_force(option), cause })
    } else if rules.has_bans() && rules.take_from_mills() == TakeFromMills::Never {
        Err(Failure::BanWithoutCapture)
    } else if rules.capture_per_mill() && rules.board().has_diagonals() {
        Err(Failure::CapturePerSlide(rules.variant()))
    } else if rules.capture_per_mill() && has_hands {
        Err(Failure::CapturePerPlacement(rules.variant()))
    } else {
        Ok(())
    }
}

impl Plan {
    /// Checks every byte of what the folder has already.
    pub fn new(rules: TableRules, folder: &Folder, extent: Extent) -> Result<Self, Failure> {
        let tables = graph::tables(&rules.rules, extent);
        check_rules(&rules, &tables)?;
        let (pairs, finished, openings, damaged) = Default::default();
        let mut plan = Self { rules, folder: folder.clone(), pairs, finished, openings, damaged };
        let checks: Vec<_> = tables.par_iter().map(|&table| plan.check(table, TABLE_EXTENSION)).collect();
        for (&table, check) in tables.iter().zip(checks) {
            if plan.is_sound(check)? {
                plan.finished.insert(table);
            }
        }
        for span in Span::all(&rules.rules).into_iter().filter(|_| matches!(extent, Extent::Whole)) {
            let opening = Opening::open(folder, &rules, span);
            if !plan.is_sound(opening.and_then(|opening| verify_blocks(&opening.results.file)))? {
                plan.openings.push(span);
            }
        }
        plan.choose_pairs(&tables)?;
        Ok(plan)
    }

    /// A table on disk lacks the lengths of its wins. If a larger one needs them and they were not
    /// kept, it is solved once more, in memory.
    fn choose_pairs(&mut self, tables: &[Material]) -> Result<(), Failure> {
        let mut wanted: HashSet<_> =
            tables.iter().copied().filter(|table| !self.finished.contains(table)).collect();
        for &pair in tables.iter().rev().filter(|&&table| table <= table.swapped()) {
            if twins(pair).iter().any(|table| wanted.contains(table)) {
                self.pairs.push(pair);
                for input in self.needed_with_lengths(&[pair]) {
                    if !self.is_sound(self.check(input, RESUME_EXTENSION))? {
                        wanted.insert(input);
                    }
                }
            }
        }
        self.pairs.reverse();
        Ok(())
    }

    fn check(&self, table: Material, extension: &str) -> Result<(), TableError> {
        verify_blocks(&table::open_file(&self.folder, &self.rules, table, extension)?)
    }

    /// Whether a file has passed its check. One that is sound but not the right one is not ours to replace.
    fn is_sound(&mut self, check: Result<(), TableError>) -> Result<bool, Failure> {
        match check {
            Ok(()) => return Ok(true),
            Err(error) if error.is_missing() => {}
            Err(error) if error.is_damage() => self.damaged.push(error),
            Err(error @ TableError { fault: Fault::Misnamed(_), .. }) => return Err(error.into()),
            Err(error) => return Err(Failure::Occupied(error)),
        }
        Ok(false)
    }

    /// The tables whose lengths `pairs` read. Distance to zeroing needs only results.
    pub(super) fn needed_with_lengths(&self, pairs: &[Material]) -> Vec<Material> {
        let to_mate = pairs.iter().filter(|&&pair| self.rules.metric(pair) == Metric::Dtm);
        to_mate.flat_map(|&pair| twins(pair)).filter_map(Material::after_capture).collect()
    }

    /// How many tables are already finished, and how many will be written.
    #[cfg(feature = "cli")]
    pub fn counts(&self) -> (usize, usize) {
        (self.finished.len(), self.unwritten().count())
    }

    pub(super) fn unwritten(&self) -> impl Iterator<Item = Material> {
        self.pairs.iter().flat_map(|&pair| twins(pair)).filter(|table| !self.finished.contains(table))
    }
}
