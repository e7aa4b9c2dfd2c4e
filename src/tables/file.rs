//! The frame of every file in a table folder: a header, then blocks that each have a checksum.
//!
//! All numbers are little-endian:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8, 4 | `MERELSTB` and the format's version |
//! | 4, 4 | the header's length and CRC-32 |
//! | | the header, as JSON: the rules, the number of blocks, and what the kind of file adds |
//! | | the blocks |
//! | 12 each | where each block ends, counted from the first, and its CRC-32 seeded with its number |

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use atomic_write_file::AtomicWriteFile;
use memmap2::Mmap;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAGIC: [u8; 8] = *b"MERELSTB";
const VERSION: u32 = 1;
const PREAMBLE_LEN: usize = 20;
const ENTRY_LEN: usize = 12;

/// A file of a table folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub(crate) struct TableError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("damaged, or not a Merels table")]
    NotATable,
    #[error("damaged, or from a later release: its format is version {0}, and this release reads {VERSION}")]
    Version(u32),
    #[error("damaged: its header is wrong")]
    Header,
    #[error("damaged: it is cut short or too long")]
    Length,
    #[error("damaged: block {0} is wrong")]
    Block(usize),
    #[error("it is for {found}, not for {wanted}")]
    Foreign { found: String, wanted: String },
}

impl TableError {
    pub(super) fn is_missing(&self) -> bool {
        matches!(&self.fault, Fault::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}

impl Fault {
    pub(crate) fn at(self, path: &Path) -> TableError {
        TableError { path: path.to_owned(), fault: self }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header<T> {
    /// The rules that the file holds true for.
    pub rules: String,
    pub blocks: usize,
    #[serde(flatten)]
    pub about: T,
}

fn checksum(number: usize, block: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(block);
    hasher.finalize()
}

/// A file that is written, but has yet to appear under its name.
#[must_use]
pub(crate) struct Draft {
    file: AtomicWriteFile,
    path: PathBuf,
}

impl Draft {
    /// Waits until the file is safe on the disk, and then makes it appear, whole.
    pub(crate) fn commit(self) -> Result<(), TableError> {
        self.file.commit().map_err(|error| Fault::Io(error).at(&self.path))
    }
}

/// Writes a file. Its blocks are made on all threads.
pub(crate) fn write<T: Serialize>(
    path: &Path,
    header: &Header<T>,
    make_block: impl Fn(usize) -> io::Result<Vec<u8>> + Sync,
) -> Result<Draft, TableError> {
    const BLOCKS_AT_ONCE: usize = 512;
    let write = || {
        let mut file = BufWriter::with_capacity(1 << 20, AtomicWriteFile::open(path)?);
        let json = serde_json::to_vec(header)?;
        let numbers = [VERSION, json.len() as u32, crc32fast::hash(&json)].map(u32::to_le_bytes);
        file.write_all(&[&MAGIC, numbers.as_flattened(), &json].concat())?;
        let (mut directory, mut end) = (Vec::new(), 0u64);
        for first in (0..header.blocks).step_by(BLOCKS_AT_ONCE) {
            let numbers = first..header.blocks.min(first + BLOCKS_AT_ONCE);
            let blocks =
                numbers.into_par_iter().map(|n| make_block(n).map(|block| (checksum(n, &block), block)));
            for (checksum, block) in blocks.collect::<io::Result<Vec<_>>>()? {
                file.write_all(&block)?;
                end += block.len() as u64;
                directory.extend(end.to_le_bytes().into_iter().chain(checksum.to_le_bytes()));
            }
        }
        file.write_all(&directory)?;
        Ok(Draft { file: file.into_inner()?, path: path.to_owned() })
    };
    write().map_err(|error| Fault::Io(error).at(path))
}

/// An open file. Nothing but its header is read until a block is asked for.
#[derive(Debug)]
pub(crate) struct BlockFile<T> {
    pub header: Header<T>,
    path: PathBuf,
    map: Mmap,
    blocks: Range<usize>,
    checked: Box<[AtomicBool]>,
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

impl<T: DeserializeOwned> BlockFile<T> {
    pub(crate) fn open(path: &Path) -> Result<Self, TableError> {
        Self::map(path).map_err(|fault| fault.at(path))
    }

    fn map(path: &Path) -> Result<Self, Fault> {
        // SAFETY: the map is sound while nobody changes the file, and ours are only ever replaced.
        let map = unsafe { Mmap::map(&File::open(path)?)? };
        if !map.starts_with(&MAGIC) {
            return Err(Fault::NotATable);
        }
        let word = |at| number(&map, at).map(u32::from_le_bytes).ok_or(Fault::Length);
        if word(8)? != VERSION {
            return Err(Fault::Version(word(8)?));
        }
        let start = PREAMBLE_LEN.saturating_add(word(12)? as usize);
        let json = map.get(PREAMBLE_LEN..start).ok_or(Fault::Length)?;
        if crc32fast::hash(json) != word(16)? {
            return Err(Fault::Header);
        }
        let header: Header<T> = serde_json::from_slice(json).map_err(|_| Fault::Header)?;
        let end = map.len().saturating_sub(header.blocks.saturating_mul(ENTRY_LEN));
        let stated = number(&map, map.len() - ENTRY_LEN).map(u64::from_le_bytes);
        if end < start || stated != Some((end - start) as u64) {
            return Err(Fault::Length);
        }
        let checked = (0..header.blocks).map(|_| AtomicBool::new(false)).collect();
        Ok(Self { header, path: path.to_owned(), map, blocks: start..end, checked })
    }
}

impl<T> BlockFile<T> {
    pub(crate) fn error(&self, fault: Fault) -> TableError {
        fault.at(&self.path)
    }

    /// Refuses a file that was made for other rules.
    pub(crate) fn require_rules(&self, wanted: &str) -> Result<(), TableError> {
        if self.header.rules == wanted {
            return Ok(());
        }
        Err(self.error(Fault::Foreign { found: self.header.rules.clone(), wanted: wanted.to_owned() }))
    }

    /// All blocks in a row, unchecked.
    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.map[self.blocks.clone()]
    }

    /// Makes sure of a block, which costs next to nothing after the first time.
    #[inline(always)]
    pub(super) fn check(&self, block: usize) -> Result<(), TableError> {
        if self.checked[block].load(Relaxed) { Ok(()) } else { self.block(block).map(drop) }
    }

    /// A block that agrees with its checksum.
    pub(crate) fn block(&self, block: usize) -> Result<&[u8], TableError> {
        let directory = &self.map[self.blocks.end..];
        let end =
            |block: usize| usize::try_from(u64::from_le_bytes(number(directory, block * ENTRY_LEN)?)).ok();
        let read = || {
            let bytes = self.bytes().get(block.checked_sub(1).map_or(Some(0), end)?..end(block)?)?;
            let stated = u32::from_le_bytes(number(directory, block * ENTRY_LEN + 8)?);
            (checksum(block, bytes) == stated).then_some(bytes)
        };
        let bytes = read().ok_or_else(|| self.error(Fault::Block(block)))?;
        self.checked[block].store(true, Relaxed);
        Ok(bytes)
    }

    /// Checks every block.
    pub(crate) fn verify(&self) -> Result<(), TableError> {
        (0..self.header.blocks).try_for_each(|block| self.check(block))
    }
}
