//! Many games at once, to and from NumPy's arrays.

use merels::learning::{self, BatchError, MoveNumbering, Plane};
use merels::rules::{Color, Game, Move, Outcome, Rules};
use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};

use crate::board::{self, Board};
use crate::errors::{InvalidMoveError, RuleError, check_pickle_version, move_error, raise};
use crate::numbering;

const PICKLE_VERSION: u32 = 1;
/// Stands in an array where there is no move.
const NO_MOVE: i32 = -1;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
/// The version, and the numbers of each game's moves since it was given.
type State = (u32, Vec<Vec<u32>>);

/// Copies of some boards, all with the same rules, to be read and played as arrays. Each array has a
/// row for each game. `Encoding` says what the numbers mean.
///
/// A game that is over has no moves, even if it is only drawn by repetition or without progress.
#[pyclass(module = "merels", sequence)]
pub struct Batch {
    rules: Rules,
    numbering: MoveNumbering,
    games: learning::Batch,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(boards: &Bound<PyAny>) -> PyResult<Self> {
        let games = board::map_games(boards, Game::clone)?;
        let rules = *games.first().ok_or_else(|| PyValueError::new_err("a batch needs a board"))?.rules();
        if let Some(index) = games.iter().position(|game| *game.rules() != rules) {
            return Err(raise::<RuleError>(format!("board {index} has other rules than board 0")));
        }
        Ok(Self { rules, numbering: MoveNumbering::new(rules), games: learning::Batch::new(rules, games) })
    }

