//! Game records: PGN and pasted move lists in, PGN out.

mod builder;
mod error;
mod line;
mod reader;
mod token;
mod write;

use std::fmt;

pub use error::ReadError;
pub use line::is_value;
pub use reader::{Entry, Reader};
pub use write::{mark, move_number};

use crate::rules::{Color, Game, Move, Outcome};

/// A game with what was said about it. `Display` writes it as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// All but those that follow from the other fields: the result, the rules and the set-up.
    pub tags: Vec<(String, String)>,
    pub game: Game,
    /// `None` if the game is unfinished.
    pub result: Option<GameResult>,
    /// The comment before the first move.
    pub intro: String,
    /// One for each move; those at the end may be left out.
    pub notes: Vec<Note>,
}

/// What a record says about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// PGN's numeric annotation glyphs: 2 is `?`.
    pub glyphs: Vec<u16>,
    pub comment: String,
    /// Legal lines that might have been played instead.
    pub variations: Vec<Variation>,
}

pub type Variation = Vec<(Move, Note)>;

/// The result of a game, however it came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
}

impl Record {
    pub fn new(game: Game) -> Self {
        let result = game.outcome().map(GameResult::from);
        Self { tags: Vec::new(), game, result, intro: String::new(), notes: Vec::new() }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    /// The note on a move, counted from 0.
    pub fn note_mut(&mut self, index: usize) -> &mut Note {
        if self.notes.len() <= index {
            self.notes.resize_with(index + 1, Note::default);
        }
        &mut self.notes[index]
    }
}

/// Adds a sentence to a comment.
pub fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() {
        comment.push(' ');
    }
    comment.push_str(more);
}

impl GameResult {
    pub fn from_token(token: &str) -> Option<Self> {
        match token {
            "1-0" => Some(Self::Win(Color::White)),
            "0-1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "½-½" => Some(Self::Draw),
            _ => None,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win(Color::White) => "1-0",
            Self::Win(Color::Black) => "0-1",
            Self::Draw => "1/2-1/2",
        })
    }
}

#[cfg(test)]
mod tests;
