//! Runs of results in a file: five to a byte, and a page of such bytes to a block.

use std::ops::Range;

use super::cache::BlockCache;
use super::file::{BlockFile, decompress};
use super::{TableError, Wdl};

pub(crate) const PER_BYTE: usize = 5;
pub(crate) const BLOCK_BYTES: usize = 4096;
pub(crate) const BLOCK_SLOTS: usize = PER_BYTE * BLOCK_BYTES;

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

/// How many of each byte's results are losses.
static LOSSES: [u8; 256] = {
    let mut losses = [0; 256];
    let mut i = 0;
    while i < 256 * PER_BYTE {
        losses[i / PER_BYTE] += matches!(DIGITS[i / PER_BYTE][i % PER_BYTE], Wdl::Loss) as u8;
        i += 1;
    }
    losses
};

/// A file that starts with a run of results.
#[derive(Debug)]
pub(crate) struct Results<T> {
    pub file: BlockFile<T>,
    pub slots: usize,
}

impl<T> Results<T> {
    pub fn blocks(&self) -> usize {
        self.slots.div_ceil(BLOCK_SLOTS)
    }

    /// The bytes of some blocks in a row.
    pub fn packed(&self, blocks: Range<usize>) -> Result<Vec<u8>, TableError> {
        let mut bytes = Vec::with_capacity(blocks.len() * BLOCK_BYTES);
        self.file.read_blocks(blocks, |number, block| {
            let end = bytes.len() + (self.slots - number * BLOCK_SLOTS).min(BLOCK_SLOTS).div_ceil(PER_BYTE);
            if self.file.header.compressed {
                bytes.extend(decompress(block, BLOCK_BYTES)?);
            } else {
                bytes.extend_from_slice(block);
            }
            (bytes.len() == end).then_some(())
        })?;
        Ok(bytes)
    }

    /// Shows `look` the bytes of a slot's block up to the slot's own, and the digits of that.
    #[inline(always)]
    fn up_to<R>(
        &self,
        cache: &BlockCache,
        slot: usize,
        look: impl FnOnce(&[u8], &[Wdl; PER_BYTE]) -> R,
    ) -> Result<R, TableError> {
        let (block, byte) = (slot / BLOCK_SLOTS, slot % BLOCK_SLOTS / PER_BYTE);
        let look = |bytes: &[u8]| look(&bytes[..byte], &DIGITS[usize::from(bytes[byte])]);
        cache.with((&self.file, block), || self.packed(block..block + 1), look)
    }

    #[inline(always)]
    pub(super) fn get(&self, cache: &BlockCache, slot: usize) -> Result<Wdl, TableError> {
        self.up_to(cache, slot, |_, digits| digits[slot % PER_BYTE])
    }

    /// How many losses come before a slot in its block.
    pub(super) fn losses_before(&self, cache: &BlockCache, slot: usize) -> Result<usize, TableError> {
        self.up_to(cache, slot, |bytes, digits| {
            let earlier: usize = bytes.iter().map(|&byte| usize::from(LOSSES[usize::from(byte)])).sum();
            earlier + digits[..slot % PER_BYTE].iter().filter(|&&wdl| wdl == Wdl::Loss).count()
        })
    }
}
