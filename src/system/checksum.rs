//! Telling whether a file has changed.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::own_program;

/// Match folders and the states of `spsa` store it, so its meaning may never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Checksum {
    bytes: u64,
    crc32: u32,
}

pub(crate) fn of_bytes(bytes: &[u8]) -> Checksum {
    Checksum { bytes: bytes.len() as u64, crc32: crc32fast::hash(bytes) }
}

/// `None` for anything but an ordinary file that can be read. To open a FIFO would block.
pub(crate) fn of_file(path: &Path) -> Option<Checksum> {
    let mut file = BufReader::with_capacity(256 << 10, path.is_file().then(|| File::open(path).ok())??);
    let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), 0);
    while let block @ [_, ..] = file.fill_buf().ok()? {
        let length = block.len();
        hasher.update(block);
        file.consume(length);
        bytes += length as u64;
    }
    Some(Checksum { bytes, crc32: hasher.finalize() })
}

pub(crate) fn of_this_binary() -> Option<Checksum> {
    static CHECKSUM: LazyLock<Option<Checksum>> = LazyLock::new(|| of_file(&own_program::code().ok()?));
    *CHECKSUM
}
