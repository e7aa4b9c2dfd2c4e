//! Where the bytes of tables come from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

/// Files by their names, which have a `/` after a subfolder.
pub(crate) trait Storage: fmt::Debug + Send + Sync {
    fn open(&self, name: &str) -> io::Result<Box<dyn FileBytes>>;

    /// The names of all files of tables, for any rules.
    fn names(&self) -> Vec<String>;

    /// What to call a file in an error.
    fn path(&self, name: &str) -> PathBuf;
}

/// The bytes of one file.
pub(crate) trait FileBytes: fmt::Debug + Send + Sync {
    fn size(&self) -> io::Result<u64>;

    /// Fills `bytes` from `offset` on.
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()>;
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
