//! Exact values, from the tables that `merels solve` makes.
//!
//! `Tables::open` reads them from a folder, and [`Tables::from_bytes`] from memory:
//!
//! ```
//! use merels::rules::{Rules, Variant};
//! use merels::tables::{Distance, Tables, Wdl};
//!
//! # let bytes = include_bytes!("../../tests/data/tables-v1/three-3-3.table").to_vec();
//! let rules = Rules::new(Variant::Three);
//! let tables = Tables::from_bytes([("three-3-3.table".to_owned(), bytes)], &rules)?;
//!
//! // Three men's morris is won, but only by taking the centre.
//! let probe = tables.probe(&rules.start())?;
//! assert_eq!(probe.value.map(|value| value.wdl), Some(Wdl::Win));
//! assert_eq!(rules.move_text(probe.moves[0].0), "b2");
//! assert_eq!(probe.moves[1].1.map(|value| value.wdl), Some(Wdl::Draw));
//!
//! let value = tables.value(&rules.parse_position("WW./B.W/BB. w 0 0")?)?;
//! assert_eq!(value.and_then(|value| value.distance), Some(Distance::End(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod book;
mod budget;
mod cache;
pub(crate) mod entry;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod index;
mod material;
pub(crate) mod metric;
pub(crate) mod opening;
mod oracle;
pub(crate) mod pack;
mod probe;
pub(crate) mod proof;
pub(crate) mod results;
pub(crate) mod set;
pub(crate) mod stamp;
pub(crate) mod storage;
pub(crate) mod table;
mod value;

pub(crate) use budget::MAX_PROOF_NODES;
pub use error::TableError;
pub(crate) use material::Material;
pub(crate) use oracle::{Bounds, Effort, Inquiry, Oracle, Verdict, proven_best};
pub use probe::{Probe, Tables};
#[cfg(feature = "cli")]
pub(crate) use proof::Prover;
pub(crate) use set::TableSet;
pub use storage::FileBytes;
pub use value::{Distance, Value, Wdl};

#[cfg(feature = "native")]
pub use crate::solver::{SolveError, Solver};
