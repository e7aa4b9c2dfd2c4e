//! What a weights file holds, and why one cannot be used.

use std::io;
use std::path::PathBuf;

use super::Overrides;
use crate::rules::Variant;

/// The contents of a weights file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WeightsFile {
    /// The variant that the values were made for.
    pub variant: Option<Variant>,
    pub values: Overrides,
}

/// Why a weights file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file cannot be read.
    #[error("cannot read the weights file '{}': {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system says.
        cause: io::Error,
    },
    /// The file has a fault.
    #[error("weights file '{}', line {line}: {cause}", path.display())]
    #[non_exhaustive]
    Content {
        /// The file.
        path: PathBuf,
        /// The line of the fault, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}
