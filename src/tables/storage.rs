//! Where the bytes of tables come from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

pub(crate) const PACK_EXTENSION: &str = "pack";

/// Whether a file's name is that of a pack.
pub(crate) fn is_pack(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(PACK_EXTENSION))
}

/// Files by their names, which have a `/` after a subfolder.
pub(crate) trait Storage: fmt::Debug + Send + Sync {
    fn open(&self, name: &str) -> io::Result<Box<dyn FileBytes>>;

    /// The names of all files of tables, for any rules.
    fn names(&self) -> Vec<String>;

    /// What to call a file in an error.
    fn path(&self, name: &str) -> PathBuf;
}

/// The bytes of one file, as [`Host::open`](crate::engine::Host::open) gives them.
pub trait FileBytes: fmt::Debug + Send + Sync {
    /// How many there are.
    fn size(&self) -> io::Result<u64>;

    /// Fills `bytes` from `offset` on.
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()>;
}

/// A pack of any name, as if it were alone in a folder.
pub(crate) struct LonePack<F> {
    pub path: PathBuf,
    pub open: F,
}

impl<F: Fn(&Path) -> io::Result<Box<dyn FileBytes>> + Send + Sync> Storage for LonePack<F> {
    fn open(&self, name: &str) -> io::Result<Box<dyn FileBytes>> {
        if is_pack(name) { (self.open)(&self.path) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn names(&self) -> Vec<String> {
        vec![format!(".{PACK_EXTENSION}")]
    }

    fn path(&self, _name: &str) -> PathBuf {
        self.path.clone()
    }
}

impl<F> fmt::Debug for LonePack<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// Files that the caller holds in memory.
#[derive(Debug)]
pub(crate) struct InMemory(HashMap<String, Bytes>);

#[derive(Clone)]
struct Bytes(Arc<Vec<u8>>);

impl InMemory {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        Self(files.into_iter().map(|(name, bytes)| (name, Bytes(Arc::new(bytes)))).collect())
    }
}

impl Storage for InMemory {
    fn open(&self, name: &str) -> io::Result<Box<dyn FileBytes>> {
        Ok(Box::new(self.0.get(name).ok_or(io::ErrorKind::NotFound)?.clone()))
    }

    fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

impl FileBytes for Bytes {
    fn size(&self) -> io::Result<u64> {
        Ok(self.0.len() as u64)
    }

    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        io::Read::read_exact(&mut self.0.get(offset as usize..).unwrap_or_default(), bytes)
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.0.len())
    }
}
