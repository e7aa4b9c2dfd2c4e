//! The engine, and the review of games.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use merels::api::{self, LimitsData, Text};
use merels::engine::{self, EngineOption, Report, Signals};
use merels::review::{Analysis, Reviewer};
use merels::rules::Game;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{items, option_text, optional_count};
use crate::board::Board;
use crate::errors::{EngineBusyError, OptionError, raise, refused, warn, wrong_type};
use crate::results::{self, Object};
use crate::{background, moves, record};

const MAX_SECONDS: f64 = 1e9;

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A player of every variant. The keywords are the protocol's options, such as `hash`, `threads`,
/// `skill` and `tables_path`, and the tunables.
///
/// A search ends at the first of its limits: `depth` in plies, `nodes`, and `time` in seconds. With
/// none it takes 500,000 nodes. Other threads run meanwhile, and Ctrl+C ends it.
#[pyclass(module = "merels", frozen)]
pub struct Engine {
    engine: Mutex<engine::Engine>,
    /// Those of the latest search.
    signals: Mutex<Signals>,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let engine = Self { engine: Mutex::default(), signals: Mutex::default() };
        engine.configure(options).map(|()| engine)
    }

    /// Sets options, in the order given. None takes back a path.
    #[pyo3(signature = (**options))]
    fn configure(&self, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        for (name, value) in options.into_iter().flatten() {
            let notice = set_option(&mut *self.lock()?, name.extract()?, &value)?;
            notice.map_or(Ok(()), |notice| warn(value.py(), notice))?;
        }
        Ok(())
    }

    /// Forgets all earlier searches, so that what follows does not depend on them.
    fn new_game(&self) -> PyResult<()> {
        self.lock().map(|mut engine| engine.new_game())
    }

    /// Ends the search that is running, which returns what it has found so far.
    fn stop(&self) {
        self.signals.lock().unwrap_or_else(PoisonError::into_inner).stop();
    }

    /// Chooses a move, with the help of earlier searches. The board stays as it is.
    ///
    /// The choice is among `root_moves`, if given. `on_line` is called with each Line as it is found.
    #[pyo3(signature = (board, *, depth = None, nodes = None, time = None, multipv = None, root_moves = None, on_line = None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn play<'py>(
        &self,
        board: &Bound<'py, Board>,
        depth: Argument,
        nodes: Argument,
        time: Option<f64>,
        multipv: Argument,
        root_moves: Argument,
        on_line: Argument,
    ) -> PyResult<Object<'py>> {
        let (py, game) = (board.py(), board.try_borrow()?.game.clone());
        let asked = LimitsData {
            searchmoves: root_moves.map(move_texts).transpose()?,
            ..limits(depth, nodes, time, multipv)?
        };
        let ((mut guard, signals), mut notices) = (self.begin()?, Vec::new());
        let limits = api::bounded(asked.for_search(&mut guard, &game).map_err(refused)?);
        let (engine, wants_lines) = (&mut *guard, on_line.is_some());
        let is_wanted = |report: &Report| wants_lines || !matches!(report, Report::Line(_));
        let result = background::run_reporting(
            py,
            &signals,
            |sender| {
                engine.search(&game, &limits, &signals, |report| {
                    if is_wanted(&report) {
                        _ = sender.send(report);
                    }
                })
            },
            |report| {
                match (report, on_line) {
                    (Report::Line(line), Some(on_line)) => {
                        _ = on_line.call1((results::line(py, game.rules(), &line)?,))?
                    }
                    (Report::Notice(notice), _) => notices.push(notice),
                    (Report::Error(error), _) => warn(py, error)?,
                    _ => {}
                }
                Ok(())
            },
        )?;
        results::play_result(py, game.rules(), &result, &notices)
    }

    /// Analyses the board's position afresh, so that no earlier search bears on the result.
    #[pyo3(signature = (board, *, depth = None, nodes = None, time = None, multipv = None))]
    fn analyse<'py>(
        &self,
        board: &Bound<'py, Board>,
        depth: Argument,
        nodes: Argument,
        time: Option<f64>,
        multipv: Argument,
    ) -> PyResult<Object<'py>> {
        let (py, game) = (board.py(), board.try_borrow()?.game.clone());
        let work = |reviewer: &mut Reviewer| vec![reviewer.position(&game)];
        let found = self.run_review(py, &game, &limits(depth, nodes, time, multipv)?, work)?;
        results::analysis(py, &found[0], game.moves().len())
    }

    /// An Analysis for each move of a Board or a Record. The limits hold for each search.
    #[pyo3(signature = (game, *, depth = None, nodes = None, time = None, multipv = None))]
    fn review<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        depth: Argument,
        nodes: Argument,
        time: Option<f64>,
        multipv: Argument,
    ) -> PyResult<Vec<Object<'py>>> {
        let (py, game) = (game.py(), record::from_python(game)?.game);
        let work = |reviewer: &mut Reviewer| reviewer.game(&game).collect();
        let found = self.run_review(py, &game, &limits(depth, nodes, time, multipv)?, work)?;
        found.iter().enumerate().map(|(index, analysis)| results::analysis(py, analysis, index)).collect()
    }

    /// Reviews a Board or a Record, and returns a new Record in which each note has its Review.
    #[pyo3(signature = (game, *, depth = None, nodes = None, time = None, multipv = None))]
    fn annotate<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        depth: Argument,
        nodes: Argument,
        time: Option<f64>,
        multipv: Argument,
    ) -> PyResult<Object<'py>> {
        let (py, mut record) = (game.py(), record::from_python(game)?);
        self.run_review(py, &record.game.clone(), &limits(depth, nodes, time, multipv)?, |reviewer| {
            let mut found = Vec::new();
            reviewer.annotate(&mut record, |_, analysis| found.push(analysis.clone()));
            found
        })?;
        record::to_python(py, record, None)
    }
}

