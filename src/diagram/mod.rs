//! Pictures: a position as SVG or as text, a sheet to print and play on, and one of puzzles.

mod layout;
mod position;
#[cfg(feature = "cli")]
mod puzzles;
mod sheet;
mod summary;
mod text;

pub use position::Diagram;
#[cfg(feature = "cli")]
pub(crate) use puzzles::PuzzleSheet;
pub use sheet::{Paper, Sheet};
pub use text::text;
