//! Exact values from a folder of tables, or from a pack.

use std::collections::HashMap;
use std::path::{self, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use merels::engine::Signals;
use merels::rules::{Game, Rules};
use merels::tables::{self, Wdl};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::background;
use crate::batch::Batch;
use crate::board::{self, Board};
use crate::errors::{TableError, raise, warn};
use crate::moves::MoveCache;
use crate::results::{self, Object};

type LookUp<T> = fn(&tables::Tables, &Game) -> Result<T, tables::TableError>;

trait Answer: Send {
    fn has_unknown(&self) -> bool;
}

impl<T: Send> Answer for Option<T> {
    fn has_unknown(&self) -> bool {
        self.is_none()
    }
}

impl Answer for tables::Probe {
    fn has_unknown(&self) -> bool {
        self.value.is_none() || self.moves.iter().any(|(_, value)| value.is_none())
    }
}

/// The tables in a pack, or in a folder, which may have several variants: each board's rules choose.
///
/// Values are for the side to move, under all of a board's rules and with its past. They are None
/// where the tables do not prove them. Threads may share it.
#[pyclass(module = "merels", frozen)]
pub struct Tables {
    /// The folder or the pack, as an absolute path.
    #[pyo3(get)]
    dir: PathBuf,
    open: Mutex<HashMap<Rules, Arc<tables::Tables>>>,
    /// How to complete the folder, once a value has been unknown.
    advice: Mutex<Option<String>>,
}

#[pymethods]
impl Tables {
    #[new]
    pub fn new(dir: PathBuf) -> PyResult<Self> {
        let dir = dir.metadata().and_then(|_| path::absolute(&dir)).map_err(|cause| {
            raise::<TableError>(format!("cannot read the tables in {}: {cause}", dir.display()))
        })?;
        Ok(Self { dir, open: Mutex::default(), advice: Mutex::default() })
    }

    /// The Value of a board's position.
    fn value<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Option<Object<'py>>> {
        results::value(board.py(), self.answer_one(board, tables::Tables::value_in)?)
    }

    /// The values of a board's position and of all its moves.
    fn probe<'py>(&self, board: &Bound<'py, Board>) -> PyResult<Object<'py>> {
        let probe = self.answer_one(board, tables::Tables::probe_in)?;
        results::probe(board.py(), MoveCache::of(board.try_borrow()?.game.rules()), &probe)
    }

    /// The Value of each of many boards, or of each game of a Batch.
    fn values<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Vec<Option<Object<'py>>>> {
        let values = self.answer_all(boards, tables::Tables::value_in)?;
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
        let results = self.answer_all(boards, tables::Tables::wdl_in)?;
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
    fn for_rules(&self, rules: &Rules) -> PyResult<Arc<tables::Tables>> {
        let mut open = lock(&self.open);
        if !open.contains_key(rules) {
            let tables = tables::Tables::open(&self.dir, rules).map_err(raise::<TableError>)?;
            open.insert(*rules, Arc::new(tables));
        }
        Ok(Arc::clone(&open[rules]))
    }

    fn answer<T: Answer>(&self, tables: &tables::Tables, game: &Game, look_up: LookUp<T>) -> PyResult<T> {
        let answer = look_up(tables, game).map_err(|error| self.close_damaged(game.rules(), error))?;
        if let Some(advice) = answer.has_unknown().then(|| tables.take_advice()).flatten() {
            *lock(&self.advice) = Some(advice);
        }
        Ok(answer)
    }

    fn answer_one<T: Answer>(&self, board: &Bound<Board>, look_up: LookUp<T>) -> PyResult<T> {
        let game = board.try_borrow()?.game.clone();
        let answer = board.py().detach(|| self.answer(&*self.for_rules(game.rules())?, &game, look_up))?;
        self.give_advice(board.py()).map(|()| answer)
    }

    fn answer_all<T: Answer>(&self, boards: &Bound<PyAny>, look_up: LookUp<T>) -> PyResult<Vec<T>> {
        let (games, signals) = (games(boards)?, Signals::new());
        let answers = background::run(boards.py(), &signals, || {
            let mut answers = Vec::with_capacity(games.len());
            for alike in games.chunk_by(|a, b| a.rules() == b.rules()) {
                let tables = self.for_rules(alike[0].rules())?;
                for game in alike.iter().take_while(|_| !signals.is_stopped()) {
                    answers.push(self.answer(&tables, game, look_up)?);
                }
            }
            Ok(answers)
        })?;
        self.give_advice(boards.py()).and(answers)
    }

    fn give_advice(&self, py: Python) -> PyResult<()> {
        let advice = lock(&self.advice).take();
        advice.map_or(Ok(()), |advice| warn(py, advice))
    }

    /// Open tables tell of a damaged file once, and then call its positions unknown. Opened anew,
    /// they tell of it again.
    fn close_damaged(&self, rules: &Rules, error: tables::TableError) -> PyErr {
        lock(&self.open).remove(rules);
        raise::<TableError>(error)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn games(boards: &Bound<PyAny>) -> PyResult<Vec<Game>> {
    match boards.cast::<Batch>() {
        Ok(batch) => Ok(batch.try_borrow()?.all_games()),
        Err(_) => board::map_games(boards, Game::clone),
    }
}
