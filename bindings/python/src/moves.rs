//! Moves as Python objects.

use std::sync::OnceLock;

use merels::learning::MoveNumbering;
use merels::rules::{self, MoveError, Point, Position, Rules, Variant};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple, PyType};

use crate::errors::{RuleError, move_error, quote, raise, wrong_type};

/// A whole turn, with its captures, such as `a1-a4xb4`. It is equal to its text.
///
/// The variant says only what the points are. A board checks that the move is legal.
#[pyclass(module = "merels", frozen)]
pub struct Move {
    mv: rules::Move,
    cache: &'static MoveCache,
    text: Py<PyString>,
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (text, variant = "nine"))]
    fn new(py: Python, text: &str, variant: &str) -> PyResult<Self> {
        let cache = MoveCache::of(&Rules::new(variant.parse().map_err(raise::<RuleError>)?));
        let mv = cache.rules.parse_move_unchecked(text).map_err(|cause| text_error(text, cause))?;
        Ok(cache.make(py, mv))
    }

    /// Where the man stood, or None if no man leaves a point.
    #[getter]
    #[expect(clippy::wrong_self_convention, reason = "it is Python's name")]
    fn from_point(&self) -> Option<&'static str> {
        self.mv.from().map(|point| self.name(point))
    }

    /// Where the man lands, or None in a pass or a removal.
    #[getter]
    fn to_point(&self) -> Option<&'static str> {
        self.mv.is_step().then(|| self.name(self.mv.to()))
    }

    /// The points of the men taken.
    #[getter]
    fn captures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.mv.captures().map(|point| self.name(point)).collect::<Vec<_>>())
    }

    fn __str__(&self) -> &Py<PyString> {
        &self.text
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, spec: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.text.bind(spec.py()).call_method1("__format__", (spec,))
    }

    fn __repr__(&self) -> String {
        match self.cache.rules.variant() {
            Variant::Nine => format!("Move('{}')", self.text),
            variant => format!("Move('{}', '{variant}')", self.text),
        }
    }

    fn __eq__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = other.py();
        match other.cast::<Self>() {
            Ok(other) => self.text.bind(py).as_any().eq(&other.get().text)?.into_bound_py_any(py),
            Err(_) => self.text.bind(py).call_method1("__eq__", (other,)),
        }
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.text.bind(py).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&Py<PyString>, &'static str)) {
        (py.get_type::<Self>(), (&self.text, self.cache.rules.variant().name()))
    }
}

impl Move {
    fn name(&self, point: Point) -> &'static str {
        self.cache.rules.board().name(point)
    }
}

/// The variant that these rules' board is named after.
fn owner_of_board(rules: &Rules) -> Variant {
    rules.board_shape().to_string().parse().expect("a board has a variant's name")
}

/// That of these rules, unless an option has changed the board.
pub fn variant_with_board(rules: &Rules) -> Variant {
    let is_own = Rules::new(rules.variant()).board() == rules.board();
    if is_own { rules.variant() } else { owner_of_board(rules) }
}

/// The objects of a variant's moves. Each is made once.
pub struct MoveCache {
    rules: Rules,
    numbering: MoveNumbering,
    objects: Box<[OnceLock<Py<Move>>]>,
}

impl MoveCache {
    pub fn of(rules: &Rules) -> &'static Self {
        let variant = variant_with_board(rules);
        static CACHES: [OnceLock<MoveCache>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        CACHES[variant as usize].get_or_init(|| {
            // The owner has just the numbers that all rules of its board share.
            let (rules, numbering) =
                (Rules::new(variant), MoveNumbering::new(Rules::new(owner_of_board(rules))));
            Self { rules, numbering, objects: (0..numbering.count()).map(|_| OnceLock::new()).collect() }
        })
    }

    /// The object of a move's number, if it has been made.
    #[inline]
    pub fn known(&self, number: u32) -> Option<&Py<Move>> {
        self.objects.get(number as usize)?.get()
    }

    fn object<'py>(&'static self, py: Python<'py>, mv: rules::Move) -> PyResult<Bound<'py, Move>> {
        let number = self.numbering.number(mv);
        if let Some(object) = number.and_then(|number| self.known(number)) {
            return Ok(object.bind(py).clone());
        }
        let object = Bound::new(py, self.make(py, mv))?;
        // A move that takes several men, or is no step, has no number here and is not kept.
        if let Some(number) = number {
            _ = self.objects[number as usize].set(object.clone().unbind());
        }
        Ok(object)
    }

    fn make(&'static self, py: Python, mv: rules::Move) -> Move {
        Move { mv, cache: self, text: PyString::new(py, &self.rules.move_text(mv)).unbind() }
    }
}

/// A move that becomes its object when it is handed to Python.
#[derive(Clone, Copy)]
pub struct Cached(pub &'static MoveCache, pub rules::Move);

impl<'py> IntoPyObject<'py> for Cached {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.0.object(py, self.1)
    }
}

/// A [`Move`] or its text, as a move of the board of `rules`. It may not be legal.
#[inline]
pub fn unchecked(rules: &Rules, value: &Bound<PyAny>) -> PyResult<rules::Move> {
    match value.cast_exact::<Move>().map(Bound::get) {
        // Other boards give their points other numbers.
        Ok(known) if known.cache.rules.board() == rules.board() => Ok(known.mv),
        _ => {
            let text = text(value)?;
            rules.parse_move_unchecked(text).map_err(|cause| text_error(text, cause))
        }
    }
}

/// A [`Move`] or its text, as a legal move.
pub fn legal(rules: &Rules, position: &Position, value: &Bound<PyAny>) -> PyResult<rules::Move> {
    let text = text(value)?;
    rules.parse_move(position, text).map_err(|cause| text_error(text, cause))
}

pub fn text<'a>(value: &'a Bound<PyAny>) -> PyResult<&'a str> {
    match (value.cast::<Move>(), value.cast::<PyString>()) {
        (Ok(known), _) => known.get().text.to_str(value.py()),
        (_, Ok(text)) => text.to_str(),
        _ => Err(wrong_type("a move", "a Move or a str", value)),
    }
}

pub fn text_error(text: &str, cause: MoveError) -> PyErr {
    move_error(format_args!("move {}", quote(text)), cause)
}
