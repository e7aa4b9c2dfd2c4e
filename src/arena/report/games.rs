//! The games as the page's script reads them. `page/games.js` describes the same fields.
//!
//! A game is put into this form once, when it ends, so that renewing the page is mere copying.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::arena::client::Evidence;
use crate::arena::matches::config::Config;
use crate::arena::matches::folder::{Folder, FolderError, JournalEntry};
use crate::arena::matches::pgn;
use crate::arena::matches::schedule::Fixture;
use crate::arena::matches::scoreboard::Summary;
use crate::arena::stats::Points;
use crate::record::{self, Record};
use crate::rules::{Bitboard, Board, Color, Game, Position, Rules};

/// Some 30,000 games, which a browser still opens in seconds.
const MAX_BYTES: usize = 80 << 20;

/// Games that were broken off matter most, so they have room of their own beyond that.
const SPARE_BYTES: usize = 16 << 20;

/// One game as JSON.
#[derive(Clone)]
pub struct GameRow(Arc<str>);

#[derive(Serialize)]
struct GameFields<'a> {
    number: usize,
    engines: [usize; 2],
    points: Option<Points>,
    ending: String,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Value>,
    plies: String,
    /// Under local rules the moves do not show all: the hands and the marks after each ply of the placing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    placing: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    fen: String,
    /// Release 1.0 kept none.
    evidence: Option<&'a Evidence>,
}

impl GameRow {
    pub fn new(fixture: Fixture, entry: &JournalEntry, record: &Record) -> Self {
        let (game, Summary { white, termination, .. }) = (&record.game, entry.summary);
        let start = Some(&game.positions()[0]).filter(|&start| *start != game.rules().start());
        let fault = || Fault { fen: game.fen(), evidence: entry.evidence.as_ref() };
        let fields = GameFields {
            number: fixture.number(),
            engines: fixture.engines,
            points: white,
            ending: termination.to_string(),
            reason: record.tag(pgn::DETAILS).unwrap_or_default(),
            start: start.map(|start| position(game.rules().board(), start)),
            plies: plies(record),
            placing: placing(game),
            fault: termination.is_irregular().then(fault),
        };
        Self(script_json(&fields).into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// `d6 book;f4? +0.35/12 0.104s, gives up the draw`: each move with its mark and its comment.
fn plies(record: &Record) -> String {
    const USUAL_BYTES: usize = 24;
    let mut text = String::with_capacity(USUAL_BYTES * record.notes.len());
    for (index, &mv) in record.game.moves().iter().enumerate() {
        text.extend([if index > 0 { ";" } else { "" }, &record.game.move_text(mv)]);
        if let Some(note) = record.notes.get(index) {
            text.extend(note.glyphs.first().and_then(|&glyph| record::mark(glyph)));
            text.extend([" ", note.comment.split(';').next().unwrap_or_default()]);
        }
    }
    text
}

fn placing(game: &Game) -> Vec<Value> {
    let plies = game.positions().windows(2).take_while(|ply| ply[0].is_placing() && ply[0].has_customs());
    plies
        .map(|ply| json!({ "hands": hands(&ply[1]), "marks": names(game.rules().board(), ply[1].marks()) }))
        .collect()
}

fn hands(position: &Position) -> [u32; 2] {
    Color::ALL.map(|color| position.hand(color))
}

fn names(board: Board, points: Bitboard) -> Vec<&'static str> {
    points.into_iter().map(|point| board.name(point)).collect()
}

fn position(board: Board, position: &Position) -> Value {
    json!({
        "men": Color::ALL.map(|color| names(board, position.men(color))),
        "hands": hands(position),
        "marks": names(board, position.marks()),
        "side": position.side() as usize,
        "number": position.move_number(),
    })
}

/// The board's points and lines, and the usual start.
pub(super) fn board(rules: &Rules) -> Value {
    let board = rules.board();
    json!({
        "points": names(board, board.points()),
        "edges": board.edges().map(|(from, to)| [board.name(from), board.name(to)]).collect::<Vec<_>>(),
        "start": position(board, &rules.start()),
    })
}

/// JSON that cannot end the `script` element in which it stands.
pub(super) fn script_json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("the value is plain data");
    if json.contains('<') { json.replace('<', "\\u003c") } else { json }
}

/// As many games as a page may hold, by their place in the schedule.
#[derive(Default)]
pub struct GameList {
    rows: BTreeMap<usize, GameRow>,
    bytes: usize,
}

impl GameList {
    /// The games that earlier runs have played.
    pub fn of(config: &Config, folder: &mut Folder) -> Result<Self, FolderError> {
        let (mut list, schedule) = (Self::default(), config.schedule());
        for summary in folder.games().collect::<Vec<_>>() {
            if list.has_room_for(&summary) {
                let entry = folder.entry(summary.index)?;
                // A game whose text was spoiled by hand still counts, but cannot be shown.
                let records = record::read(&entry.pgn, config.rules).map(|(records, _)| records);
                if let Some(record) = records.unwrap_or_default().first() {
                    list.add(&summary, GameRow::new(schedule.fixture(summary.index), &entry, record));
                }
            }
        }
        Ok(list)
    }

    fn has_room_for(&self, game: &Summary) -> bool {
        self.bytes < MAX_BYTES + if game.termination.is_irregular() { SPARE_BYTES } else { 0 }
    }

    pub fn add(&mut self, game: &Summary, row: GameRow) {
        if self.has_room_for(game) {
            self.bytes += row.0.len();
            self.rows.insert(game.index, row);
        }
    }

    /// Drops the games from `index` on.
    pub fn truncate(&mut self, index: usize) {
        self.bytes -= self.rows.split_off(&index).values().map(|row| row.0.len()).sum::<usize>();
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn rows(&self) -> Vec<GameRow> {
        self.rows.values().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::referee::Termination;

    #[test]
    fn a_full_list_takes_only_forfeits_and_those_not_for_ever() {
        let (mut list, row) = (GameList::default(), GameRow("x".repeat(1 << 20).into()));
        for index in 0..1000 {
            let termination = if index % 10 == 9 { Termination::Crash } else { Termination::Repetition };
            let effort = Default::default();
            list.add(
                &Summary { index, white: None, termination, fingerprint: 0, effort, accuracy: None },
                row.clone(),
            );
        }
        assert_eq!(list.bytes(), MAX_BYTES + SPARE_BYTES);
        assert!(list.rows.keys().copied().eq((0..80).chain((89..240).step_by(10))));
    }
}
