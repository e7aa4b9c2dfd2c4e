//! The core's answers as the data classes of `results.py`.

use merels::engine::{Line, Score, SearchResult};
use merels::record::GameResult;
use merels::review::Analysis;
use merels::rules::{Move, Outcome};
use merels::tables::{Distance, Probe, Value, Wdl};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::color_name;
use crate::moves::{Cached, MoveCache};

pub type Object<'py> = Bound<'py, PyAny>;

/// Calls a class of the package with keywords.
macro_rules! construct {
    ($py:expr, $class:literal, { $($field:literal: $value:expr),+ $(,)? }) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(pyo3::intern!($py, $field), $value)?;)+
        CLASS.import($py, "merels", $class)?.call((), Some(&fields))
    }};
}
pub(crate) use construct;

pub fn outcome(py: Python, outcome: Outcome) -> PyResult<Object> {
    construct!(py, "Outcome", {
        "winner": outcome.winner.map(color_name),
        "ending": outcome.ending.name(),
        "result": GameResult::from(outcome).to_string(),
        "text": outcome.to_string(),
    })
}

fn score(py: Python, score: Option<Score>) -> PyResult<Option<Object>> {
    let (cp, mate) = match score {
        None => return Ok(None),
        Some(Score::Cp(cp)) => (Some(cp), None),
        Some(Score::Mate(moves)) => (None, Some(moves)),
    };
    construct!(py, "Score", { "cp": cp, "mate": mate }).map(Some)
}

fn variation<'py>(py: Python<'py>, cache: &'static MoveCache, pv: &[Move]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, pv.iter().map(|&mv| Cached(cache, mv)))
}

pub fn line<'py>(py: Python<'py>, cache: &'static MoveCache, line: &Line) -> PyResult<Object<'py>> {
    construct!(py, "Line", {
        "rank": line.rank,
        "score": score(py, Some(line.score))?,
        "pv": variation(py, cache, &line.pv)?,
        "depth": line.depth,
        "nodes": line.stats.nodes,
        "time": line.stats.time.as_secs_f64(),
    })
}

fn lines<'py>(py: Python<'py>, cache: &'static MoveCache, lines: &[Line]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, lines.iter().map(|each| line(py, cache, each)).collect::<PyResult<Vec<_>>>()?)
}

pub fn play_result<'py>(
    py: Python<'py>,
    cache: &'static MoveCache,
    result: &SearchResult,
    notices: &[String],
) -> PyResult<Object<'py>> {
    // A limited skill need not play the best line.
    let played = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
    construct!(py, "PlayResult", {
        "move": result.best.map(|mv| Cached(cache, mv)),
        "ponder": result.ponder.map(|mv| Cached(cache, mv)),
        "score": score(py, played.map(|line| line.score))?,
        "depth": played.map_or(0, |line| line.depth),
        "nodes": result.stats.nodes,
        "time": result.stats.time.as_secs_f64(),
        "pv": variation(py, cache, played.map_or(result.best.as_slice(), |line| &line.pv))?,
        "lines": lines(py, cache, &result.lines)?,
        "notices": PyTuple::new(py, notices)?,
    })
}

/// `index` is the number of moves that lead to the position.
pub fn analysis<'py>(py: Python<'py>, analysis: &Analysis, index: usize) -> PyResult<Object<'py>> {
    let Analysis { rules, position, played, .. } = analysis;
    let cache = MoveCache::of(rules.variant());
    construct!(py, "Analysis", {
        "fen": rules.fen(position),
        "ply": index + 1,
        "move_number": position.move_number(),
        "turn": color_name(position.side()),
        "outcome": analysis.outcome.map(|ended| outcome(py, ended)).transpose()?,
        "move": analysis.best().map(|mv| Cached(cache, mv)),
        "score": score(py, analysis.score)?,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "pv": variation(py, cache, &analysis.pv)?,
        "lines": lines(py, cache, &analysis.lines)?,
        "value": wdl_name(analysis.value),
        "spoiled": wdl_name(analysis.spoiled),
        "played": played.map(|played| Cached(cache, played.mv)),
        "played_score": score(py, played.and_then(|played| played.score))?,
        "played_value": wdl_name(played.and_then(|played| played.value)),
        "played_spoiled": wdl_name(played.and_then(|played| played.spoiled)),
        "judgement": analysis.judgement().map(|judgement| judgement.name().to_lowercase()),
        "remark": analysis.remark(),
        "notices": PyTuple::new(py, &analysis.notices)?,
    })
}

fn wdl_name(wdl: Option<Wdl>) -> Option<String> {
    wdl.map(|wdl| wdl.to_string())
}

pub fn value(py: Python, value: Option<Value>) -> PyResult<Option<Object>> {
    let Some(Value { wdl, distance, spoiled, .. }) = value else { return Ok(None) };
    let until = |distance| if matches!(distance, Distance::End(_)) { "end" } else { "progress" };
    let object = construct!(py, "Value", {
        "wdl": wdl.to_string(),
        "plies": distance.map(Distance::plies),
        "until": distance.map(until),
        "spoiled": wdl_name(spoiled),
    });
    object.map(Some)
}

pub fn probe<'py>(py: Python<'py>, cache: &'static MoveCache, probe: &Probe) -> PyResult<Object<'py>> {
    let moves = PyDict::new(py);
    for &(mv, after) in &probe.moves {
        moves.set_item(Cached(cache, mv), value(py, after)?)?;
    }
    construct!(py, "Probe", { "value": value(py, probe.value)?, "moves": moves })
}
