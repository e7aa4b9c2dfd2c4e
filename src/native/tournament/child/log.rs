//! The log of all that is said to and by the engines.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

/// A handle on the log, through which one engine's lines are written.
#[derive(Clone)]
pub struct EngineLog {
    file: Arc<File>,
    opened: Instant,
    engine: String,
}

impl EngineLog {
    /// Opens a log, to go on from its end.
    pub fn open(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::options().create(true).append(true).open(path)?;
        Ok(Self { file: Arc::new(file), opened: Instant::now(), engine: String::new() })
    }

    pub fn for_engine(&self, name: &str) -> Self {
        Self { engine: name.to_owned(), ..self.clone() }
    }

    /// Tells one of an engine's processes from the others.
    pub fn for_process(self, id: u32) -> Self {
        Self { engine: format!("{}[{id}]", self.engine), ..self }
    }

    pub fn write(&self, direction: char, line: &str) {
        let seconds = self.opened.elapsed().as_secs_f64();
        let entry = format!("{seconds:.6} {} {direction} {line}\n", self.engine);
        // One append for each entry keeps the threads' lines whole. A log that cannot be written
        // is no reason to spoil a game; a full disk stops the match at the next result.
        (&*self.file).write_all(entry.as_bytes()).ok();
    }
}
