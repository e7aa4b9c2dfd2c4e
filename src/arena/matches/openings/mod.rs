//! The positions from which the games of a match start.

mod book;
mod file;
mod generator;
mod opening;

pub use book::Book;
pub use file::{OpeningsError, binding, read_file};
pub use generator::{Balance, Generator};
pub use opening::Opening;
