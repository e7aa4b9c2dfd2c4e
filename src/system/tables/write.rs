//! Writing the frame that [`crate::tables::file`] reads.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;

use crate::system::output::Output;
use crate::tables::TableError;
use crate::tables::error::Fault;
use crate::tables::file::{FORMAT, Header, checksum};

/// The lengths of a table's wins, kept only while an unfinished solve may have to resume.
pub(crate) const RESUME_EXTENSION: &str = "resume";

/// A file that is written, but has yet to appear under its name.
#[must_use]
pub(crate) struct PendingFile {
    file: Output,
    path: PathBuf,
}

/// A file whose header is written, and some of its blocks.
pub(crate) struct BlockWriter {
    pending: PendingFile,
    directory: Vec<u8>,
    blocks: usize,
    end: u64,
}

impl PendingFile {
    /// Writes a whole file of a folder.
    pub fn write<T: Serialize>(
        path: PathBuf,
        (version, header): (u32, &Header<T>),
        make_block: impl Fn(usize) -> io::Result<Vec<u8>> + Sync,
    ) -> Result<Self, TableError> {
        let mut writer = BlockWriter::create(path, (FORMAT.magic, version), header)?;
        writer.append(header.blocks, make_block)?;
        writer.finish()
    }

    fn put(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), TableError> {
        write(&mut self.file).map_err(|error| Fault::Io(error).at(&self.path))
    }

    /// Waits until the file is safe on the disk, and then makes it appear, whole.
    pub fn commit(self) -> Result<(), TableError> {
        self.file.commit().map_err(|error| Fault::Io(error).at(self.path))
    }
}

impl BlockWriter {
    pub fn create<T: Serialize>(
        path: PathBuf,
        (magic, version): ([u8; 8], u32),
        header: &Header<T>,
    ) -> Result<Self, TableError> {
        let file = Output::create(&path).map_err(|error| Fault::Io(error).at(&path))?;
        let mut pending = PendingFile { file, path };
        pending.put(|file| {
            let json = serde_json::to_vec(header)?;
            let numbers = [version, json.len() as u32, crc32fast::hash(&json)].map(u32::to_le_bytes);
            file.write_all(&[&magic, numbers.as_flattened(), &json].concat())
        })?;
        Ok(Self { pending, directory: Vec::new(), blocks: 0, end: 0 })
    }

    /// Writes so many more blocks, which are made on all threads and counted from 0.
    pub fn append(
        &mut self,
        count: usize,
        make_block: impl Fn(usize) -> io::Result<Vec<u8>> + Sync,
    ) -> Result<(), TableError> {
        const BLOCKS_AT_ONCE: usize = 512;
        let before = self.blocks;
        self.blocks += count;
        self.pending.put(|file| {
            for first in (0..count).step_by(BLOCKS_AT_ONCE) {
                let numbers = (first..count.min(first + BLOCKS_AT_ONCE)).into_par_iter();
                let blocks =
                    numbers.map(|n| make_block(n).map(|block| (checksum(before + n, &block), block)));
                for (checksum, block) in blocks.collect::<io::Result<Vec<_>>>()? {
                    file.write_all(&block)?;
                    self.end += block.len() as u64;
                    self.directory.extend(self.end.to_le_bytes().into_iter().chain(checksum.to_le_bytes()));
                }
            }
            Ok(())
        })
    }

    /// The bytes that the file would have if it ended here, but for the few of its header.
    #[cfg(feature = "cli")]
    pub fn len(&self) -> u64 {
        self.end + self.directory.len() as u64
    }

    pub fn finish(mut self) -> Result<PendingFile, TableError> {
        self.pending.put(|file| file.write_all(&self.directory).and_then(|()| file.flush()))?;
        Ok(self.pending)
    }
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
