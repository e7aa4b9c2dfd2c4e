//! Solved tables on their way to the disk, and back.

use std::io;

use bytemuck::{cast, cast_slice_mut};
use rayon::prelude::*;

use super::batch::for_each_chosen;
use super::dtm::Dtm;
use super::retrograde::{DTZ_WIN, Solved};
use crate::cpu::{Cpu, dispatch};
use crate::system::tables::write::{PendingFile, RESUME_EXTENSION, compress};
use crate::system::tables::{Folder, fill_in_losses, unpack_results};
use crate::tables::error::Fault;
use crate::tables::file::{BlockFile, Header};
use crate::tables::metric::Metric;
use crate::tables::results::{BLOCK_SLOTS, PER_BYTE};
use crate::tables::stamp::{TABLE_EXTENSION, TableRules};
use crate::tables::storage::Storage;
use crate::tables::table::{Stats, Table};
use crate::tables::{TableError, Wdl};

fn block(values: &[u8], number: usize) -> &[u8] {
    &values[number * BLOCK_SLOTS..values.len().min((number + 1) * BLOCK_SLOTS)]
}

/// The results of a block's values, five to a byte.
fn pack_results(values: &[u8], is_win: impl Fn(u8) -> bool) -> Vec<u8> {
    /// Multiplied by it, the fifth byte of a word is the first five as digits in base three.
    const WEIGHTS: u64 = u64::from_le_bytes([81, 27, 9, 3, 1, 0, 0, 0]);
    let mut digits = [0; BLOCK_SLOTS + 8];
    dispatch!(cpu => cpu.run(#[inline(always)] || {
        for (digit, &value) in digits.iter_mut().zip(values) {
            *digit = Wdl::Draw as u8 * u8::from(value == 0) + Wdl::Win as u8 * u8::from(is_win(value));
        }
    }));
    let words = digits.array_windows().step_by(PER_BYTE).take(values.len().div_ceil(PER_BYTE));
    words.map(|&word| (u64::from_le_bytes(word).wrapping_mul(WEIGHTS) >> 32) as u8).collect()
}

/// The values of a block that are `chosen`, in order and compressed.
fn pack_lengths(values: &[u8], chosen: impl Fn(u8) -> bool) -> io::Result<Vec<u8>> {
    let mut kept = [0; BLOCK_SLOTS];
    let count = dispatch!(cpu => cpu.run(#[inline(always)] || {
        let mut count = 0;
        for_each_chosen(cpu, values, &chosen, |slot| {
            kept[count] = values[slot];
            count += 1;
        });
        count
    }));
    compress(&kept[..count])
}

pub(super) fn write_table(
    folder: &Folder,
    rules: &TableRules,
    solved: &Solved,
) -> Result<PendingFile, TableError> {
    let (material, values) = (solved.stats.material, &solved.values[..]);
    let (metric, blocks) = (rules.metric(material), values.len().div_ceil(BLOCK_SLOTS));
    // The tables with men in hand are ten times the rest, and no search or proof waits for them.
    let compressed = material.in_hand() > 0;
    let make_block = |number: usize| match (number.checked_sub(blocks), metric) {
        (None, Metric::Dtm) => {
            Ok(pack_results(block(values, number), |value| cast::<_, Dtm>(value).is_win()))
        }
        (None, Metric::Dtz) => {
            let results = pack_results(block(values, number), |value| value == DTZ_WIN);
            if compressed { compress(&results) } else { Ok(results) }
        }
        (Some(number), Metric::Dtm) => {
            pack_lengths(block(values, number), |value| cast::<_, Dtm>(value).is_loss())
        }
        (Some(number), Metric::Dtz) => {
            pack_lengths(block(values, number), |value| (1..DTZ_WIN).contains(&value))
        }
    };
    let header =
        Header { rules: rules.table_stamp(material), blocks: 2 * blocks, compressed, about: solved.stats };
    let version = if metric == Metric::Dtm { 1 } else { 2 };
    PendingFile::write(
        folder.path(&rules.table_name(material, TABLE_EXTENSION)),
        (version, &header),
        make_block,
    )
}

/// Writes the lengths of the wins of a table by distance to mate.
pub(super) fn write_resume(
    folder: &Folder,
    rules: &TableRules,
    solved: &Solved,
) -> Result<PendingFile, TableError> {
    let (material, values) = (solved.stats.material, &solved.values[..]);
    let blocks = values.len().div_ceil(BLOCK_SLOTS);
    let header =
        Header { rules: rules.table_stamp(material), blocks, compressed: false, about: solved.stats };
    let make_block = |number| pack_lengths(block(values, number), |value| cast::<_, Dtm>(value).is_win());
    PendingFile::write(folder.path(&rules.table_name(material, RESUME_EXTENSION)), (1, &header), make_block)
}

/// Reads a table's results into `values`, each as the shortest of its kind.
pub(super) fn load_results(table: &Table, values: &mut [u8]) -> Result<(), TableError> {
    unpack_results(&table.results, 0, cast_slice_mut(values), Dtm::shortest)
}

/// Makes draws of those losses among a table's `results` that take more than so many plies.
pub(super) fn drop_slow_losses(table: &Table, plies: u32, results: &mut [u8]) -> Result<(), TableError> {
    let lost = Dtm::shortest(Wdl::Loss);
    let value_of = |length| if u32::from(length) > plies { Dtm::DRAW } else { lost };
    fill_in_losses(table, cast_slice_mut(results), lost, value_of)
}

/// Reads a table by distance to mate into `values`, with the lengths of its wins from `resume`.
pub(super) fn load_with_lengths(
    table: &Table,
    resume: &BlockFile<Stats>,
    values: &mut [u8],
) -> Result<(), TableError> {
    load_results(table, values)?;
    values.par_chunks_mut(BLOCK_SLOTS).enumerate().try_for_each(|(number, values)| {
        let (mut losses, mut wins) = (Vec::new(), Vec::new());
        table.append_losses(number, &mut losses)?;
        resume.decompress_block(number, BLOCK_SLOTS, &mut wins)?;
        let (mut losses, mut wins) = (losses.into_iter(), wins.into_iter());
        for value in values.iter_mut().filter(|value| **value != 0) {
            let length = if cast::<_, Dtm>(*value).is_win() { wins.next() } else { losses.next() };
            *value = length.ok_or_else(|| resume.error(Fault::Block(number)))?;
        }
        Ok(())
    })
}
