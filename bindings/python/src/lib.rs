//! The native half of the Python package: it converts between the two languages, and no more.
//!
//! The doc comments of exported items are their docstrings, and `_native.pyi` has their types.

mod arena;
mod arguments;
mod background;
mod batch;
mod board;
mod engine;
mod errors;
mod moves;
mod numbering;
mod program;
mod reader;
mod record;
mod results;
mod solve;
mod tables;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        arena::{give_exam, play_match},
        batch::Batch,
        board::Board,
        engine::Engine,
        moves::Move,
        numbering::Numbering,
        program::run_program,
        reader::RecordReader,
        record::write_record,
        solve::solve,
        tables::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_NESTING: usize = merels::record::MAX_NESTING;
}
