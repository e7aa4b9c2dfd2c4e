//! Where the bytes of tables come from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{fmt, io};

/// Files by their names, which have a `/` after a subfolder.
pub(crate) trait Storage: fmt::Debug + Send + Sync {
    fn size(&self, name: &str) -> io::Result<u64>;

    /// Fills `bytes` from `offset` on.
    fn read_at(&self, name: &str, offset: u64, bytes: &mut [u8]) -> io::Result<()>;

    /// What to call a file in an error.
    fn path(&self, name: &str) -> PathBuf;
}

/// Files that the caller holds in memory.
pub(super) struct InMemory(pub HashMap<String, Vec<u8>>);

impl InMemory {
    fn file(&self, name: &str) -> io::Result<&[u8]> {
        Ok(self.0.get(name).ok_or(io::ErrorKind::NotFound)?)
    }
}

impl Storage for InMemory {
    fn size(&self, name: &str) -> io::Result<u64> {
        Ok(self.file(name)?.len() as u64)
    }

    fn read_at(&self, name: &str, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut rest = self.file(name)?.get(offset as usize..).unwrap_or_default();
        io::Read::read_exact(&mut rest, bytes)
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

impl fmt::Debug for InMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