    /// The positions as float32, from the side of the mover: (games, planes, points).
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        let (kinds, points) = (Plane::of(&self.rules), self.rules.board().points().len() as usize);
        self.fill(py, &[kinds.len(), points], self.games.positions(), |position, planes| {
            for (plane, values) in kinds.iter().zip(planes.chunks_exact_mut(points)) {
                plane.write(&self.rules, position, values);
            }
        })
    }

    /// True for each legal move's number: (games, Encoding.move_count).
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let (numbers, counts) = py.detach(|| self.games.legal_moves());
        let mut numbers = numbers.into_iter();
        self.fill(py, &[self.numbering.count() as usize], counts.into_iter(), |count, mask| {
            numbers.by_ref().take(count as usize).for_each(|number| mask[number as usize] = true);
        })
    }

    /// The legal moves' numbers, in rows that are filled up with -1, and how many each row has.
    ///
    /// This says what `masks` does in far less memory. There is always one column at least.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, i32>, Bound<'py, PyArray1<i32>>)> {
        let (mut numbers, counts) = py.detach(|| self.games.legal_moves());
        let counts: Vec<_> = counts.into_iter().map(u32::cast_signed).collect();
        // Every row reads a whole width, which takes no branch that depends on its count.
        let width = counts.iter().copied().fold(1, i32::max) as usize;
        numbers.resize(numbers.len() + width, 0);
        let mut rest = &numbers[..];
        let moves = self.fill(py, &[width], counts.iter(), |&count, places| {
            for ((place, &number), column) in places.iter_mut().zip(rest).zip(0..) {
                *place = number.cast_signed() | (NO_MOVE * i32::from(column >= count));
            }
            rest = &rest[count as usize..];
        })?;
        Ok((moves, PyArray1::from_vec(py, counts)))
    }

    /// Plays a move, by its number, in each game; -1 leaves a game as it is. If any is illegal, none is played.
    fn push(&mut self, moves: &Bound<PyAny>) -> PyResult<()> {
        let numbers = self.one_for_each::<i64>("moves", moves, "iu", "integers")?;
        moves.py().detach(|| self.play(&numbers))
    }

    /// Puts games back as they were given: those for which `where` is True, or else all.
    #[pyo3(signature = (r#where = None))]
    fn reset(&mut self, r#where: Option<&Bound<PyAny>>) -> PyResult<()> {
        let chosen = match r#where {
            Some(flags) => self.one_for_each::<bool>("where", flags, "b", "bools")?,
            None => vec![true; self.__len__()],
        };
        (0..chosen.len()).filter(|&index| chosen[index]).for_each(|index| self.games.reset(index));
        Ok(())
    }

    /// Whether each game is won, lost or drawn.
    fn is_game_over<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.games.outcomes().map(|outcome| outcome.is_some()))
    }

    /// The sides to move, as int8: 1 for White and -1 for Black.
    fn turns<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_iter(py, self.games.positions().map(|position| sign(position.side())))
    }

    /// The winners, as int8: 1 for White, -1 for Black, and 0 for a draw or a game that goes on.
    fn winners<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let winner = |outcome: Option<Outcome>| outcome.and_then(|outcome| outcome.winner).map_or(0, sign);
        PyArray1::from_iter(py, self.games.outcomes().map(winner))
    }

    fn __len__(&self) -> usize {
        self.games.starts().len()
    }

    /// A copy of one game.
    fn __getitem__(&self, index: isize) -> PyResult<Board> {
        let len = self.__len__();
        let place = if index < 0 { len.checked_add_signed(index) } else { Some(index as usize) };
        let missing = || PyIndexError::new_err(format!("a batch of {len} has no game {index}"));
        Ok(self.games.game(place.filter(|&place| place < len).ok_or_else(missing)?).into())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, (0..self.__len__()).map(|index| Board::from(self.games.game(index))))?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games of {}>", self.__len__(), self.rules.variant())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<Board>,), State) {
        let played = |(index, start): (usize, &Game)| {
            let game = self.games.game(index);
            game.moves()[start.moves().len()..].iter().filter_map(|&mv| self.numbering.number(mv)).collect()
        };
        let starts = self.games.starts();
        let state = (PICKLE_VERSION, starts.iter().enumerate().map(played).collect());
        (py.get_type::<Self>(), (starts.iter().cloned().map(Board::from).collect(),), state)
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        check_pickle_version(state, PICKLE_VERSION)?;
        let (_, played): State = state.extract()?;
        for ply in 0..played.iter().map(Vec::len).max().unwrap_or(0) {
            let number = |game| Some(i64::from(*Vec::as_slice(played.get(game)?).get(ply)?));
            let numbers = (0..self.__len__()).map(|game| number(game).unwrap_or(NO_MOVE.into()));
            self.play(&numbers.collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl Batch {
    pub fn all_games(&self) -> Vec<Game> {
        (0..self.games.starts().len()).map(|index| self.games.game(index)).collect()
    }

    fn play(&mut self, numbers: &[i64]) -> PyResult<()> {
        let mut moves: Vec<Option<Move>> = vec![None; numbers.len()];
        for (game, &number) in numbers.iter().enumerate().filter(|&(_, &number)| number != i64::from(NO_MOVE))
        {
            let invalid = |cause| raise::<InvalidMoveError>(format!("game {game}: {cause}"));
            moves[game] = Some(numbering::find(&self.numbering, number).map_err(invalid)?);
        }
        self.games.play(&moves).map_err(|BatchError { game, cause, .. }| {
            let text = moves[game].map(|mv| self.rules.move_text(mv)).unwrap_or_default();
            move_error(format_args!("game {game}: move {}, '{text}'", numbers[game]), cause)
        })
    }

    /// An array with a part of that `shape` for each game, which starts as zeros and goes to `write` with
    /// that game's item. NumPy allocates it, so that too large a one is a MemoryError.
    fn fill<'py, T: Element, Item>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        items: impl Iterator<Item = Item> + Send,
        mut write: impl FnMut(Item, &mut [T]) + Send,
    ) -> PyResult<Array<'py, T>> {
        let arguments = (PyTuple::new(py, [&[self.__len__()], shape].concat())?, numpy::dtype::<T>(py));
        let array: Array<T> = py.import("numpy")?.call_method1("zeros", arguments)?.cast_into()?;
        let mut writable = array.readwrite();
        let parts = writable.as_slice_mut()?.chunks_exact_mut(shape.iter().product());
        py.detach(|| items.zip(parts).for_each(|(item, part)| write(item, part)));
        Ok(array)
    }

    /// An array or a sequence with a value for each game. Its dtype must be of one of NumPy's `kinds`.
    fn one_for_each<T: Element>(
        &self,
        name: &str,
        values: &Bound<PyAny>,
        kinds: &str,
        noun: &str,
    ) -> PyResult<Vec<T>> {
        let (py, games) = (values.py(), self.__len__());
        let array: Bound<PyUntypedArray> =
            py.import("numpy")?.call_method1("asarray", (values,))?.cast_into()?;
        if array.shape() != [games] {
            let shape = array.getattr("shape")?;
            return Err(raise::<PyValueError>(format!("{name} must have the shape ({games},), not {shape}")));
        }
        if !kinds.as_bytes().contains(&array.dtype().kind()) {
            return Err(raise::<PyTypeError>(format!("{name} must be {noun}, not {}", array.dtype())));
        }
        // Only from uint64 is the cast not safe, and there no number may wrap round to -1, which means no move.
        let is_unsigned = array.dtype().kind() == b'u' && array.dtype().itemsize() == size_of::<u64>();
        let array = if is_unsigned { array.call_method1("clip", (0, i64::MAX))? } else { array.into_any() };
        Ok(array
            .call_method1("astype", (numpy::dtype::<T>(py), "C", "same_kind"))?
            .cast::<PyArray1<T>>()?
            .to_vec()?)
    }
}

const fn sign(color: Color) -> i8 {
    match color {
        Color::White => 1,
        Color::Black => -1,
    }
}
