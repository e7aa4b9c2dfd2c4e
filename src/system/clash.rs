//! Keeps a command from writing over a file that it needs.

use std::io;
use std::path::{Path, PathBuf};

use super::output::{is_stream, resolve};

/// Why a command may not write where it was told to.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {reason}", path.display())]
pub(crate) struct Refusal {
    path: PathBuf,
    reason: Reason,
}

#[derive(Debug, thiserror::Error)]
enum Reason {
    #[error("it is a folder")]
    Folder,
    #[error("this run needs that file, and reads it as {}", .0.display())]
    Input(PathBuf),
    #[error("this run needs that file for another output, {}", .0.display())]
    Output(PathBuf),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Refuses an output that is a folder, one of the inputs or another output, under whatever name.
/// It touches nothing, and the outputs' folders need not exist yet.
pub(crate) fn check(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Refusal> {
    let inputs: Vec<_> = inputs.into_iter().filter_map(|input| Place::of(input.as_ref()).ok()).collect();
    let mut taken = Vec::new();
    for output in outputs {
        let path = output.as_ref();
        // Streams lose nothing by being shared: several outputs may go to /dev/null.
        if !is_stream(path) {
            let place = Place::free(path, &inputs, &taken);
            taken.push(place.map_err(|reason| Refusal { path: path.to_owned(), reason })?);
        }
    }
    Ok(())
}

/// A path as it was given, and where it leads.
struct Place {
    given: PathBuf,
    real: PathBuf,
}

impl Place {
    fn of(path: &Path) -> io::Result<Self> {
        Ok(Self { given: path.to_owned(), real: resolve(path)? })
    }

    fn free(path: &Path, inputs: &[Self], outputs: &[Self]) -> Result<Self, Reason> {
        let place = Self::of(path)?;
        let clash = |others: &[Self]| Some(others.iter().find(|other| place.is(other))?.given.clone());
        let reason = place.real.is_dir().then_some(Reason::Folder);
        let reason = reason.or_else(|| clash(inputs).map(Reason::Input));
        reason.or_else(|| clash(outputs).map(Reason::Output)).map_or(Ok(place), Err)
    }

    fn is(&self, other: &Self) -> bool {
        // Hard links are told by opening both files, which would block on a FIFO.
        let are_linked = || same_file::is_same_file(&self.real, &other.real).unwrap_or(false);
        self.real == other.real || (self.real.is_file() && other.real.is_file() && are_linked())
    }
}
