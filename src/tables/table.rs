//! Reading one table.
//!
//! The first half of its blocks hold the results of 20,480 slots each. The second half hold the
//! lengths of the losses among those slots, a byte each, compressed with zstd. The length of a win
//! is not stored, which halves the file: it follows from the shortest loss that a move leads to.

use once_cell::sync::OnceCell;
use serde::{Deserialize, Serialize};

use super::Material;
use super::cache::Caches;
use super::error::{Fault, TableError};
use super::file::BlockFile;
use super::index::{Layout, slots};
use super::metric::Metric;
use super::results::{BLOCK_SLOTS, Results, STRETCHES};
use super::stamp::{TABLE_EXTENSION, TableRules};
use super::storage::Storage;
use crate::rules::{Board, Position};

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
    #[inline(always)]
    pub fn longest(&self) -> u32 {
        self.longest_win.max(self.longest_loss)
    }
}

/// Opens the file that should hold `material` under `rules`, and makes sure that it does.
pub(crate) fn open_file(
    storage: &dyn Storage,
    rules: &TableRules,
    material: Material,
    extension: &str,
) -> Result<BlockFile<Stats>, TableError> {
    let file = BlockFile::<Stats>::open(storage, &rules.table_name(material, extension))?;
    let found = file.header.about.material;
    file.require_stamp(rules.table_stamp(found))?;
    if found != material {
        return Err(file.error(Fault::Misnamed(rules.table_name(found, extension))));
    }
    Ok(file)
}

#[derive(Debug)]
pub(crate) struct Table {
    pub results: Results<Stats>,
    pub metric: Metric,
    board: Board,
    /// Made at the first look-up: a large one takes some milliseconds.
    layout: OnceCell<Layout>,
}

impl Table {
    pub fn open(storage: &dyn Storage, rules: &TableRules, material: Material) -> Result<Self, TableError> {
        let (board, file) = (rules.rules.board(), open_file(storage, rules, material, TABLE_EXTENSION)?);
        let results = Results::new(file, slots(board, material) as usize);
        if results.file.header.blocks != 2 * results.blocks() {
            return Err(results.file.error(Fault::Header));
        }
        Ok(Self { results, metric: rules.metric(material), board, layout: OnceCell::new() })
    }

    pub fn material(&self) -> Material {
        self.results.file.header.about.material
    }

    /// The plies of its longest result.
    #[inline(always)]
    pub fn longest(&self) -> u32 {
        self.results.file.header.about.longest()
    }

    #[inline(always)]
    pub(super) fn slot(&self, position: &Position) -> usize {
        let layout = self.layout.get_or_init(|| Layout::new(self.board, self.material()));
        layout.slot(position.mover(), position.opponent())
    }

    /// Appends the bytes of the losses whose results are in one block.
    pub fn append_losses(&self, block: usize, out: &mut Vec<u8>) -> Result<(), TableError> {
        self.results.file.decompress_block(self.results.blocks() + block, BLOCK_SLOTS, out)
    }

    /// The length of the loss in a slot.
    pub(super) fn loss_plies(&self, cache: &Caches, slot: usize) -> Result<u32, TableError> {
        let (file, block) = (&self.results.file, slot / BLOCK_SLOTS);
        let (number, (stretch, within)) =
            (self.results.blocks() + block, self.results.place_in_stretch(cache, slot)?);
        // The cache keeps the counts by stretch in front of the lengths.
        let load = |bytes: &mut Vec<u8>| {
            bytes.extend(self.results.losses_by_stretch(cache, slot)?.map(u16::to_le_bytes).as_flattened());
            self.append_losses(block, bytes)
        };
        let byte = cache.lengths.with((file, number), load, |bytes| {
            let (counts, lengths) = bytes.split_at(size_of::<[u16; STRETCHES]>());
            lengths.get(usize::from(u16::from_le_bytes(counts.as_chunks().0[stretch]) + within)).copied()
        })?;
        byte.map(|byte| self.metric.loss_plies(byte)).ok_or_else(|| file.error(Fault::Block(number)))
    }
}
