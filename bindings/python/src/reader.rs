//! Reading records from one of Python's files.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};

use merels::record::{Entry, Reader};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{MerelsWarning, RecordError};
use crate::results::Object;
use crate::{arguments, record};

const CHUNK: usize = 1 << 16;

/// What a file holds: each Record, and a MerelsWarning or a RecordError, not raised, for each fault.
#[pyclass(module = "merels._native")]
pub struct RecordReader {
    /// The lock only makes the class `Sync`, as PyO3 asks.
    state: Mutex<State>,
    /// What each message begins with.
    prefix: String,
}

struct State {
    entries: Reader<BufReader<PythonFile>>,
    /// What the file has raised. The core's reader would keep only its text.
    raised: Receiver<PyErr>,
}

#[pymethods]
impl RecordReader {
    #[new]
    fn new(
        file: Py<PyAny>,
        prefix: String,
        variant: Option<&str>,
        rules: &Bound<PyDict>,
        game_per_line: bool,
    ) -> PyResult<Self> {
        let (raise, raised) = mpsc::channel();
        let bytes = PythonFile { file, chunk: Cursor::default(), raise };
        let entries =
            Reader::new(BufReader::new(bytes), arguments::rules(variant, Some(rules))?).without_set_ups();
        let entries = if game_per_line { entries.game_per_line() } else { entries };
        Ok(Self { state: Mutex::new(State { entries, raised }), prefix })
    }

    fn __iter__(slf: PyRef<Self>) -> PyRef<Self> {
        slf
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let (state, prefix) = (self.state.get_mut().unwrap_or_else(PoisonError::into_inner), &self.prefix);
        let entry = state.entries.next();
        if let Ok(error) = state.raised.try_recv() {
            return Err(error);
        }
        let object = match entry.map(|entry| entry.map(Entry::into_record)) {
            None => return Ok(None),
            Some(Ok(Ok((line, record)))) => record::to_python(py, record, Some(line)),
            Some(Ok(Err(warning))) => py.get_type::<MerelsWarning>().call1((format!("{prefix}{warning}"),)),
            Some(Err(error)) => py.get_type::<RecordError>().call1((format!("{prefix}{error}"), error.line)),
        };
        object.map(Some)
    }
}

/// The bytes of an object with a `read` method, which may give bytes or text.
struct PythonFile {
    file: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
    raise: Sender<PyErr>,
}

impl PythonFile {
    fn next_chunk(&self, py: Python) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = self.file.bind(py).call_method1("read", (CHUNK,))?;
        match chunk.cast::<PyString>() {
            Ok(text) => Ok(text.to_str()?.into()),
            Err(_) => chunk.extract(),
        }
    }
}

impl Read for PythonFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.fill_buf()?.is_empty() {
            self.chunk = Cursor::new(Python::attach(|py| self.next_chunk(py)).map_err(|error| {
                _ = self.raise.send(error);
                io::Error::other("the file has raised an exception")
            })?);
        }
        self.chunk.read(buffer)
    }
}
