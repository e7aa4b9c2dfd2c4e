//! Why a folder cannot serve a match.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

#[derive(Debug, Error)]
pub enum FolderError {
    #[error("{}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: line {line} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error("{} is of version {version}, which this version of merels cannot read", path.display())]
    Version { path: PathBuf, version: u64 },
    #[error(
        "{} holds a match with other settings, and is left as it is:\n  {}\nChange them back, or choose another folder.",
        dir.display(), changes.join("\n  ")
    )]
    Changed { dir: PathBuf, changes: Vec<String> },
    #[error(
        "{} holds games that were played with another version of {}, and is left as it is.\n\
         Put that version back, or choose another folder. If an engine writes the file itself, list it in that engine's `writes`.",
        dir.display(), files.join(" and ")
    )]
    ChangedFiles { dir: PathBuf, files: Vec<String> },
    #[error("{} belongs to no match, and would be overwritten: choose another folder", .0.display())]
    Foreign(PathBuf),
    #[error("{} holds no match", .0.display())]
    NoMatch(PathBuf),
    #[error("another merels is playing in {}; shards that run at once each need a folder", .0.display())]
    Busy(PathBuf),
    #[error("{} has other openings: were the shards played by different versions of merels?", .0.display())]
    OtherOpenings(PathBuf),
}

impl FolderError {
    /// An error if there is any of `files`.
    pub(super) fn refuse_changed(dir: &Path, files: BTreeSet<String>) -> Result<(), Self> {
        if files.is_empty() {
            Ok(())
        } else {
            Err(Self::ChangedFiles { dir: dir.to_owned(), files: Vec::from_iter(files) })
        }
    }

    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        |source| Self::Io { path: path.to_owned(), source }
    }
}
