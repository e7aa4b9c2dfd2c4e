//! The way out, which both threads use.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use super::lock;

#[derive(Clone)]
pub struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(stream: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(stream)))
    }

    /// Sends one or more lines in one write, so that no other reply comes between them.
    pub fn send(&self, mut text: String) -> io::Result<()> {
        text.push('\n');
        let mut stream = lock(&self.0);
        stream.write_all(text.as_bytes())?;
        stream.flush()
    }
}
