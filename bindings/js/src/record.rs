//! Game records as plain data.

use merels::record::{Entry, GameResult, Notation, Note, Reader, Record, Variation};
use merels::rules::{Color, Game, Move, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use crate::game::{RuleValues, Setup};
use crate::{Result, json};

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecordData {
    rules: RuleValues,
    fen: Option<String>,
    tags: Map<String, Value>,
    result: Option<String>,
    intro: String,
    moves: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Step {
    r#move: String,
    #[serde(default)]
    glyphs: Vec<u16>,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    variations: Vec<Vec<Step>>,
}

#[derive(Default, Serialize)]
struct Reading {
    records: Vec<RecordData>,
    warnings: Vec<String>,
    errors: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ReadOptions {
    rules: RuleValues,
    game_per_line: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WriteOptions {
    notation: Option<NotationName>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum NotationName {
    Algebraic,
    PlayOk,
}

#[wasm_bindgen(js_name = readRecords)]
pub fn read_records(text: &str, options: &str) -> Result<String> {
    let ReadOptions { rules, game_per_line } = json::read(options)?;
    let reader = Reader::new(text.as_bytes(), rules.read()?);
    let mut reading = Reading::default();
    for entry in if game_per_line { reader.game_per_line() } else { reader } {
        match entry {
            Ok(Entry::Game { record, .. }) => reading.records.push(RecordData::of(record)),
            Ok(Entry::Position { game, remark, .. }) => {
                reading.records.push(RecordData { intro: remark, ..RecordData::of(Record::new(game)) });
            }
            Ok(Entry::Warning(warning)) => reading.warnings.push(warning.to_string()),
            Ok(entry) => unreachable!("the reader has a new kind of entry: {entry:?}"),
            Err(error) => reading.errors.push(error.to_string()),
        }
    }
    Ok(json::write(&reading))
}

#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(record: &str, options: &str) -> Result<String> {
    let notation = match json::read::<WriteOptions>(options)?.notation {
        None | Some(NotationName::Algebraic) => Notation::Algebraic,
        Some(NotationName::PlayOk) => Notation::PlayOk,
    };
    Ok(json::read::<RecordData>(record)?.into_record()?.to_pgn(notation))
}

/// Checks a record, and gives the set-up of its main line.
#[wasm_bindgen(js_name = mainLine)]
pub fn main_line(record: &str) -> Result<String> {
    Ok(json::write(&Setup::of(&json::read::<RecordData>(record)?.into_record()?.game)))
}

impl RecordData {
    pub fn of(record: Record) -> Self {
        let Record { tags, game, result, intro, notes, .. } = record;
        let (rules, start) = (game.rules(), &game.positions()[0]);
        let notes = notes.into_iter().chain(std::iter::repeat_with(Note::default));
        Self {
            rules: RuleValues::of(rules),
            fen: (*start != rules.start()).then(|| rules.fen(start)),
            tags: tags.into_iter().map(|(name, value)| (name, value.into())).collect(),
            result: result.map(|result| result.to_string()),
            intro,
            moves: steps(rules, game.moves().iter().copied().zip(notes).collect()),
        }
    }

    pub fn into_record(self) -> Result<Record> {
        let mut game = self.rules.begin(self.fen.as_deref())?;
        let line = play(&mut game, self.moves)?;
        let mut record = Record::new(game);
        record.notes = line.into_iter().map(|(_, note)| note).collect();
        record.intro = self.intro;
        record.result = self.result.as_deref().map(read_result).transpose()?.or(record.result);
        for (name, value) in &self.tags {
            if Record::is_derived_tag(name) {
                return Err(JsError::new(&format!(
                    "the tag {name} follows from the record's rules, fen or result"
                )));
            }
            record.set_tag(name, json::option_text(name, value)?);
        }
        Ok(record)
    }
}

fn steps(rules: &Rules, line: Vec<(Move, Note)>) -> Vec<Step> {
    let step = |(mv, Note { glyphs, comment, variations, .. })| {
        let variations = variations.into_iter().map(|variation| steps(rules, variation)).collect();
        Step { r#move: rules.move_text(mv), glyphs, comment, variations }
    };
    line.into_iter().map(step).collect()
}

/// Plays a line, and checks its variations. The JSON reader has bounded their nesting.
fn play(game: &mut Game, steps: Vec<Step>) -> Result<Variation> {
    let mut line = Variation::new();
    for step in steps {
        let mut note = Note::default();
        (note.glyphs, note.comment) = (step.glyphs, step.comment);
        for variation in step.variations {
            let variation = play(game, variation)?;
            for _ in &variation {
                game.undo();
            }
            note.variations.push(variation);
        }
        game.play_all([step.r#move.as_str()])?;
        line.extend(game.moves().last().map(|&mv| (mv, note)));
    }
    Ok(line)
}

fn read_result(text: &str) -> Result<GameResult> {
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    let result = results.into_iter().find(|result| result.to_string() == text);
    result.ok_or_else(|| JsError::new(&format!("result takes 1-0, 0-1, 1/2-1/2 or null, not '{text}'")))
}
