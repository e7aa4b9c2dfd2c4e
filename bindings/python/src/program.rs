//! The program `merels`, which the package's command runs.

use std::ffi::OsString;
use std::path::PathBuf;

use merels::cli::{self, Hosted};
use pyo3::prelude::*;

/// Runs the program, and returns its status. `python` and `script` start it again, and `code` is this module's file.
#[pyfunction]
pub fn run_program(
    py: Python,
    arguments: Vec<OsString>,
    python: OsString,
    script: OsString,
    code: PathBuf,
) -> u8 {
    Hosted { program: python, script, code }.declare();
    py.detach(|| cli::run(std::iter::once("merels".into()).chain(arguments)))
}
