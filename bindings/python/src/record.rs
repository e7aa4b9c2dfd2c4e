//! Records, which `records.py` makes from JSON and back.

use merels::api::{self, RecordData, to_json};
use merels::record::Record;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{refused, wrong_type};
use crate::results::Object;

/// A Record as PGN.
#[pyfunction]
pub fn write_record(record: &Bound<PyAny>, notation: &str) -> PyResult<String> {
    Ok(from_python(record)?.to_pgn(api::notation(notation).map_err(refused)?))
}

pub fn to_python(py: Python, record: Record, line: Option<usize>) -> PyResult<Object> {
    let board = Board::from(record.game.clone());
    class(py)?.call_method1("_from_json", (to_json(&RecordData::of(record)), board, line))
}

/// A Record or a Board.
pub fn from_python(value: &Bound<PyAny>) -> PyResult<Record> {
    if let Ok(board) = value.cast::<Board>() {
        return Ok(Record::new(board.try_borrow()?.game.clone()));
    }
    if !value.is_instance(&class(value.py())?)? {
        return Err(wrong_type("a game", "a Board or a Record", value));
    }
    RecordData::read(value.call_method0("_to_json")?.extract()?).map_err(refused)
}

fn class(py: Python) -> PyResult<Object> {
    py.import("merels.records")?.getattr("Record")
}
