//! Reading a folder's results and lengths as the grades of a pack's parts.

use std::sync::Arc;

use rayon::prelude::*;

use super::error::PackError;
use super::slots::Slots;
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Bitboard, Move, Position};
use crate::system::memory::Zeroed;
use crate::system::tables::{fill_in_losses, unpack_results};
use crate::tables::opening::{Offsets, Opening, Span};
use crate::tables::pack::contents::Part;
use crate::tables::pack::grade::Grade;
use crate::tables::stamp::TableRules;
use crate::tables::storage::Storage;
use crate::tables::table::Table;
use crate::tables::{Material, TableError, TableSet, Wdl};

/// In place of the length of a position that is not lost.
const NO_LOSS: u8 = u8::MAX;
/// The rows whose long wins are found before they are put in their places.
const ROWS_AT_ONCE: usize = 1024;

/// One set of a folder.
pub(super) struct Solved {
    storage: Arc<dyn Storage>,
    pub rules: TableRules,
    pub set: TableSet,
}

impl Solved {
    pub fn open(storage: &Arc<dyn Storage>, rules: TableRules) -> Self {
        Self { storage: Arc::clone(storage), rules, set: TableSet::open(storage, rules).kept_in_memory() }
    }

    pub fn table(&self, material: Material) -> Result<Table, TableError> {
        Table::open(&*self.storage, &self.rules, material)
    }

    /// Those of all slots of a table or of a part of a stored ply, as if each were in the first band.
    pub fn results(&self, slots: &Slots) -> Result<Zeroed<Grade>, PackError> {
        let (rules, material, mut grades) =
            (&self.rules.rules, slots.material, Zeroed::new(slots.layout.len())?);
        let grade = |wdl| Grade::new(wdl, 0);
        let placed = rules.men() - material.mover_hand;
        match Span::all(rules).into_iter().find(|span| span.placed().contains(&placed)) {
            Some(span) => {
                let first = Offsets::new(rules, span).start(placed, material).expect("the span has the part");
                let opening = Opening::open(&*self.storage, &self.rules, span)?;
                unpack_results(&opening.results, first, &mut grades, grade)?;
            }
            None => unpack_results(&self.table(material)?.results, 0, &mut grades, grade)?,
        }
        Ok(grades)
    }

    /// Those of all slots of a part.
    pub fn grades(&self, part: &Part, slots: &Slots) -> Result<Zeroed<Grade>, PackError> {
        let mut grades = self.results(slots)?;
        let grade = |wdl, plies| Grade::new(wdl, part.edges.partition_point(|&edge| edge < plies));
        let Some(&first_edge) = part.edges.first() else { return Ok(grades) };
        if part.stats.longest_loss > first_edge {
            let losses: Vec<_> = (0..=u8::MAX).map(|plies| grade(Wdl::Loss, plies.into())).collect();
            let lost = Grade::new(Wdl::Loss, 0);
            fill_in_losses(&self.table(slots.material)?, &mut grades, lost, |plies| {
                losses[usize::from(plies)]
            })?;
        }
        if part.stats.longest_win > first_edge {
            let twin = Twin::read(self, slots.material.swapped())?;
            for first in (0..twin.slots.rows()).step_by(ROWS_AT_ONCE) {
                let rows = (first..twin.slots.rows().min(first + ROWS_AT_ONCE)).into_par_iter();
                let found: Option<Vec<_>> = rows.map(|row| twin.long_wins(row, first_edge, slots)).collect();
                for (slot, plies) in found.ok_or_else(|| self.failure())?.into_iter().flatten() {
                    // One that takes longer than the rules allow is a draw.
                    grades[slot] = grade(grades[slot].wdl(), plies);
                }
            }
        }
        Ok(grades)
    }

    fn failure(&self) -> PackError {
        self.set.take_errors().into_iter().next().map_or(PackError::Removed, PackError::from)
    }
}

/// The table that a part's quiet moves lead to. A folder has the lengths of losses alone, and a long
/// win is a move before a long loss.
struct Twin<'a> {
    set: &'a TableSet,
    slots: Slots,
    losses: Zeroed<u8>,
}

impl<'a> Twin<'a> {
    fn read(solved: &'a Solved, material: Material) -> Result<Self, PackError> {
        let (table, slots) = (solved.table(material)?, Slots::new(solved.rules.rules, material));
        let mut losses = Zeroed::new(slots.layout.len())?;
        unpack_results(&table.results, 0, &mut losses, |wdl| if wdl == Wdl::Loss { 0 } else { NO_LOSS })?;
        fill_in_losses(&table, &mut losses, 0, |plies| plies)?;
        Ok(Self { set: &solved.set, slots, losses })
    }

    /// The `part`'s slots and lengths of the wins of more than so many plies whose loser's men are
    /// those of one row here.
    fn long_wins(&self, row: usize, plies: u32, part: &Slots) -> Option<Vec<(usize, u32)>> {
        let (rules, len, mut found) = (&self.slots.rules, self.slots.layout.row_len, Vec::new());
        let (losses, hands) =
            (&self.losses[row * len..][..len], [part.material.mover_hand, part.material.other_hand]);
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            for (rank, &loss) in losses.iter().enumerate().filter(|&(_, &loss)| loss != NO_LOSS && u32::from(loss) >= plies) {
                let [losers, winners] = self.slots.men(row, rank);
                for to in winners {
                    for from in rules.reach(winners.len() + hands[0], to) & !(winners | losers) {
                        let before = Position::unkeyed([winners ^ to.bit() ^ from.bit(), losers], hands);
                        if self.is_quickest(&before, Move::new(Some(from), to), row, loss)? {
                            part.layout.for_each_slot([before.mover(), losers], |slot| found.push((slot, u32::from(loss) + 1)));
                        }
                    }
                }
            }
            Some(found)
        }))
    }

    /// Whether `step` is quiet and no move wins sooner than it does, by leading to a `loss` of that length.
    #[inline(always)]
    fn is_quickest(&self, position: &Position, step: Move, row: usize, loss: u8) -> Option<bool> {
        let (rules, layout) = (&self.slots.rules, &self.slots.layout);
        let loss_after = |men: Bitboard| self.losses[layout.slot_in(row, men)];
        let (men, empty) = (position.mover(), rules.empty(position));
        // Where a mill takes no man, closing it is a quiet move.
        let captures = !rules.line_wins() && !rules.victims(position.opponent()).is_empty();
        let is_quiet = |mv: Move| !captures || !rules.closes_mill(position, mv);
        for from in men {
            for to in rules.reach(position.mover_total(), from) & empty {
                if loss_after(men ^ from.bit() ^ to.bit()) < loss && is_quiet(Move::new(Some(from), to)) {
                    return Some(false);
                }
            }
        }
        let mut is_quickest = Some(is_quiet(step));
        rules.for_each_move(position, |mv| {
            if is_quickest == Some(true) && (mv.is_capture() || mv.from().is_none()) {
                is_quickest = self.set.gets(&position.play(mv), Wdl::Draw);
            }
        });
        is_quickest
    }
}
