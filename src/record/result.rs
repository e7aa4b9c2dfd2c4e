//! The result of a game, and the ways in which records state it.

use std::fmt;

use crate::rules::{Color, Outcome};

/// The result of a game, however it came about. `Display` writes it as PGN does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// That side has won.
    Win(Color),
    /// Neither has.
    Draw,
}

impl GameResult {
    pub(crate) fn from_token(token: &str) -> Option<Self> {
        match token {
            "1-0" | "1:0" => Some(Self::Win(Color::White)),
            "0-1" | "0:1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "½-½" | "½:½" | "0.5-0.5" | "1/2" | "½" => Some(Self::Draw),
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

/// What a record says of its game's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StatedResult {
    Result(GameResult),
    MoverResigns,
}

/// A stated result with its line.
pub(super) type Statement = (usize, StatedResult);

impl StatedResult {
    /// Reads a phrase such as `resign`, `draw agreed`, `Black lost on time` or `Result: 1-0`.
    pub fn from_phrase(phrase: &str) -> Option<Self> {
        Self::from_score(phrase).or_else(|| Self::from_words(phrase))
    }

    /// Reads a phrase that ends in a score such as `1-0`.
    pub fn from_score(phrase: &str) -> Option<Self> {
        let phrase = phrase.replace('–', "-").replace(" - ", "-");
        let last = phrase.trim_end_matches(['.', ')']).rsplit([' ', '\t', '(', '=']).next()?;
        // Alone, `1/2` is a draw; in `Game 1/2` it is not.
        let is_whole = last.contains(['-', ':']) || last == phrase;
        GameResult::from_token(last).filter(|_| is_whole).map(Self::Result)
    }

    fn from_words(phrase: &str) -> Option<Self> {
        let phrase = phrase.to_ascii_lowercase();
        let words =
            phrase.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "result"].contains(word));
        let words: Vec<_> = words.take_while(|word| !["by", "on", "agreed"].contains(word)).collect();
        let (subject, verb) = match words[..] {
            [verb] | ["game", verb] => (None, verb),
            ["white", verb] => (Some(Color::White), verb),
            ["black", verb] => (Some(Color::Black), verb),
            _ => return None,
        };
        let result = match (subject, verb) {
            (None, "resign" | "resigns" | "resigned") => return Some(Self::MoverResigns),
            (None, "draw" | "drawn") => GameResult::Draw,
            (Some(side), "win" | "wins" | "won") => GameResult::Win(side),
            (Some(side), "resign" | "resigns" | "resigned" | "lose" | "loses" | "lost") => {
                GameResult::Win(!side)
            }
            _ => return None,
        };
        Some(Self::Result(result))
    }

    pub fn result(self, mover: Color) -> GameResult {
        match self {
            Self::Result(result) => result,
            Self::MoverResigns => GameResult::Win(!mover),
        }
    }
}
