//! The frame of a pack and of every file in a table folder: a header, then blocks that each have a checksum.
//!
//! All numbers are little-endian:
//!
//! | Bytes | Holds |
//! |---|---|
//! | 8, 4 | `MERELSTB`, or `MERELSPK` in a pack, and the format's version |
//! | 4, 4 | the header's length and CRC-32 |
//! | | the header, as JSON: the rules, the number of blocks, and what the kind of file adds |
//! | | the blocks |
//! | 12 each | the directory: where each block ends, counted from the first, and its CRC-32 seeded with its number |
//!
//! Version 2 of tables adds compressed results, and lengths to the next capture. A file that needs neither
//! is written in version 1.
//!
//! Files are read and not mapped, and each block is checked against the directory as it was on
//! opening. So a file that changes while in use gives an error, never a crash or a wrong value.

use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{Fault, TableError};
use super::storage::{FileBytes, Storage};

/// That of the files of a folder.
pub(crate) const FORMAT: Format = Format { magic: *b"MERELSTB", latest: 2 };
const PREAMBLE_LEN: u64 = 20;
const ENTRY_LEN: usize = 12;
/// Far more than any header takes.
const MAX_HEADER_LEN: u32 = 1 << 16;

/// How the files of one kind begin. Every version up to the latest is read.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub magic: [u8; 8],
    pub latest: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header<T> {
    /// The stamp of the rules that the file holds true for.
    pub rules: String,
    pub blocks: usize,
    /// Whether the blocks of results are compressed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub compressed: bool,
    #[serde(flatten)]
    pub about: T,
}

pub(crate) fn checksum(number: usize, block: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(block);
    hasher.finalize()
}

/// A file whose header and directory have been read.
#[derive(Debug)]
pub(crate) struct BlockFile<T> {
    pub header: Header<T>,
    /// Tells its blocks from other files' in a cache.
    pub id: u32,
    path: PathBuf,
    source: Box<dyn FileBytes>,
    /// Where the blocks lie in the file.
    blocks: Range<u64>,
    directory: Vec<u8>,
}

fn read(source: &dyn FileBytes, range: Range<u64>) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    match source.read_at(range.start, &mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Fault::Length),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Fault::Removed),
        Err(error) => Err(error.into()),
    }
}

/// The header of a file of `size` bytes, and where it ends.
fn read_header<T: DeserializeOwned>(
    format: Format,
    source: &dyn FileBytes,
    size: u64,
) -> Result<(Header<T>, u64), Fault> {
    let preamble = read(source, 0..size.min(PREAMBLE_LEN))?;
    let words = preamble.strip_prefix(&format.magic).ok_or(Fault::NotATable)?.as_chunks().0;
    let [version, len, checksum] = <[_; 3]>::try_from(words).or(Err(Fault::Length))?.map(u32::from_le_bytes);
    if !(1..=format.latest).contains(&version) {
        return Err(Fault::Version(version));
    }
    let end = PREAMBLE_LEN + u64::from(len.min(MAX_HEADER_LEN));
    let json = read(source, PREAMBLE_LEN..end)?;
    let header = serde_json::from_slice(&json).ok().filter(|_| crc32fast::hash(&json) == checksum);
    Ok((header.ok_or(Fault::Header)?, end))
}

impl<T: DeserializeOwned> BlockFile<T> {
    pub fn open(storage: &dyn Storage, name: &str) -> Result<Self, TableError> {
        Self::open_as(FORMAT, storage, name)
    }

    pub fn open_as(format: Format, storage: &dyn Storage, name: &str) -> Result<Self, TableError> {
        static OPENED: AtomicU32 = AtomicU32::new(0);
        let open = || {
            let source = storage.open(name)?;
            let size = source.size()?;
            let (header, start) = read_header::<T>(format, &*source, size)?;
            let end = size.checked_sub((header.blocks as u64).saturating_mul(ENTRY_LEN as u64));
            let end = end.filter(|&end| end >= start).ok_or(Fault::Length)?;
            let file = Self {
                header,
                id: OPENED.fetch_add(1, Relaxed),
                path: storage.path(name),
                blocks: start..end,
                directory: read(&*source, end..size)?,
                source,
            };
            if file.offset(file.header.blocks) == end - start { Ok(file) } else { Err(Fault::Length) }
        };
        open().map_err(|fault| fault.at(storage.path(name)))
    }
}

impl<T> BlockFile<T> {
    pub fn error(&self, fault: Fault) -> TableError {
        fault.at(&self.path)
    }

    /// Refuses a file that was made for other rules.
    pub fn require_stamp(&self, wanted: String) -> Result<(), TableError> {
        if self.header.rules == wanted {
            return Ok(());
        }
        Err(self.error(Fault::OtherRules { found: self.header.rules.clone(), wanted }))
    }

    /// Where a block ends, and its checksum.
    fn entry(&self, block: usize) -> (u64, u32) {
        let [end @ .., a, b, c, d] = self.directory.as_chunks::<ENTRY_LEN>().0[block];
        (u64::from_le_bytes(end), u32::from_le_bytes([a, b, c, d]))
    }

    /// Where a block starts, counted from the first.
    fn offset(&self, block: usize) -> u64 {
        block.checked_sub(1).map_or(0, |before| self.entry(before).0)
    }

    /// Reads some blocks at once, and visits each that agrees with its checksum. A block for
    /// which `visit` gives `None` is damaged too.
    pub fn read_blocks(
        &self,
        numbers: Range<usize>,
        mut visit: impl FnMut(usize, &[u8]) -> Option<()>,
    ) -> Result<(), TableError> {
        let (start, end) = (self.offset(numbers.start), self.offset(numbers.end));
        if start > end || end > self.blocks.end - self.blocks.start {
            return Err(self.error(Fault::Block(numbers.start)));
        }
        let bytes = read(&*self.source, self.blocks.start + start..self.blocks.start + end);
        let mut rest = &bytes.map_err(|fault| self.error(fault))?[..];
        for number in numbers {
            let (end, stated) = self.entry(number);
            let len = end.checked_sub(self.offset(number)).and_then(|len| usize::try_from(len).ok());
            let block = len.and_then(|len| rest.split_off(..len));
            block
                .filter(|block| checksum(number, block) == stated)
                .and_then(|block| visit(number, block))
                .ok_or_else(|| self.error(Fault::Block(number)))?;
        }
        Ok(())
    }

    /// Appends one block, which has at most `max_len` bytes once it is decompressed.
    pub fn decompress_block(
        &self,
        number: usize,
        max_len: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), TableError> {
        self.read_blocks(number..number + 1, |_, block| decompress(block, max_len, out))
    }
}

/// Appends a block's bytes to `out`. The C library is the faster, but the core must build without C.
#[cfg(feature = "native")]
pub(crate) fn decompress(block: &[u8], max_len: usize, out: &mut Vec<u8>) -> Option<()> {
    thread_local! {
        static DECOMPRESSOR: std::cell::RefCell<zstd::bulk::Decompressor<'static>> = Default::default();
    }
    out.reserve_exact(max_len);
    let mut end = io::Cursor::new(out);
    end.set_position(end.get_ref().len() as u64);
    DECOMPRESSOR
        .with_borrow_mut(|decompressor| decompressor.decompress_to_buffer(block, &mut end).ok().map(drop))
}

#[cfg(not(feature = "native"))]
pub(crate) fn decompress(block: &[u8], max_len: usize, out: &mut Vec<u8>) -> Option<()> {
    out.reserve_exact(max_len);
    ruzstd::decoding::FrameDecoder::new().decode_all_to_vec(block, out).ok()
}
