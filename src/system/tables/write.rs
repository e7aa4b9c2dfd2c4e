//! Writing the frame that [`crate::tables::file`] reads.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use crate::system::output::Output;
use crate::tables::TableError;
use crate::tables::error::Fault;
use crate::tables::file::{Header, MAGIC, checksum};

/// The lengths of a table's wins, kept only while an unfinished solve may have to resume.
pub(crate) const RESUME_EXTENSION: &str = "resume";

/// A file that is written, but has yet to appear under its name.
#[must_use]
pub(crate) struct PendingFile {
    file: Output,
    path: PathBuf,
}

impl PendingFile {
    /// Writes a file. Its blocks are made on all threads.
    pub fn write<T: Serialize>(
        path: PathBuf,
        (version, header): (u32, &Header<T>),
        make_block: impl Fn(usize) -> io::Result<Vec<u8>> + Sync,
    ) -> Result<Self, TableError> {
        let write = || {
            let mut file = Output::create(&path)?;
            let json = serde_json::to_vec(header)?;
            let numbers = [version, json.len() as u32, crc32fast::hash(&json)].map(u32::to_le_bytes);
            file.write_all(&[&MAGIC, numbers.as_flattened(), &json].concat())?;
            write_blocks(&mut file, header.blocks, make_block)?;
            file.flush().map(|()| file)
        };
        match write() {
            Ok(file) => Ok(Self { file, path }),
            Err(error) => Err(Fault::Io(error).at(path)),
        }
    }

    /// Waits until the file is safe on the disk, and then makes it appear, whole.
    pub fn commit(self) -> Result<(), TableError> {
        self.file.commit().map_err(|error| Fault::Io(error).at(self.path))
    }
}

/// Writes the blocks, and then their directory.
fn write_blocks(
    file: &mut impl Write,
    count: usize,
    make_block: impl Fn(usize) -> io::Result<Vec<u8>> + Sync,
) -> io::Result<()> {
    const BLOCKS_AT_ONCE: usize = 512;
    let (mut directory, mut end) = (Vec::new(), 0u64);
    for first in (0..count).step_by(BLOCKS_AT_ONCE) {
        let numbers = first..count.min(first + BLOCKS_AT_ONCE);
        let blocks = numbers.into_par_iter().map(|n| make_block(n).map(|block| (checksum(n, &block), block)));
        for (checksum, block) in blocks.collect::<io::Result<Vec<_>>>()? {
            file.write_all(&block)?;
            end += block.len() as u64;
            directory.extend(end.to_le_bytes().into_iter().chain(checksum.to_le_bytes()));
        }
    }
    file.write_all(&directory)
}

pub(crate) fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    thread_local! {
        static COMPRESSOR: RefCell<zstd::bulk::Compressor<'static>> = RefCell::default();
    }
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_compression_level(1)?;
        compressor.compress(bytes)
    })
}
