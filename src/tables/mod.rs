//! Tables of the moving phase: solving them, their files, and looking positions up.
//!
//! They know nothing of the draws by repetition and without progress.

mod batch;
mod file;
pub(crate) mod folder;
mod index;
mod opening;
mod proof;
mod results;
mod set;
mod solver;
mod stamp;
mod table;
mod value;

pub(crate) use file::TableError;
pub(crate) use index::Material;
pub(crate) use proof::{PATIENCE, Prover};
pub(crate) use set::Tables;
pub(crate) use solver::{Cost, Plan, Progress};
pub(crate) use table::Stats;
pub use value::Wdl;
