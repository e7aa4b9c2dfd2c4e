//! One table on disk.
//!
//! Its slots go in stretches of 20,480. The first half of its blocks hold a stretch's results,
//! five to a byte, which the search reads in place. The second half hold the lengths of a
//! stretch's losses, packed with zstd. The length of a win is not stored, which halves the file:
//! it is one more than that of the shortest loss that a move leads to.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::for_each_chosen;
use super::file::{self, BlockFile, Draft, Fault, Header, TableError};
use super::index::{Layout, Material, slots};
use super::results::{self, STRETCH, stretch};
use super::stamp::stamp;
use super::value::{Value, Wdl};
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Position, Rules};

pub(super) const TABLE_EXTENSION: &str = "table";
/// The lengths of a table's wins, kept only while an unfinished solve may have to resume.
pub(super) const RESUME_EXTENSION: &str = "resume";

/// A table's positions, counted once for all their images, and its longest results in plies.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stats {
    #[serde(flatten)]
    pub material: Material,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub longest_win: u32,
    pub longest_loss: u32,
}

impl Stats {
    pub(super) fn drawn(material: Material, draws: u64) -> Self {
        Self { material, wins: 0, losses: 0, draws, longest_win: 0, longest_loss: 0 }
    }

    /// Counts positions that end in `plies`, which is the most so far.
    pub(super) fn decide(&mut self, plies: u32, positions: u64) {
        let (count, longest) = match Value::ending_in(plies).wdl() {
            _ if positions == 0 => return,
            Wdl::Win => (&mut self.wins, &mut self.longest_win),
            _ => (&mut self.losses, &mut self.longest_loss),
        };
        (*count, *longest) = (*count + positions, plies);
        self.draws -= positions;
    }
}

pub(super) fn path(dir: &Path, rules: &Rules, material: Material, extension: &str) -> PathBuf {
    dir.join(format!("{}-{}-{}.{extension}", rules.variant(), material.mover, material.other))
}

/// The values that are a `result`, in order and compressed.
fn pack_lengths(values: &[Value], result: Wdl) -> io::Result<Vec<u8>> {
    thread_local! {
        static COMPRESSOR: RefCell<zstd::bulk::Compressor<'static>> = RefCell::default();
    }
    let (mut kept, sign) = ([Value::DRAW; STRETCH], Value::ending_in(u32::from(result == Wdl::Win)).sign());
    let count = dispatch!(cpu => cpu.run(#[inline(always)] || {
        let mut count = 0;
        for_each_chosen(cpu, values, |value| value.sign() == sign, |slot| {
            kept[count] = values[slot];
            count += 1;
        });
        count
    }));
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(1)?;
        compressor.compress(bytemuck::cast_slice(&kept[..count]))
    })
}

fn unpack_lengths(file: &BlockFile<Stats>, block: usize) -> Result<Vec<Value>, TableError> {
    let bytes = zstd::bulk::decompress(file.block(block)?, STRETCH);
    Ok(bytemuck::cast_slice(&bytes.map_err(|_| file.error(Fault::Block(block)))?).to_vec())
}

fn header(rules: &Rules, stats: Stats, blocks: usize) -> Header<Stats> {
    Header { rules: stamp(rules, stats.material.men(), false), blocks, about: stats }
}

pub(super) fn write_table(
    dir: &Path,
    rules: &Rules,
    stats: Stats,
    values: &[Value],
) -> Result<Draft, TableError> {
    let stretches = values.len().div_ceil(STRETCH);
    let make_block = |block: usize| match block.checked_sub(stretches) {
        None => Ok(results::pack(stretch(values, block), |value| value.wdl())),
        Some(number) => pack_lengths(stretch(values, number), Wdl::Loss),
    };
    file::write(
        &path(dir, rules, stats.material, TABLE_EXTENSION),
        &header(rules, stats, 2 * stretches),
        make_block,
    )
}

pub(super) fn write_resume(
    dir: &Path,
    rules: &Rules,
    stats: Stats,
    values: &[Value],
) -> Result<Draft, TableError> {
    let header = header(rules, stats, values.len().div_ceil(STRETCH));
    let make_block = |block| pack_lengths(stretch(values, block), Wdl::Win);
    file::write(&path(dir, rules, stats.material, RESUME_EXTENSION), &header, make_block)
}

/// Opens the file that should hold `material` under `rules`, and makes sure that it does.
pub(super) fn open(
    dir: &Path,
    rules: &Rules,
    material: Material,
    extension: &str,
) -> Result<BlockFile<Stats>, TableError> {
    let file = BlockFile::<Stats>::open(&path(dir, rules, material, extension))?;
    file.require_rules(&stamp(rules, material.men(), false))?;
    let found = file.header.about.material;
    if found != material {
        return Err(file.error(Fault::Foreign { found: found.to_string(), wanted: material.to_string() }));
    }
    Ok(file)
}

#[derive(Debug)]
pub(super) struct Table {
    pub file: BlockFile<Stats>,
    /// Made at the first look-up: a large one takes some milliseconds.
    layout: OnceCell<Layout>,
    rules: Rules,
}

impl Table {
    pub(super) fn open(dir: &Path, rules: &Rules, material: Material) -> Result<Self, TableError> {
        let file = open(dir, rules, material, TABLE_EXTENSION)?;
        let slots = slots(rules.board(), material) as usize;
        if file.header.blocks != 2 * slots.div_ceil(STRETCH) || !results::fit(&file, slots) {
            return Err(file.error(Fault::Header));
        }
        Ok(Self { file, layout: OnceCell::new(), rules: *rules })
    }

    #[inline(always)]
    pub(super) fn slot(&self, cpu: impl Cpu, position: &Position) -> usize {
        let layout =
            self.layout.get_or_init(|| Layout::new(self.rules.board(), self.file.header.about.material));
        layout.slot(cpu, position.mover(), position.opponent())
    }

    /// The plies to the end from a slot that is a loss.
    pub(super) fn loss_plies(&self, slot: usize) -> Result<u32, TableError> {
        let block = self.file.header.blocks / 2 + slot / STRETCH;
        let earlier =
            self.file.results(slot - slot % STRETCH..slot)?.iter().filter(|&&wdl| wdl == Wdl::Loss).count();
        let value = unpack_lengths(&self.file, block)?.get(earlier).copied();
        value.map(|value| value.plies_before() - 1).ok_or_else(|| self.file.error(Fault::Block(block)))
    }

    /// Reads the whole table into `values`, with the lengths of its wins from `resume`.
    pub(super) fn load(&self, resume: &BlockFile<Stats>, values: &mut [Value]) -> Result<(), TableError> {
        values.par_chunks_mut(STRETCH).enumerate().try_for_each(|(stretch, values)| {
            let mut losses = unpack_lengths(&self.file, self.file.header.blocks / 2 + stretch)?.into_iter();
            let mut wins = unpack_lengths(resume, stretch)?.into_iter();
            let results = self.file.results(stretch * STRETCH..stretch * STRETCH + values.len())?;
            for (value, wdl) in values.iter_mut().zip(results) {
                let next = match wdl {
                    Wdl::Loss => losses.next(),
                    Wdl::Draw => Some(Value::DRAW),
                    Wdl::Win => wins.next(),
                };
                *value = next.ok_or_else(|| resume.error(Fault::Block(stretch)))?;
            }
            Ok(())
        })
    }
}
