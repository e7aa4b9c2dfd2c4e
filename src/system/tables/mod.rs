//! Tables on disk: reading a folder's files, writing them, and looking the folder over.

#[cfg(feature = "cli")]
mod audit;
mod folder;
mod source;
pub(crate) mod write;

use std::path::Path;

#[cfg(feature = "cli")]
pub(crate) use audit::{gaps, is_pack, mixed_rules, open_pack, stats, verify};
pub(crate) use folder::{Folder, list};

use rayon::prelude::*;

use crate::rules::Rules;
use crate::tables::file::BlockFile;
use crate::tables::results::{BLOCK_SLOTS, DIGITS, Results};
use crate::tables::table::Table;
use crate::tables::{TableError, Tables, Wdl};

impl Tables {
    /// The tables for `rules` in a folder that `merels solve` has filled, or in a pack. Only headers
    /// are read now, and the rest as positions ask for it.
    ///
    /// ```
    /// use merels::rules::{Rules, Variant};
    /// use merels::tables::{Tables, Wdl};
    ///
    /// # let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/tables-v1");
    /// let rules = Rules::new(Variant::Six);
    /// let value = Tables::open(dir, &rules)?.value(&rules.start())?;
    /// assert_eq!(value.map(|value| value.wdl), Some(Wdl::Draw));
    /// # Ok::<(), merels::tables::TableError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the folder holds none for these rules, or a file that should be is damaged or is for others.
    pub fn open(dir: impl AsRef<Path>, rules: &Rules) -> Result<Self, TableError> {
        Self::checked(Folder::to_read(dir.as_ref()), rules)
    }
}

pub(crate) fn verify_blocks<T>(file: &BlockFile<T>) -> Result<(), TableError> {
    const BLOCKS_AT_ONCE: usize = 256;
    let blocks = file.header.blocks;
    let check = |first| file.read_blocks(first..blocks.min(first + BLOCKS_AT_ONCE), |_, _| Some(()));
    (0..blocks).step_by(BLOCKS_AT_ONCE).try_for_each(check)
}

/// Fills `values` with what `value_of` makes of the results from one slot on.
pub(crate) fn unpack_results<T: Sync, V: Copy + Send + Sync>(
    results: &Results<T>,
    first_slot: usize,
    values: &mut [V],
    value_of: impl Fn(Wdl) -> V,
) -> Result<(), TableError> {
    const SLOTS_AT_ONCE: usize = 16 * BLOCK_SLOTS;
    let fives = DIGITS.map(|five| five.map(&value_of));
    values.par_chunks_mut(SLOTS_AT_ONCE).enumerate().try_for_each(|(number, values)| {
        let first = first_slot + number * SLOTS_AT_ONCE;
        let packed = results.packed(first / BLOCK_SLOTS..(first + values.len()).div_ceil(BLOCK_SLOTS))?;
        let unpacked: Vec<_> = packed.into_iter().map(|byte| fives[usize::from(byte)]).collect();
        values.copy_from_slice(&unpacked.as_flattened()[first % BLOCK_SLOTS..][..values.len()]);
        Ok(())
    })
}

/// Replaces each of a table's `values` that is `lost` by what its length makes of it.
pub(crate) fn fill_in_losses<T: Copy + PartialEq + Send + Sync>(
    table: &Table,
    values: &mut [T],
    lost: T,
    value_of: impl Fn(u8) -> T + Sync,
) -> Result<(), TableError> {
    values.par_chunks_mut(BLOCK_SLOTS).enumerate().try_for_each(|(block, values)| {
        let (mut bytes, mut next) = (Vec::new(), 0);
        table.append_losses(block, &mut bytes)?;
        bytes.resize(BLOCK_SLOTS + 1, 0);
        for value in values {
            let (is_lost, plies) = (*value == lost, table.metric.loss_plies(bytes[next]) as u8);
            *value = std::hint::select_unpredictable(is_lost, value_of(plies), *value);
            next += usize::from(is_lost);
        }
        Ok(())
    })
}
