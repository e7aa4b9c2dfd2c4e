//! A file of many games as a list, for the page to search, total and sort by opening.

use std::collections::HashMap;

use serde::Serialize;

use super::error::Refusal;
use super::game::start_text;
use super::import::{Faults, Source};
use super::rules::RulesData;
use crate::coach::opening;
use crate::engine::Signals;
use crate::record::{Entry, Record};
use crate::review::exam::Answer;
use crate::rules::{Game, Position, Rules};

/// A game of one move takes four bytes of text, and a hundred times that in the list.
const MAX_GAMES: usize = 100_000;
const OPENING_PLIES: usize = 12;

#[derive(Debug, Default, Serialize)]
pub(super) struct Collection {
    setups: Vec<SetupInfo>,
    games: Vec<GameInfo>,
    #[serde(flatten)]
    faults: Faults,
    #[serde(skip)]
    setup_indices: HashMap<(Rules, Position), usize>,
}

#[derive(Debug, Serialize)]
struct SetupInfo {
    rules: RulesData,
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

pub(super) fn collection(source: Source, signals: &Signals) -> Result<Collection, Refusal> {
    let mut collection = Collection::default();
    collection.faults = source.read(signals, &mut |entry, faults| {
        let answer = match &entry {
            Entry::Position { line, game, remark, .. } => {
                Answer::parse(game, remark).map_err(|error| format!("line {line}: {error}"))
            }
            _ => Ok(None),
        };
        match (entry.into_record(), answer) {
            (Ok((line, record)), Ok(answer)) => collection.add(line, &record, answer),
            (_, Err(error)) => faults.skip(error),
            (Err(warning), _) => faults.warn(warning),
        }
        if collection.games.len() > MAX_GAMES { Err(Refusal::TooLarge(MAX_GAMES, "games")) } else { Ok(()) }
    })?;
    if collection.games.is_empty() && collection.faults.skipped == 0 {
        return Err(Refusal::NoRecord);
    }
    Ok(collection)
}

impl Collection {
    fn add(&mut self, line: usize, record: &Record, answer: Option<Answer>) {
        let game = &record.game;
        let tag = |name| record.known_tag(name).unwrap_or_default();
        let info = GameInfo {
            line,
            setup: self.setup_index(game),
            white: tag("White").into(),
            black: tag("Black").into(),
            event: tag("Event").into(),
            date: tag("Date").into(),
            result: record.result.map(|result| result.to_string()),
            plies: game.moves().len(),
            opening: game.rules().move_texts(&opening(game, OPENING_PLIES)),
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
            self.setups.push(SetupInfo { rules: RulesData::of(game.rules()), start: start_text(game) });
            self.setups.len() - 1
        })
    }
}
