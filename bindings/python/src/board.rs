//! The board: a game that Python plays on.

use std::cell::Cell;

use merels::diagram::{self, Diagram};
use merels::engine::Signals;
use merels::learning::MoveNumbering;
use merels::record::GameResult;
use merels::rules::{Bitboard, Color, Game, Position, RuleOption, Rules};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};

use crate::arguments::{self, color, count, items, optional_count, rule_keywords};
use crate::errors::{IllegalMoveError, PositionError, check_pickle_version, quote, raise, wrong_type};
use crate::moves::{self, Cached, Move, MoveCache};
use crate::{background, results};

const PICKLE_VERSION: u32 = 1;
const MAX_PERFT_DEPTH: u64 = 64;
/// A count this deep takes too little time to need a way to stop it.
const QUICK_PERFT_DEPTH: u32 = 3;

/// The version, the rules, the first position and the moves.
type State<'py> = (u32, Bound<'py, PyDict>, String, Vec<String>);

/// A game: its rules, its first position and the moves played since.
///
/// The variant is nine, unless a `rule_set` has another. The other keywords are the rule options.
/// Boards are equal if their rules and their present positions are.
#[pyclass(module = "merels")]
#[derive(Clone)]
pub struct Board {
    pub game: Game,
    numbering: MoveNumbering,
    cache: &'static MoveCache,
}

impl From<Game> for Board {
    fn from(game: Game) -> Self {
        Self { numbering: MoveNumbering::new(*game.rules()), cache: MoveCache::of(game.rules()), game }
    }
}

