//! Labelled positions, read from our own data files, from spreadsheets and from games.

mod cells;
mod layout;
mod reader;
mod sample;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use reader::Samples;
pub use sample::{DataError, Sample};
pub use store::{Store, StoreError};
