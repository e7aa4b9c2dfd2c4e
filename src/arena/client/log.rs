//! The log of all that is said to and by the engines.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use thiserror::Error;

use super::transcript::printable;
use crate::sync::lock;
use crate::system::output;

/// The cause is text and no source, lest a log's broken pipe pass for that of standard output.
#[derive(Debug, Error)]
#[error("cannot write the log {}: {}", .0.display(), .1)]
pub struct LogError(PathBuf, io::Error);

/// A handle on the log, through which one engine's lines are written.
#[derive(Clone)]
pub struct EngineLog {
    file: Arc<LogFile>,
    engine: String,
}

struct LogFile {
    path: PathBuf,
    file: File,
    opened: Instant,
    failure: Mutex<Option<io::Error>>,
}

impl EngineLog {
    /// Opens a log, to go on from its end.
    pub fn open(path: &Path) -> Result<Self, LogError> {
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| output::append(path));
        let file = file.map_err(|error| LogError(path.into(), error))?;
        let file = LogFile { path: path.into(), file, opened: Instant::now(), failure: None.into() };
        Ok(Self { file: Arc::new(file), engine: String::new() })
    }

    pub fn for_engine(&self, name: &str) -> Self {
        Self { engine: name.to_owned(), ..self.clone() }
    }

    /// Tells one of an engine's processes from the others.
    pub fn for_process(self, id: u32) -> Self {
        Self { engine: format!("{}[{id}]", self.engine), ..self }
    }

    /// A failure waits for [`EngineLog::check`], since it is no reason to spoil a game.
    pub fn write(&self, mark: char, line: &str) {
        let LogFile { file, opened, failure, .. } = &*self.file;
        let (seconds, line) = (opened.elapsed().as_secs_f64(), printable(line));
        let entry = format!("{seconds:.6} {} {mark} {line}\n", self.engine);
        // One append for each entry keeps the threads' lines whole.
        if let Err(error) = (&*file).write_all(entry.as_bytes()) {
            *lock(failure) = Some(error);
        }
    }

    /// An error if a line has been lost since the last check.
    pub fn check(&self) -> Result<(), LogError> {
        lock(&self.file.failure).take().map_or(Ok(()), |error| Err(LogError(self.file.path.clone(), error)))
    }
}
