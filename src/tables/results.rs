//! Runs of results in a file: five to a byte, and a page of such bytes to a block.

use std::ops::Range;

use once_cell::sync::OnceCell;

use super::cache::Caches;
use super::file::{BlockFile, decompress};
use super::{TableError, Wdl};
use crate::cpu::{Cpu, dispatch};

pub(crate) const PER_BYTE: usize = 5;
pub(crate) const BLOCK_BYTES: usize = 4096;
pub(crate) const BLOCK_SLOTS: usize = PER_BYTE * BLOCK_BYTES;
/// Losses are counted by stretches of a block, so that finding one's length need not count them all.
const STRETCH_BYTES: usize = 64;
pub(super) const STRETCHES: usize = BLOCK_BYTES / STRETCH_BYTES;

/// The five results of each byte: its digits in base three, lowest first.
pub(crate) static DIGITS: [[Wdl; PER_BYTE]; 256] = {
    let mut digits = [[Wdl::Draw; PER_BYTE]; 256];
    let mut i = 0;
    while i < 256 * PER_BYTE {
        let (byte, place) = (i / PER_BYTE, i % PER_BYTE);
        digits[byte][place] = Wdl::ALL[byte / 3usize.pow(place as u32) % 3];
        i += 1;
    }
    digits
};

/// A file that starts with a run of results.
#[derive(Debug)]
pub(crate) struct Results<T> {
    pub file: BlockFile<T>,
    pub slots: usize,
    whole: OnceCell<Vec<u8>>,
}

impl<T> Results<T> {
    pub fn new(file: BlockFile<T>, slots: usize) -> Self {
        Self { file, slots, whole: OnceCell::new() }
    }

    pub fn blocks(&self) -> usize {
        self.slots.div_ceil(BLOCK_SLOTS)
    }

    /// The bytes of some blocks in a row.
    pub fn packed(&self, blocks: Range<usize>) -> Result<Vec<u8>, TableError> {
        let mut bytes = Vec::new();
        self.append_packed(blocks, &mut bytes).map(|()| bytes)
    }

    fn append_packed(&self, blocks: Range<usize>, bytes: &mut Vec<u8>) -> Result<(), TableError> {
        bytes.reserve_exact(blocks.len() * BLOCK_BYTES);
        self.file.read_blocks(blocks, |number, block| {
            let end = bytes.len() + (self.slots - number * BLOCK_SLOTS).min(BLOCK_SLOTS).div_ceil(PER_BYTE);
            if self.file.header.compressed {
                decompress(block, BLOCK_BYTES, bytes)?;
            } else {
                bytes.extend_from_slice(block);
            }
            (bytes.len() == end).then_some(())
        })
    }

    /// Shows `look` the bytes of a slot's block, and which of them is the slot's.
    #[inline(always)]
    fn with_block<R>(
        &self,
        cache: &Caches,
        slot: usize,
        look: impl FnOnce(&[u8], usize) -> R,
    ) -> Result<R, TableError> {
        let (block, byte) = (slot / BLOCK_SLOTS, slot % BLOCK_SLOTS / PER_BYTE);
        cache.results.with(
            (&self.file, block),
            |bytes| self.append_packed(block..block + 1, bytes),
            |bytes| look(bytes, byte),
        )
    }

    #[inline(always)]
    pub(super) fn get(&self, cache: &Caches, slot: usize) -> Result<Wdl, TableError> {
        if cfg!(feature = "native") && cache.keeps_whole_tables && !self.file.header.compressed {
            let bytes = self.whole.get_or_try_init(|| self.packed(0..self.blocks()))?;
            return Ok(DIGITS[usize::from(bytes[slot / PER_BYTE])][slot % PER_BYTE]);
        }
        self.with_block(cache, slot, |bytes, byte| DIGITS[usize::from(bytes[byte])][slot % PER_BYTE])
    }

    /// For each stretch of a slot's block, how many losses come before it.
    pub(super) fn losses_by_stretch(
        &self,
        cache: &Caches,
        slot: usize,
    ) -> Result<[u16; STRETCHES], TableError> {
        self.with_block(cache, slot, |bytes, _| {
            let mut before = [0; STRETCHES];
            for (index, stretch) in bytes.chunks(STRETCH_BYTES).enumerate().take(STRETCHES - 1) {
                before[index + 1] = before[index] + count_losses(stretch);
            }
            before
        })
    }

    /// A slot's stretch, and how many losses come before the slot within it.
    pub(super) fn place_in_stretch(&self, cache: &Caches, slot: usize) -> Result<(usize, u16), TableError> {
        self.with_block(cache, slot, |bytes, byte| {
            let own = &DIGITS[usize::from(bytes[byte])][..slot % PER_BYTE];
            let in_own = own.iter().filter(|&&wdl| wdl == Wdl::Loss).count() as u16;
            (byte / STRETCH_BYTES, count_losses(&bytes[byte - byte % STRETCH_BYTES..byte]) + in_own)
        })
    }
}

/// The zeros among the bytes' digits. The compiler does the divisions in vectors, which it cannot
/// do with look-ups in a table.
fn count_losses(bytes: &[u8]) -> u16 {
    let zeros = |&byte: &u8| {
        let (mut rest, mut zeros) = (u16::from(byte), 0);
        for _ in 0..PER_BYTE {
            // A division by three, exact for any byte.
            let higher = (rest * 171) >> 9;
            zeros += u16::from(rest == 3 * higher);
            rest = higher;
        }
        zeros
    };
    dispatch!(cpu => cpu.run(#[inline(always)] || bytes.iter().map(zeros).sum()))
}
