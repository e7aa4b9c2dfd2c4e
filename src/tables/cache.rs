//! The blocks that were read last, checked and decompressed.

use std::sync::Mutex;

use super::TableError;
use super::file::BlockFile;
use crate::sync::lock;

/// A direct-mapped cache that all threads share.
pub(crate) struct BlockCache(Box<[Mutex<Line>]>);

#[derive(Default)]
struct Line {
    /// The file and the block.
    key: Option<(u32, usize)>,
    bytes: Vec<u8>,
}

/// Blocks of results take 4 KiB and those of lengths 20, so the two grow to 150 MB.
#[derive(Debug)]
pub(super) struct Caches {
    pub results: BlockCache,
    pub lengths: BlockCache,
    /// Whether results that are not compressed are read whole, and kept beside their file.
    pub keeps_whole_tables: bool,
}

impl Caches {
    pub fn new() -> Self {
        Self {
            results: BlockCache::new(1 << 14),
            lengths: BlockCache::new(1 << 12),
            keeps_whole_tables: false,
        }
    }
}

impl BlockCache {
    /// One of so many lines, a power of two.
    pub fn new(lines: usize) -> Self {
        Self((0..lines).map(|_| Mutex::default()).collect())
    }

    /// One that grows to at most so many bytes.
    #[cfg(feature = "cli")]
    pub fn for_results(bytes: u64) -> Self {
        Self::new(1 << (bytes / super::results::BLOCK_BYTES as u64).max(1).ilog2())
    }

    /// Shows `look` a block of a file. Unless it is here, `load` puts it in an empty buffer.
    #[inline(always)]
    pub fn with<T, R>(
        &self,
        (file, block): (&BlockFile<T>, usize),
        load: impl FnOnce(&mut Vec<u8>) -> Result<(), TableError>,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, TableError> {
        let key = Some((file.id, block));
        let index = (file.id.wrapping_mul(0x9E37_79B9) as usize).wrapping_add(block) & (self.0.len() - 1);
        let line = &mut *lock(&self.0[index]);
        if line.key != key {
            line.key = None;
            line.bytes.clear();
            load(&mut line.bytes)?;
            line.key = key;
        }
        Ok(look(&line.bytes))
    }
}

impl std::fmt::Debug for BlockCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BlockCache").finish_non_exhaustive()
    }
}
