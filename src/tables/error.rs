//! Why a file of tables cannot be used.

use std::io;
use std::path::PathBuf;

use crate::rules::Variant;

/// A folder or a file of tables that cannot be used. Its text names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct TableError {
    pub(crate) path: PathBuf,
    pub(crate) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("damaged, or not a Merels table")]
    NotATable,
    #[error("damaged, or from a later release: its format is version {0}, which this release does not read")]
    Version(u32),
    #[error("damaged: its header is wrong")]
    Header,
    #[error("damaged: it is cut short or too long")]
    Length,
    #[error("damaged: block {0} is wrong")]
    Block(usize),
    #[error("it was removed while in use")]
    Removed,
    #[error("it is for {found}, not for {wanted}")]
    OtherRules { found: String, wanted: String },
    #[error("it is a copy of {0} under a wrong name: rename it, or remove it")]
    Misnamed(String),
    #[cfg(feature = "cli")]
    #[error("it is missing, though the tables that are made from it are there")]
    Gap,
    #[error("it holds no tables for {wanted}{}", instead(held))]
    NoTables { wanted: Variant, held: Vec<Variant> },
}

fn instead(held: &[Variant]) -> String {
    let names: Vec<_> = held.iter().map(|variant| variant.name()).collect();
    match names[..] {
        [] => ": make them with `merels solve`".into(),
        _ => format!(", only for {}", names.join(" and ")),
    }
}

impl TableError {
    pub(crate) fn is_missing(&self) -> bool {
        matches!(&self.fault, Fault::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }

    /// Whether the file is of no use to anyone, and so may be made again. The others are sound
    /// files in the wrong place.
    #[cfg(feature = "native")]
    pub(crate) fn is_damage(&self) -> bool {
        !matches!(self.fault, Fault::OtherRules { .. } | Fault::Version(_) | Fault::Misnamed(_))
    }
}

impl Fault {
    pub(crate) fn at(self, path: impl Into<PathBuf>) -> TableError {
        TableError { path: path.into(), fault: self }
    }
}
