//! For programs that learn the game: positions and moves as numbers, and many games at once.
//!
//! [`Board::symmetries`](crate::rules::Board::symmetries) gives the images of both.

mod batch;
mod numbering;
mod planes;

pub use batch::{Batch, BatchError};
pub use numbering::MoveNumbering;
pub use planes::Plane;