impl Engine {
    fn lock(&self) -> PyResult<MutexGuard<'_, engine::Engine>> {
        self.engine.try_lock().or_else(|error| match error {
            TryLockError::Poisoned(poisoned) => Ok(poisoned.into_inner()),
            TryLockError::WouldBlock => {
                Err(EngineBusyError::new_err("this engine is searching: give each thread its own"))
            }
        })
    }

    /// Takes the engine for one search, with the signals that [`Engine::stop`] will give.
    fn begin(&self) -> PyResult<(MutexGuard<'_, engine::Engine>, Signals)> {
        let (engine, signals) = (self.lock()?, Signals::new());
        *self.signals.lock().unwrap_or_else(PoisonError::into_inner) = signals.clone();
        Ok((engine, signals))
    }

    fn run_review(
        &self,
        py: Python,
        game: &Game,
        limits: &LimitsData,
        work: impl FnOnce(&mut Reviewer) -> Vec<Analysis> + Send,
    ) -> PyResult<Vec<Analysis>> {
        let (mut guard, signals) = self.begin()?;
        let limits = limits.for_review(&mut guard, game).map_err(refused)?;
        let mut reviewer = Reviewer::new(&mut guard, &limits, &signals);
        let found = background::run(py, &signals, || work(&mut reviewer))?;
        let errors: BTreeSet<_> = found.iter().flat_map(|analysis| &analysis.errors).collect();
        errors.into_iter().try_for_each(|error| warn(py, error))?;
        Ok(found)
    }
}

/// Sets one option, and returns what the engine has to say about it.
fn set_option(engine: &mut engine::Engine, name: &str, value: &Bound<PyAny>) -> PyResult<Option<String>> {
    // Paths go by type, since the protocol's text cannot hold every one.
    let path = || value.extract::<Option<PathBuf>>().map_err(|_| wrong_type(name, "a path or None", value));
    let option = match name.replace(['_', ' '], "").to_lowercase().as_str() {
        "tablespath" => EngineOption::TablesPath(path()?),
        "networkfile" => EngineOption::NetworkFile(path()?),
        "weightsfile" => EngineOption::WeightsFile(path()?),
        _ => return api::set_option(engine, name, &option_text(name, value)?).map_err(refused),
    };
    engine.set(option).map_err(raise::<OptionError>)
}

fn limits(depth: Argument, nodes: Argument, time: Option<f64>, multipv: Argument) -> PyResult<LimitsData> {
    if let Some(seconds) = time.filter(|&seconds| !(seconds > 0.0 && seconds <= MAX_SECONDS)) {
        return Err(raise::<OptionError>(format!(
            "time takes seconds above 0, up to {MAX_SECONDS}, not {seconds}"
        )));
    }
    Ok(LimitsData {
        depth: optional_count("depth", depth, 1..=u32::MAX.into())?.map(|plies| plies as u32),
        nodes: optional_count("nodes", nodes, 1..=u64::MAX)?,
        movetime: time.map(|seconds| seconds * 1000.0),
        multipv: multipv.map(|lines| option_text("multipv", lines)).transpose()?.map(Text),
        ..LimitsData::default()
    })
}

fn move_texts(root_moves: &Bound<PyAny>) -> PyResult<Vec<String>> {
    items("root_moves", root_moves)?.iter().map(|mv| moves::text(mv).map(str::to_owned)).collect()
}