impl Board {
    fn names(&self, points: Bitboard) -> Vec<&'static str> {
        points.into_iter().map(|point| self.game.rules().board().name(point)).collect()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (variant = None, fen = None, **rules))]
    fn new(variant: Option<&str>, fen: Option<&str>, rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let rules = arguments::rules(variant, rules)?;
        let game = fen.map_or_else(|| Ok(Game::new(rules)), |fen| Game::from_fen(rules, fen));
        Ok(game.map_err(raise::<PositionError>)?.into())
    }

    /// The variant's short name, such as "nine".
    #[getter]
    fn variant(&self) -> &'static str {
        self.game.rules().variant().name()
    }

    /// The variant and every rule option, as keywords: `Board(**board.rules)`.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rule_keywords(py, self.game.rules())
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        self.game.position().side().name()
    }

    /// The number of the move, which starts at 1 and rises after Black's turn.
    #[getter]
    fn move_number(&self) -> u32 {
        self.game.position().move_number()
    }

    /// The plies since a placement or a capture.
    #[getter]
    fn idle_plies(&self) -> u32 {
        self.game.position().idle_plies()
    }

    /// A tuple of the legal moves, mills first. Play may go on past a draw by repetition or without progress,
    /// so ask `is_game_over`.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        thread_local!(static BUFFER: Cell<Vec<u32>> = const { Cell::new(Vec::new()) });
        // Numbers are quicker to generate than moves, and lead straight to their objects.
        BUFFER.with(|buffer| {
            let mut numbers = buffer.take();
            self.numbering.list_legal(self.game.position(), &mut numbers);
            let moves = PyTuple::new(py, numbers.iter().map(|&number| LegalNumber(self, number)));
            buffer.set(numbers);
            moves
        })
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.game.moves().iter().map(|&mv| Cached(self.cache, mv)))
    }

    /// Checks a move, or its text, and plays it.
    #[pyo3(signature = (r#move, /))]
    fn push(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let mv = moves::unchecked(self.game.rules(), r#move)?;
        self.game.try_play(mv).or_else(|cause| Err(moves::text_error(moves::text(r#move)?, cause)))
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self) -> PyResult<Cached> {
        self.peek().inspect(|_| _ = self.game.undo())
    }

    /// The last move.
    fn peek(&self) -> PyResult<Cached> {
        let last =
            self.game.moves().last().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(Cached(self.cache, *last))
    }

    /// The legal move that a text stands for, spelt as in `legal_moves`. It is not played.
    #[pyo3(signature = (r#move, /))]
    fn parse_move(&self, r#move: &Bound<PyAny>) -> PyResult<Cached> {
        Ok(Cached(self.cache, moves::legal(self.game.rules(), self.game.position(), r#move)?))
    }

    /// Whether a move is legal. A text that is no move of this board raises InvalidMoveError.
    #[pyo3(signature = (r#move, /))]
    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        match self.parse_move(r#move) {
            Err(error) if error.is_instance_of::<IllegalMoveError>(r#move.py()) => Ok(false),
            parsed => parsed.map(|_| true),
        }
    }

    /// The position as one line of text.
    fn fen(&self) -> String {
        self.game.fen()
    }

    /// A number of 64 bits that the position shares with all its turned and mirrored images.
    ///
    /// It is taken from the mover's side, so the colours may be swapped too. The counters play no part.
    fn key(&self) -> u64 {
        self.game.rules().board().class(self.game.position())
    }

    /// The points on which a side has men.
    fn men(&self, color: &str) -> PyResult<Vec<&'static str>> {
        Ok(self.names(self.game.position().men(self::color(color)?)))
    }

    /// The points that nobody may enter until all men are placed.
    fn marks(&self) -> Vec<&'static str> {
        self.names(self.game.position().marks())
    }

    /// The points that have been in a side's mills, where each counts once.
    fn spent(&self, color: &str) -> PyResult<Vec<&'static str>> {
        Ok(self.names(self.game.position().spent(self::color(color)?)))
    }

    /// How many men a side has yet to remove, each in a turn of its own.
    fn removals_owed(&self, color: &str) -> PyResult<u32> {
        Ok(self.game.position().removals_owed(self::color(color)?))
    }

    /// How many men a side has yet to place.
    fn hand(&self, color: &str) -> PyResult<u32> {
        Ok(self.game.position().hand(self::color(color)?))
    }

    /// Whose man stands on a point such as "d6", or None.
    fn owner(&self, point: &str) -> PyResult<Option<&'static str>> {
        let unknown = || PyValueError::new_err(format!("this board has no point {}", quote(point)));
        let point = self.game.rules().board().point(point).ok_or_else(unknown)?;
        Ok(self.game.position().owner(point).map(Color::name))
    }

    /// How the game has ended, or None while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.game.outcome().map(|outcome| results::outcome(py, self.game.rules(), outcome)).transpose()
    }

    /// Whether the game is won, lost or drawn.
    fn is_game_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    fn result(&self) -> String {
        self.game.outcome().map_or_else(|| "*".to_owned(), |outcome| GameResult::from(outcome).to_string())
    }

    /// The number of move sequences `depth` plies long, the draw rules aside.
    fn perft(slf: &Bound<Self>, depth: &Bound<PyAny>) -> PyResult<u64> {
        let depth = count("depth", depth, 0..=MAX_PERFT_DEPTH)? as u32;
        let (rules, position) =
            slf.try_borrow().map(|board| (*board.game.rules(), *board.game.position()))?;
        if depth <= QUICK_PERFT_DEPTH {
            return Ok(rules.perft(&position, depth));
        }
        let signals = Signals::new();
        background::run(slf.py(), &signals, || perft(&rules, &position, depth, &signals))
    }

    /// A board with the same game.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// A board with the game's first position.
    fn root(&self) -> Self {
        Game::from_position(*self.game.rules(), self.game.positions()[0]).into()
    }

    /// A board with the whole game turned or mirrored. `Encoding` numbers the symmetries.
    fn transform(&self, symmetry: &Bound<PyAny>) -> PyResult<Self> {
        let board = self.game.rules().board();
        let all: Vec<_> = board.symmetries().collect();
        let symmetry = all[count("symmetry", symmetry, 0..=all.len() as u64 - 1)? as usize];
        let start = board.position_image(symmetry, &self.game.positions()[0]);
        let mut image = Game::from_position(*self.game.rules(), start);
        self.game.moves().iter().for_each(|&mv| image.play(board.move_image(symmetry, mv)));
        Ok(image.into())
    }

    /// The position as SVG. `arrows` point out legal moves, and `width` is in pixels.
    #[pyo3(signature = (*, arrows = None, caption = None, width = None))]
    fn svg(
        &self,
        arrows: Option<&Bound<PyAny>>,
        caption: Option<&str>,
        width: Option<&Bound<PyAny>>,
    ) -> PyResult<String> {
        let (rules, position) = (self.game.rules(), self.game.position());
        let mut diagram = Diagram::new(*rules, *position);
        for arrow in arrows.map(|arrows| items("arrows", arrows)).transpose()?.unwrap_or_default() {
            diagram = diagram.arrow(moves::legal(rules, position, &arrow)?);
        }
        // A diagram knows the position alone, and so no draw that depends on the past.
        if let Some(caption) = caption.map(str::to_owned).or_else(|| Some(self.game.outcome()?.to_string())) {
            diagram = diagram.caption(caption);
        }
        if let Some(pixels) = optional_count("width", width, 1..=u32::MAX.into())? {
            diagram = diagram.width(pixels as u32);
        }
        Ok(diagram.to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, None, None)
    }

    fn __str__(&self) -> String {
        diagram::text(&self.game)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (rules, keywords) = (self.game.rules(), self.rules(py)?);
        let plain = Rules::new(rules.variant()).with_rule_set(rules.rule_set());
        let is_set = |option: &&RuleOption| {
            [Rules::new(rules.variant()), plain]
                .iter()
                .any(|other| other.get(**option) != rules.get(**option))
        };
        let mut text = format!("Board('{}', '{}'", rules.variant(), self.fen());
        for key in RuleOption::ALL.iter().filter(is_set).map(|option| option.key()) {
            text += &format!(", {key}={}", keywords.as_any().get_item(key)?.repr()?);
        }
        Ok(text + ")")
    }

    fn __eq__(&self, other: PyRef<Self>) -> bool {
        (self.game.rules(), self.game.position()) == (other.game.rules(), other.game.position())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>, State<'py>)> {
        let start = self.game.rules().fen(&self.game.positions()[0]);
        let moves = self.game.rules().move_texts(self.game.moves());
        Ok((py.get_type::<Self>(), PyTuple::empty(py), (PICKLE_VERSION, self.rules(py)?, start, moves)))
    }

    fn __setstate__(&mut self, state: &Bound<PyAny>) -> PyResult<()> {
        check_pickle_version(state, PICKLE_VERSION)?;
        let (_, rules, start, moves): State = state.extract()?;
        let mut board = Self::new(None, Some(&start), Some(&rules))?;
        board.game.play_all(moves.iter().map(String::as_str)).map_err(raise::<IllegalMoveError>)?;
        *self = board;
        Ok(())
    }
}

/// The number of a legal move, which becomes the move's object when it is handed to Python.
struct LegalNumber<'a>(&'a Board, u32);

impl LegalNumber<'_> {
    /// A number does not tell in which order several men may be taken, so this asks the game.
    #[cold]
    fn find(&self) -> Cached {
        let Self(Board { game, numbering, cache }, number) = self;
        let text = game.move_text(numbering.get(*number).expect("it is a move's number"));
        Cached(cache, game.parse_move(&text).expect("the move is legal"))
    }
}

impl<'py> IntoPyObject<'py> for LegalNumber<'_> {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0.cache.known(self.1) {
            Some(object) => Ok(object.bind(py).clone()),
            None => self.find().into_pyobject(py),
        }
    }
}

/// [`Rules::perft`] in pieces, between which it can stop. The count is then of no use.
fn perft(rules: &Rules, position: &Position, depth: u32, signals: &Signals) -> u64 {
    if depth <= QUICK_PERFT_DEPTH {
        return rules.perft(position, depth);
    }
    let moves = rules.moves(position).into_iter().take_while(|_| !signals.is_stopped());
    moves.map(|mv| perft(rules, &position.play(mv), depth - 1, signals)).sum()
}

/// What `take` makes of the game of each Board of an iterable.
pub fn map_games<T>(boards: &Bound<PyAny>, take: impl Fn(&Game) -> T) -> PyResult<Vec<T>> {
    let each = |item: PyResult<Bound<PyAny>>| {
        boards.py().check_signals()?;
        let item = item?;
        let board = item.cast::<Board>().map_err(|_| wrong_type("each of the boards", "a Board", &item))?;
        Ok(take(&board.try_borrow()?.game))
    };
    boards.try_iter()?.map(each).collect()
}
