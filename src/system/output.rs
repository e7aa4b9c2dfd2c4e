//! The one way in which commands write files.
//!
//! A command first has `clash::check` look at its paths, and then writes by [`Output`] or `append`.
//! An ordinary file is replaced whole or not at all, and keeps its mode. A link is followed, and a
//! device or FIFO is written to; neither is ever replaced.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{self, Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// The most links that are followed in a row, as in Linux.
const MAX_LINKS: usize = 40;

/// Whether `path` leads to a device, FIFO or socket, which can be neither read back nor replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Like [`fs::canonicalize`], but what the path leads to need not exist.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let missing = match fs::canonicalize(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => error,
            found => return found,
        };
        let (folder, last) = path.parent().zip(path.components().next_back()).ok_or(missing)?;
        let mut real = resolve(folder)?;
        if last == Component::ParentDir {
            real.pop();
            return Ok(real);
        }
        match fs::read_link(real.join(last)) {
            Ok(target) => path = real.join(target),
            Err(_) => return Ok(fs::canonicalize(real.join(last)).unwrap_or_else(|_| real.join(last))),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// A file that is being written. An ordinary one changes only at [`Output::commit`].
#[must_use]
pub(crate) struct Output(BufWriter<Sink>);

enum Sink {
    File(AtomicWriteFile),
    Stream(File),
}

impl Output {
    const BUFFER_BYTES: usize = 256 << 10;

    pub fn create(path: &Path) -> io::Result<Self> {
        let sink = if is_stream(path) {
            Sink::Stream(File::options().write(true).open(path)?)
        } else {
            Sink::File(AtomicWriteFile::open(resolve(path)?)?)
        };
        Ok(Self(BufWriter::with_capacity(Self::BUFFER_BYTES, sink)))
    }

    /// Waits until all is safe on the disk, and then makes the file appear.
    pub fn commit(self) -> io::Result<()> {
        match self.0.into_inner()? {
            Sink::File(file) => file.commit(),
            Sink::Stream(_) => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a whole file.
#[cfg(feature = "cli")]
pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = Output::create(path)?;
    write(&mut output)?;
    output.commit()
}

/// Opens a file to go on from its end, or makes it. There is no buffer, so each write reports its error.
#[cfg(feature = "cli")]
pub(crate) fn append(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// Keeps other runs away from some files, for as long as it is held.
pub(crate) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Makes and locks the empty file `path`. `None` if another run holds it.
    pub fn acquire(path: &Path) -> io::Result<Option<Self>> {
        loop {
            // Windows cannot lock a file that is open only for appending.
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            if !try_lock(&file) {
                return Ok(None);
            }
            // The last holder may have removed the file between our opening and our locking it.
            let file = Handle::from_file(file)?;
            match Handle::from_path(path) {
                Ok(named) if named == file => return Ok(Some(Self { path: path.to_owned(), _file: file })),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    /// Locks the output `path`, whatever links lead there, by a hidden file beside it.
    #[cfg(feature = "cli")]
    pub fn beside(path: &Path) -> io::Result<Option<Self>> {
        let real = resolve(path)?;
        Self::acquire(
            &real.with_file_name(format!(".{}.lock", real.file_name().unwrap_or_default().display())),
        )
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file that stays does no harm.
        let _ = fs::remove_file(&self.path);
    }
}

/// False if another run has locked the file. Some cluster file systems have no locks, which is no
/// reason not to work.
pub(crate) fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
