//! Records, between the core's form and the data classes of `records.py`.

use merels::record::{GameResult, Notation, Note, Record, Variation};
use merels::rules::{Color, Position, Rules};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::Board;
use crate::errors::{OptionError, RecordError, quote, raise, wrong_type};
use crate::moves::{self, Cached, MoveCache};
use crate::results::{Object, construct};

/// No reader takes more, and a note that holds itself must come to an end.
const MAX_VARIATION_DEPTH: usize = 32;

#[derive(FromPyObject)]
struct RecordFields<'py> {
    board: PyRef<'py, Board>,
    tags: Bound<'py, PyDict>,
    result: Option<String>,
    intro: String,
    notes: Vec<NoteFields<'py>>,
}

#[derive(FromPyObject)]
struct NoteFields<'py> {
    comment: String,
    glyphs: Vec<u16>,
    variations: Vec<Vec<(Object<'py>, Object<'py>)>>,
}

/// A Record as PGN.
#[pyfunction]
pub fn write_record(record: &Bound<PyAny>, notation: &str) -> PyResult<String> {
    let notation = match notation {
        "algebraic" => Notation::Algebraic,
        "playok" => Notation::PlayOk,
        _ => {
            return Err(raise::<OptionError>(format!(
                "notation is algebraic or playok, not {}",
                quote(notation)
            )));
        }
    };
    Ok(from_python(record)?.to_pgn(notation))
}

pub fn to_python(py: Python, mut record: Record, line: Option<usize>) -> PyResult<Object> {
    let cache = MoveCache::of(record.game.rules().variant());
    record.notes.resize_with(record.game.moves().len(), Note::default);
    let notes = record.notes.iter().map(|note| note_to_python(py, cache, note));
    construct!(py, "Record", {
        "notes": notes.collect::<PyResult<Vec<_>>>()?,
        "board": Board::from(record.game),
        "tags": record.tags.into_py_dict(py)?,
        "result": record.result.map(|result| result.to_string()),
        "intro": record.intro,
        "line": line,
    })
}

fn note_to_python<'py>(py: Python<'py>, cache: &'static MoveCache, note: &Note) -> PyResult<Object<'py>> {
    let variation = |moves: &Variation| -> PyResult<Vec<_>> {
        moves.iter().map(|(mv, note)| Ok((Cached(cache, *mv), note_to_python(py, cache, note)?))).collect()
    };
    construct!(py, "Note", {
        "comment": &note.comment,
        "glyphs": &note.glyphs,
        "variations": note.variations.iter().map(variation).collect::<PyResult<Vec<_>>>()?,
    })
}

/// A Record or a Board, checked: the core's writer trusts its caller.
pub fn from_python(value: &Bound<PyAny>) -> PyResult<Record> {
    if let Ok(board) = value.cast::<Board>() {
        return Ok(Record::new(board.try_borrow()?.game.clone()));
    }
    if !value.is_instance(&value.py().import("merels")?.getattr("Record")?)? {
        return Err(wrong_type("a game", "a Board or a Record", value));
    }
    let RecordFields { board, tags, result, intro, notes } = value.extract()?;
    let mut record = Record::new(board.game.clone());
    for (name, value) in tags {
        let text = value.extract().map_err(|_| wrong_type(&format!("the tag {name}"), "a str", &value))?;
        add_tag(&mut record, name.extract()?, text)?;
    }
    if let Some(result) = result {
        record.result = parse_result(&result)?;
    }
    record.intro = intro;
    let (rules, positions) = (board.game.rules(), &board.game.positions()[..board.game.moves().len()]);
    if notes.iter().skip(positions.len()).any(|note| !note.is_empty()) {
        return Err(raise::<RecordError>(format!(
            "a note follows the last of the {} moves",
            positions.len()
        )));
    }
    let notes = notes.into_iter().zip(positions).map(|(note, position)| note.check(rules, position, 0));
    record.notes = notes.collect::<PyResult<_>>()?;
    Ok(record)
}

fn add_tag(record: &mut Record, name: &str, value: &str) -> PyResult<()> {
    let fault = if Record::is_derived_tag(name) {
        "follows from the record's board or result: set that instead"
    } else if record.tag(name).is_some() {
        "is given twice"
    } else {
        record.set_tag(name, value);
        return Ok(());
    };
    Err(raise::<RecordError>(format!("the tag {} {fault}", quote(name))))
}

fn parse_result(text: &str) -> PyResult<Option<GameResult>> {
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    match results.into_iter().find(|result| result.to_string() == text) {
        None if text != "*" => {
            Err(raise::<RecordError>(format!("a result is 1-0, 0-1, 1/2-1/2 or *, not {}", quote(text))))
        }
        result => Ok(result),
    }
}

impl NoteFields<'_> {
    fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.glyphs.is_empty() && self.variations.is_empty()
    }

    /// The note on a move from `position`, which stands within `depth` variations.
    fn check(self, rules: &Rules, position: &Position, depth: usize) -> PyResult<Note> {
        if depth > MAX_VARIATION_DEPTH {
            return Err(raise::<RecordError>(format!("variations are more than {MAX_VARIATION_DEPTH} deep")));
        }
        let mut note = Note::default();
        (note.comment, note.glyphs) = (self.comment, self.glyphs);
        for moves in self.variations {
            let (mut variation, mut position) = (Variation::new(), *position);
            for (mv, inner) in moves {
                let mv = moves::legal(rules, &position, &mv)?;
                variation.push((mv, inner.extract::<NoteFields>()?.check(rules, &position, depth + 1)?));
                position = position.play(mv);
            }
            note.variations.push(variation);
        }
        Ok(note)
    }
}
