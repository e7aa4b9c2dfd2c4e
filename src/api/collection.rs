//! A file of many games as a list, for the page to search, total and sort by opening.

use std::collections::HashMap;
use std::fmt::Display;

use serde::Serialize;

use super::error::Refusal;
use super::game::RuleKeys;
use super::records::{Import, MAX_WARNINGS, start_text};
use crate::record::{Entry, Record};
use crate::review::exam::Answer;
use crate::rules::{Game, Move, Point, Position, Rules};

/// Room for 20,000 games with a comment on each move.
pub(crate) const MAX_COLLECTION_BYTES: usize = 32 << 20;
/// A game of one move takes four bytes of text, and a hundred times that in the list.
const MAX_GAMES: usize = 100_000;
const OPENING_PLIES: usize = 12;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Collection {
    setups: Vec<SetupInfo>,
    games: Vec<GameInfo>,
    errors: Vec<String>,
    warnings: Vec<String>,
    /// The records lost to errors.
    skipped: usize,
    #[serde(skip)]
    setup_indices: HashMap<(Rules, Position), usize>,
}

#[derive(Debug, Serialize)]
struct SetupInfo {
    rules: RuleKeys,
    start: Option<String>,
}

#[derive(Debug, Serialize)]
struct GameInfo {
    line: usize,
    setup: usize,
    white: String,
    black: String,
    event: String,
    date: String,
    result: Option<String>,
    plies: usize,
    opening: Vec<String>,
    pgn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<AnswerInfo>,
}

#[derive(Debug, Serialize)]
struct AnswerInfo {
    value: &'static str,
    moves: Vec<String>,
}

pub(crate) fn collection(request: Import) -> Result<Collection, Refusal> {
    if request.text.len() > MAX_COLLECTION_BYTES {
        return Err(Refusal::TooLarge(MAX_COLLECTION_BYTES, "bytes"));
    }
    let mut collection = Collection::default();
    for entry in request.reader()?.without_set_ups() {
        match entry {
            Ok(Entry::Game { line, record }) => collection.add(line, &record, None),
            Ok(Entry::Position { line, game, remark }) => match Answer::parse(&game, &remark) {
                Ok(answer) => collection.add(line, &Record::new(game), answer),
                Err(error) => collection.skip(format_args!("line {line}: {error}")),
            },
            Ok(Entry::Warning(warning)) => keep_first(&mut collection.warnings, warning),
            Err(error) => collection.skip(error),
        }
        if collection.games.len() > MAX_GAMES {
            return Err(Refusal::TooLarge(MAX_GAMES, "games"));
        }
    }
    if collection.games.is_empty() && collection.skipped == 0 {
        Err(Refusal::NoRecord)
    } else {
        Ok(collection)
    }
}

fn keep_first(messages: &mut Vec<String>, message: impl Display) {
    if messages.len() < MAX_WARNINGS {
        messages.push(message.to_string());
    }
}

impl Collection {
    fn skip(&mut self, error: impl Display) {
        self.skipped += 1;
        keep_first(&mut self.errors, error);
    }

    fn add(&mut self, line: usize, record: &Record, answer: Option<Answer>) {
        let game = &record.game;
        // PGN writes what is unknown as question marks.
        let tag = |name| {
            record.tag(name).filter(|value| value.contains(|c| !"?. ".contains(c))).unwrap_or_default()
        };
        let info = GameInfo {
            line,
            setup: self.setup_index(game),
            white: tag("White").into(),
            black: tag("Black").into(),
            event: tag("Event").into(),
            date: tag("Date").into(),
            result: record.result.map(|result| result.to_string()),
            plies: game.moves().len(),
            opening: game.rules().move_texts(&opening(game)),
            pgn: record.to_string(),
            answer: answer.map(|answer| AnswerInfo {
                value: answer.value().name(),
                moves: game.rules().move_texts(answer.moves()),
            }),
        };
        self.games.push(info);
    }

    fn setup_index(&mut self, game: &Game) -> usize {
        *self.setup_indices.entry((*game.rules(), game.positions()[0])).or_insert_with(|| {
            self.setups.push(SetupInfo { rules: RuleKeys::of(game.rules()), start: start_text(game) });
            self.setups.len() - 1
        })
    }
}

/// The first moves. From the empty board each is the first in reading order among its mirror
/// images that fit the moves before it, so games that mirror each other agree as long as they do.
fn opening(game: &Game) -> Vec<Move> {
    let (rules, board, mut position) = (game.rules(), game.rules().board(), game.positions()[0]);
    let mut symmetries: Vec<_> = board.symmetries().collect();
    if position != rules.start() {
        symmetries.truncate(1);
    }
    let place = |point: Point| {
        let (file, rank) = board.coordinates(point);
        (u8::MAX - rank, file)
    };
    let turn = |&mv: &Move| {
        let order = |&symmetry: &_| {
            let image = board.move_image(symmetry, mv);
            (image.from().map(place), place(image.to()), image.captured())
        };
        let first = symmetries.iter().map(order).min();
        symmetries.retain(|symmetry| Some(order(symmetry)) == first);
        // The rules put several captures into one order.
        let image = rules.check_move(&position, board.move_image(symmetries[0], mv));
        let image = image.expect("a legal game's image is legal");
        position = position.play(image);
        image
    };
    game.moves().iter().take(OPENING_PLIES).map(turn).collect()
}
