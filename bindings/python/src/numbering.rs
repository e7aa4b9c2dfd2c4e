//! The numbers of points, planes and moves, on which `encoding.py` builds.

use merels::learning::{MoveNumbering, Plane};
use merels::rules::{Move, Rules};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, rule_keywords};
use crate::errors::{IllegalMoveError, InvalidMoveError, quote, raise};
use crate::moves::{self, Cached, MoveCache};

/// The tables behind an Encoding.
#[pyclass(module = "merels._native", frozen)]
pub struct Numbering {
    rules: Rules,
    numbering: MoveNumbering,
}

#[pymethods]
impl Numbering {
    #[new]
    fn new(variant: Option<&str>, rules: &Bound<PyDict>) -> PyResult<Self> {
        let rules = arguments::rules(variant, Some(rules))?;
        Ok(Self { rules, numbering: MoveNumbering::new(rules) })
    }

    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rule_keywords(py, &self.rules)
    }

    fn points(&self) -> Vec<&'static str> {
        self.rules.board().points().into_iter().map(|point| self.rules.board().name(point)).collect()
    }

    fn planes(&self) -> Vec<&'static str> {
        Plane::of(&self.rules).iter().map(|plane| plane.name()).collect()
    }

    fn count(&self) -> u32 {
        self.numbering.count()
    }

    #[pyo3(signature = (r#move, /))]
    fn number(&self, r#move: &Bound<PyAny>) -> PyResult<u32> {
        let text = moves::text(r#move)?;
        self.numbering.number(moves::unchecked(&self.rules, r#move)?).ok_or_else(|| {
            raise::<IllegalMoveError>(format!("these rules have no move like {}", quote(text)))
        })
    }

    fn get(&self, number: i64) -> PyResult<Cached> {
        let mv = find(&self.numbering, number).map_err(raise::<InvalidMoveError>)?;
        Ok(Cached(MoveCache::of(&self.rules), mv))
    }

    /// For each symmetry, the image of each point.
    fn point_images(&self) -> Vec<Vec<usize>> {
        let board = self.rules.board();
        let images =
            |symmetry| board.points().into_iter().map(move |point| board.point_image(symmetry, point));
        board.symmetries().map(|symmetry| images(symmetry).map(|point| point.index()).collect()).collect()
    }

    /// For each symmetry, the image of each move.
    fn move_images<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let (board, numbering) = (self.rules.board(), &self.numbering);
        let images = board.symmetries().flat_map(|symmetry| {
            let image = move |number| numbering.number(board.move_image(symmetry, numbering.get(number)?));
            (0..numbering.count())
                .map(move |number| image(number).expect("an image is as much a move") as i32)
        });
        PyArray1::from_iter(py, images).reshape([board.symmetries().count(), numbering.count() as usize])
    }
}

#[inline]
pub fn find(numbering: &MoveNumbering, number: i64) -> Result<Move, String> {
    u32::try_from(number)
        .ok()
        .and_then(|number| numbering.get(number))
        .ok_or_else(|| format!("moves have numbers from 0 to {}, not {number}", numbering.count() - 1))
}
