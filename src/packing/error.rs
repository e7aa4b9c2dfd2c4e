//! Why a pack cannot be made, or is not the same as a folder.

use std::io;

use crate::tables::TableError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum PackError {
    #[error("{dir} has no tables for just these rules: `{command}`, with it as --dir, makes them")]
    Unsolved { dir: String, command: String },
    #[error("a table was removed while in use")]
    Removed,
    #[error("the pack has {packed} for {fen}, and the tables have {solved}")]
    Differs { fen: String, packed: String, solved: String },
    #[error("out of memory: {0}")]
    Memory(#[from] io::Error),
    #[error(transparent)]
    File(#[from] TableError),
}
