//! Checking every position of a pack against the tables that it was made from.

use std::path::Path;

use rayon::prelude::*;

use super::PackError;
use super::grades::Solved;
use super::slots::Slots;
use crate::cpu::{Cpu, dispatch};
use crate::rules::Position;
use crate::system::tables::Folder;
use crate::tables::index::slots;
use crate::tables::pack::contents::Part;
use crate::tables::pack::grade::Grade;
use crate::tables::pack::{BLOCK_SLOTS, Pack, leaves_out};
use crate::tables::{Material, TableSet};

/// The decoded parts stay in memory for so many captures, and are decoded anew for longer series.
const HELD_LEVELS: u32 = 3;

pub(crate) struct Comparison {
    solved: Solved,
    packed: TableSet,
}

impl Comparison {
    pub fn new(pack: Pack, dir: &Path) -> Self {
        let rules = pack.rules;
        Self { solved: Solved::open(&Folder::to_read(dir), rules), packed: TableSet::of_pack(pack, rules) }
    }

    fn pack(&self) -> &Pack {
        self.packed.pack().expect("the set was made of one")
    }

    fn materials(&self) -> Vec<Material> {
        self.pack().contents.parts.iter().map(Part::material).collect()
    }

    /// The work in all.
    pub fn slots(&self) -> u64 {
        self.materials().into_iter().map(|material| slots(self.packed.rules().board(), material)).sum()
    }

    /// Ends at the first difference. `advance` hears of the slots done.
    pub fn run(&mut self, advance: impl Fn(u64)) -> Result<(), PackError> {
        let (materials, mut first) = (self.materials(), 0);
        for level in materials.chunk_by(|a, b| a.level() == b.level()) {
            for number in first..first + level.len() {
                let decoded = self.decode(number)?;
                let pack = self.packed.pack_mut().expect("the set was made of one");
                pack.hold(number, if level[0].in_hand() == 0 { decoded } else { Vec::new() });
                let is_past = |earlier: &Material| {
                    level[0].in_hand() > 0 || earlier.men() + HELD_LEVELS <= level[0].men()
                };
                (0..first)
                    .filter(|&earlier| is_past(&materials[earlier]))
                    .for_each(|earlier| pack.hold(earlier, Vec::new()));
            }
            for &material in level {
                if material.in_hand() == 0 && material.mover <= material.other {
                    self.recover(material)?;
                }
                advance(slots(self.packed.rules().board(), material));
            }
            first += level.len();
        }
        Ok(())
    }

    /// Decodes all that is stored of a part, lengths included.
    fn decode(&self, number: usize) -> Result<Vec<Grade>, PackError> {
        let (pack, rules) = (self.pack(), *self.packed.rules());
        let (part, slots) =
            (&pack.contents.parts[number], Slots::new(rules, pack.contents.parts[number].material()));
        let mut decoded = vec![Grade::DRAW; part.slots(rules.board())];
        if decoded.is_empty() {
            return Ok(decoded);
        }
        let solved = self.solved.grades(part, &slots)?;
        let describe = |grade: Grade| {
            let entry = grade.entry(&part.edges, part.longest());
            format!("a {} of {} to {} plies", entry.wdl, entry.least, entry.most)
        };
        decoded.par_chunks_mut(BLOCK_SLOTS).enumerate().try_for_each(|(block, decoded)| {
            dispatch!(cpu => cpu.run(#[inline(always)] || {
                for (slot, grade) in (block * BLOCK_SLOTS..).zip(decoded) {
                    let Some(position) = slots.packed_position(slot) else { continue };
                    *grade = pack.decode(cpu, number, slot, &position, part.edges.len())?;
                    if *grade != solved[slot] {
                        return Err(self.difference(&position, describe(*grade), describe(solved[slot])));
                    }
                }
                Ok(())
            }))
        })?;
        Ok(decoded)
    }

    /// Looks up each position of a table that is left out. Taken in the order of the twin's slots,
    /// their moves stay within a row.
    fn recover(&self, material: Material) -> Result<(), PackError> {
        let [own, twin] = [material, material.swapped()].map(|table| Slots::new(*self.packed.rules(), table));
        let solved = self.solved.results(&own)?;
        (0..twin.rows()).into_par_iter().try_for_each_init(Vec::new, |row_results, row| {
            dispatch!(cpu => cpu.run(#[inline(always)] || {
                let position = |rank| {
                    let [other, mover] = twin.men(row, rank);
                    Position::unkeyed([mover, other], [0, 0])
                };
                let result = |position: Position| solved[own.layout.slot(position.mover(), position.opponent())];
                row_results.clear();
                row_results.extend((0..twin.layout.row_len).map(|rank| result(position(rank))));
                for (rank, solved) in row_results.iter().enumerate().filter(|&(rank, _)| leaves_out(&own.rules, &position(rank))) {
                    let packed = self.packed.wdl(&position(rank));
                    if packed != Some(solved.wdl()) {
                        let packed = packed.map_or("nothing".into(), |wdl| format!("a {wdl}"));
                        return Err(self.difference(&position(rank), packed, format!("a {}", solved.wdl())));
                    }
                }
                Ok(())
            }))
        })
    }

    #[cold]
    fn difference(&self, position: &Position, packed: String, solved: String) -> PackError {
        PackError::Differs { fen: self.packed.rules().fen(position), packed, solved }
    }
}
