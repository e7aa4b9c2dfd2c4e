//! Why a file of tables cannot be used.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::rules::Variant;
use crate::sync::lock;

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
    #[error("damaged, or not a Merels table or pack")]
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

/// The faults that look-ups have come across. Each file is named once, and so are other rules.
#[derive(Debug, Default)]
pub(crate) struct Faults(Mutex<Found>);

#[derive(Debug, Default)]
struct Found {
    untaken: Vec<TableError>,
    named: HashSet<String>,
}

impl Faults {
    #[inline(always)]
    pub fn or_report<T>(&self, result: Result<T, TableError>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    #[cold]
    fn report(&self, error: TableError) {
        let subject = match &error.fault {
            Fault::OtherRules { found, .. } => found.clone(),
            _ => error.path.display().to_string(),
        };
        let mut found = lock(&self.0);
        if !error.is_missing() && found.named.insert(subject) {
            found.untaken.push(error);
        }
    }

    /// Those found since the last call.
    pub fn take(&self) -> Vec<TableError> {
        std::mem::take(&mut lock(&self.0).untaken)
    }
}
