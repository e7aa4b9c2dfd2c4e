//! The core's answers as the data classes of `results.py`.

use merels::api::{AnalysisData, LineData, OutcomeData, SearchData, to_json};
use merels::engine::{Line, SearchResult};
use merels::review::Analysis;
use merels::rules::{Outcome, Rules};
use merels::tables::{Distance, Probe, Value, Wdl};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use crate::moves::{Cached, MoveCache, variant_with_board};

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

/// An instance of a class of `results.py`, from the core's JSON.
fn reply<'py>(
    py: Python<'py>,
    class: &str,
    json: String,
    rules: &Rules,
    notices: &[String],
) -> PyResult<Object<'py>> {
    static READ: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    READ.import(py, "merels._replies", "read")?.call1((
        class,
        json,
        variant_with_board(rules).name(),
        notices,
    ))
}

pub fn outcome<'py>(py: Python<'py>, rules: &Rules, outcome: Outcome) -> PyResult<Object<'py>> {
    reply(py, "Outcome", to_json(&OutcomeData::from(outcome)), rules, &[])
}

pub fn line<'py>(py: Python<'py>, rules: &Rules, line: &Line) -> PyResult<Object<'py>> {
    reply(py, "Line", to_json(&LineData::new(rules, line)), rules, &[])
}

pub fn play_result<'py>(
    py: Python<'py>,
    rules: &Rules,
    result: &SearchResult,
    notices: &[String],
) -> PyResult<Object<'py>> {
    reply(py, "PlayResult", to_json(&SearchData::new(rules, result)), rules, notices)
}

/// `index` is the number of moves that lead to the position.
pub fn analysis<'py>(py: Python<'py>, analysis: &Analysis, index: usize) -> PyResult<Object<'py>> {
    reply(py, "Analysis", to_json(&AnalysisData::new(analysis, index)), &analysis.rules, &analysis.notices)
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
