//! The blocks that were read last, checked and decompressed.

use std::sync::{Mutex, PoisonError};

use super::TableError;
use super::file::BlockFile;

/// A block of results takes 4 KiB and one of lengths up to 20, so a full cache takes some 100 MB.
const LINES: usize = 1 << 14;

/// A direct-mapped cache that all threads share.
pub(super) struct BlockCache(Box<[Mutex<Line>]>);

#[derive(Default)]
struct Line {
    /// The file and the block.
    key: Option<(u32, usize)>,
    bytes: Vec<u8>,
}

impl BlockCache {
    pub fn new() -> Self {
        Self((0..LINES).map(|_| Mutex::default()).collect())
    }

    /// Shows `look` a block of a file, which `load` reads unless it is here.
    #[inline(always)]
    pub fn with<T, R>(
        &self,
        (file, block): (&BlockFile<T>, usize),
        load: impl FnOnce() -> Result<Vec<u8>, TableError>,
        look: impl FnOnce(&[u8]) -> R,
    ) -> Result<R, TableError> {
        let key = Some((file.id, block));
        let line = &self.0[(file.id.wrapping_mul(0x9E37_79B9) as usize).wrapping_add(block) % LINES];
        let mut line = line.lock().unwrap_or_else(PoisonError::into_inner);
        if line.key != key {
            *line = Line { key, bytes: load()? };
        }
        Ok(look(&line.bytes))
    }
}

impl std::fmt::Debug for BlockCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BlockCache").finish_non_exhaustive()
    }
}
