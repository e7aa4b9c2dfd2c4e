//! Exact values from a folder of tables.

use std::collections::HashMap;
use std::path::{self, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use merels::engine::Signals;
use merels::rules::{Game, Position, Rules};
use merels::tables::{self, Wdl};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::background;
use crate::batch::Batch;
use crate::board::{self, Board};
use crate::errors::{TableError, raise};
use crate::moves::MoveCache;
use crate::results::{self, Object};

/// A position with the rules that it is to be judged by.
type Question = (Rules, Position);
type LookUp<T> = fn(&tables::Tables, &Position) -> Result<T, tables::TableError>;

/// The tables in a folder, which may be of several variants: each board's rules choose among them.
///
/// Values are for the side to move, and None where the tables do not reach. Threads may share it.
#[pyclass(module = "merels", frozen)]
pub struct Tables {
    /// The folder, as an absolute path.
    #[pyo3(get)]
    dir: PathBuf,
    open: Mutex<HashMap<Rules, Arc<tables::Tables>>>,
}

#[pymethods]
impl Tables {
    #[new]
    pub fn new(dir: PathBuf) -> PyResult<Self> {
        let dir = dir.read_dir().and_then(|_| path::absolute(&dir)).map_err(|cause| {
            raise::<TableError>(format!("cannot read the folder of tables {}: {cause}", dir.display()))
        })?;
        Ok(Self { dir, open: Mutex::default() })
    }

    /// The Value of a board's position.
    fn value<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Object<'py>>> {
        let (py, question) = (board.py(), question(&board.try_borrow()?.game));
        results::value(py, py.detach(|| self.answer(&question, tables::Tables::value))?)
    }

    /// The values of a board's position and of all its moves.
    fn probe<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Object<'py>> {
        let (py, question) = (board.py(), question(&board.try_borrow()?.game));
        let probe = py.detach(|| self.answer(&question, tables::Tables::probe))?;
        results::probe(py, MoveCache::of(question.0.variant()), &probe)
    }

    /// The Value of each of many boards, or of each game of a Batch.
    fn values<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Vec<Option<Object<'py>>>> {
        let values = self.answer_all(boards, tables::Tables::value)?;
        values.into_iter().map(|value| results::value(boards.py(), value)).collect()
    }

    /// Their results alone, which is quicker: an array of 1 for a win, 0 for a draw, -1 for a loss
    /// and NaN for unknown.
    fn wdl<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let number = |wdl| match wdl {
            Some(Wdl::Win) => 1.0,
            Some(Wdl::Draw) => 0.0,
            Some(Wdl::Loss) => -1.0,
            None => f32::NAN,
        };
        let results = self.answer_all(boards, tables::Tables::wdl)?;
        Ok(PyArray1::from_iter(boards.py(), results.into_iter().map(number)))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Tables({})", self.dir.as_os_str().into_pyobject(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&std::ffi::OsStr,)) {
        (py.get_type::<Self>(), (self.dir.as_os_str(),))
    }
}

impl Tables {
    fn open(&self) -> MutexGuard<'_, HashMap<Rules, Arc<tables::Tables>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn for_rules(&self, rules: &Rules) -> PyResult<Arc<tables::Tables>> {
        let mut open = self.open();
        if !open.contains_key(rules) {
            let tables = tables::Tables::open(&self.dir, rules).map_err(raise::<TableError>)?;
            open.insert(*rules, Arc::new(tables));
        }
        Ok(Arc::clone(&open[rules]))
    }

    fn answer<T>(&self, (rules, position): &Question, look_up: LookUp<T>) -> PyResult<T> {
        look_up(&*self.for_rules(rules)?, position).map_err(|error| self.close_damaged(rules, error))
    }

    fn answer_all<T: Send>(&self, boards: &Bound<PyAny>, look_up: LookUp<T>) -> PyResult<Vec<T>> {
        let (questions, signals) = (questions(boards)?, Signals::new());
        background::run(boards.py(), &signals, || {
            let mut answers = Vec::with_capacity(questions.len());
            for alike in questions.chunk_by(|a, b| a.0 == b.0) {
                let tables = self.for_rules(&alike[0].0)?;
                for (rules, position) in alike.iter().take_while(|_| !signals.is_stopped()) {
                    answers
                        .push(look_up(&tables, position).map_err(|error| self.close_damaged(rules, error))?);
                }
            }
            Ok(answers)
        })?
    }

    /// Open tables tell of a damaged file once, and then call its positions unknown. Opened anew,
    /// they tell of it again.
    fn close_damaged(&self, rules: &Rules, error: tables::TableError) -> PyErr {
        self.open().remove(rules);
        raise::<TableError>(error)
    }
}

fn question(game: &Game) -> Question {
    (*game.rules(), *game.position())
}

fn questions(boards: &Bound<PyAny>) -> PyResult<Vec<Question>> {
    match boards.cast::<Batch>() {
        Ok(batch) => Ok(batch.try_borrow()?.positions().collect()),
        Err(_) => board::map_games(boards, question),
    }
}
