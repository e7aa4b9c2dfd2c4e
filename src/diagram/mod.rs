//! Pictures as SVG: a position, and a sheet to print and play on.

mod layout;
mod position;
mod sheet;
mod summary;

pub use position::Diagram;
pub use sheet::{Paper, Sheet};
