//! This program's own files, by which a match starts more of it and tells whether it has changed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;
use std::{env, io};

/// The program as a library in another's process, which is how the Python package has it.
#[derive(Debug)]
pub struct Hosted {
    /// The interpreter.
    pub program: OsString,
    /// What makes that run Merels.
    pub script: OsString,
    /// The library.
    pub code: PathBuf,
}

static HOSTED: OnceLock<Hosted> = OnceLock::new();

impl Hosted {
    /// Holds for the rest of the process.
    pub fn declare(self) {
        HOSTED.get_or_init(|| self);
    }
}

/// What starts another such program.
pub(crate) fn command() -> io::Result<Command> {
    let Some(Hosted { program, script, .. }) = HOSTED.get() else {
        return env::current_exe().map(Command::new);
    };
    let mut command = Command::new(program);
    command.arg(script);
    Ok(command)
}

/// The file that holds this code.
pub(crate) fn code() -> io::Result<PathBuf> {
    HOSTED.get().map_or_else(env::current_exe, |hosted| Ok(hosted.code.clone()))
}
