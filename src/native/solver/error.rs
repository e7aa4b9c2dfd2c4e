//! Why a solve is refused, or fails.

use std::io;

use super::dtm::Dtm;
use crate::rules::Variant;
use crate::tables::{Material, TableError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("cannot solve {0} with CapturePerMill true: a slide along a diagonal can then take two men")]
    CapturePerSlide(Variant),
    #[error(
        "cannot solve {0} with men in hand and CapturePerMill true: a placement can then take two men. \
         --max-men solves the positions with empty hands"
    )]
    CapturePerPlacement(Variant),
    #[error(
        "cannot solve with MillReturn forbidden: a capture made by going from mill to mill would need a value \
         of its own, from a search of the next two plies without the banned move"
    )]
    MillReturn,
    #[error("{0}; solve into another folder, or remove the file")]
    Occupied(TableError),
    #[error("the table of {0} has a result longer than the {max} plies that a table can hold", max = Dtm::MAX_PLIES)]
    TooLong(Material),
    #[error("out of memory: {0}")]
    Memory(#[from] io::Error),
    #[error(transparent)]
    File(#[from] TableError),
}
