//! The exceptions, which `errors.py` defines, and warnings.

use std::fmt::Display;

use merels::api::Refusal;
use merels::rules::MoveError;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(merels.errors, EngineBusyError);
import_exception!(merels.errors, IllegalMoveError);
import_exception!(merels.errors, InvalidMoveError);
import_exception!(merels.errors, MerelsWarning);
import_exception!(merels.errors, OptionError);
import_exception!(merels.errors, PositionError);
import_exception!(merels.errors, RecordError);
import_exception!(merels.errors, RuleError);
import_exception!(merels.errors, SolveError);
import_exception!(merels.errors, TableError);

/// The exception `E` with an error's own message.
pub fn raise<E: PyTypeInfo>(error: impl Display) -> PyErr {
    PyErr::new::<E, _>(error.to_string())
}

/// The exception for what the core has refused.
pub fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Json(_) => raise::<PyTypeError>(refusal),
        Refusal::UnknownRule { .. } | Refusal::Rule(_) => raise::<RuleError>(refusal),
        Refusal::Position(_) => raise::<PositionError>(refusal),
        Refusal::Play(error) => {
            move_error(format_args!("move '{}' at ply {}", error.token, error.ply), error.cause)
        }
        Refusal::Move(text, cause) => move_error(format_args!("move '{text}'"), cause),
        Refusal::Option(_) | Refusal::Unfit(_) => raise::<OptionError>(refusal),
        _ => raise::<RecordError>(refusal),
    }
}

/// The exception for a move, which `subject` names.
pub fn move_error(subject: impl Display, cause: MoveError) -> PyErr {
    let message = format!("{subject}: {cause}");
    match cause {
        MoveError::Syntax | MoveError::UnknownPoint(_) => InvalidMoveError::new_err(message),
        _ => IllegalMoveError::new_err(message),
    }
}

pub fn wrong_type(name: &str, expected: &str, value: &Bound<PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {expected}, not {found}")),
        Err(error) => error,
    }
}

/// The start of a user's text, to stand in a message.
pub fn quote(text: &str) -> String {
    const LENGTH: usize = 48;
    let start: String = text.chars().take(LENGTH).collect();
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}

pub fn warn(py: Python, message: impl Display) -> PyResult<()> {
    let category = py.get_type::<MerelsWarning>();
    py.import("warnings")?.call_method1("warn", (message.to_string(), category)).map(drop)
}

/// Refuses the state of a pickle, which begins with its version, unless that is `known`.
pub fn check_pickle_version(state: &Bound<PyAny>, known: u32) -> PyResult<()> {
    match state.get_item(0)?.extract::<u32>()? {
        version if version == known => Ok(()),
        version => Err(raise::<PyValueError>(format!(
            "this pickle is of version {version}, which this release of merels does not read"
        ))),
    }
}
