//! Pictures: a position as SVG or as text, and a sheet to print and play on.

mod layout;
mod position;
mod sheet;
mod summary;
mod text;

pub use position::Diagram;
pub use sheet::{Paper, Sheet};
pub use text::text;
