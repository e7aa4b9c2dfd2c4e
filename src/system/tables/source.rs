//! A file of tables, open for as long as few others are.
//!
//! Lasker morris has more tables than a process may keep open, and so do a few dozen engines of
//! any variant together. So all share some handles, and a file that has lost its own opens again.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::sync::lock;
use crate::tables::storage::FileBytes;

/// An open file, and the number of the [`TableFile`] that it is for.
type Handle = Option<(usize, Arc<File>)>;

/// Half of what macOS allows a process.
static HANDLES: [Mutex<Handle>; 128] = [const { Mutex::new(None) }; _];

#[derive(Debug)]
pub(super) struct TableFile {
    number: usize,
    path: PathBuf,
}

impl TableFile {
    pub fn open(path: PathBuf) -> io::Result<Self> {
        static OPENED: AtomicUsize = AtomicUsize::new(0);
        let file = Arc::new(File::open(&path)?);
        let opened = Self { number: OPENED.fetch_add(1, Relaxed), path };
        *opened.handle() = Some((opened.number, file));
        Ok(opened)
    }

    fn handle(&self) -> MutexGuard<'static, Handle> {
        lock(&HANDLES[self.number % HANDLES.len()])
    }

    fn file(&self) -> io::Result<Arc<File>> {
        match &mut *self.handle() {
            Some((number, file)) if *number == self.number => Ok(Arc::clone(file)),
            handle => Ok(Arc::clone(&handle.insert((self.number, Arc::new(File::open(&self.path)?))).1)),
        }
    }
}

impl FileBytes for TableFile {
    fn size(&self) -> io::Result<u64> {
        Ok(self.file()?.metadata()?.len())
    }

    #[cfg(unix)]
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&*self.file()?, bytes, offset)
    }

    #[cfg(windows)]
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let len = std::os::windows::fs::FileExt::seek_read(&*self.file()?, bytes, offset)?;
        if len == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

impl Drop for TableFile {
    fn drop(&mut self) {
        self.handle().take_if(|(number, _)| *number == self.number);
    }
}
