//! The things that a stream of records holds.

use super::comment::append_line;
use super::error::Warning;
use super::game_record::Record;
use crate::rules::Game;

/// One thing in a stream, as a [`Reader`](super::Reader) yields it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A game.
    #[non_exhaustive]
    Game {
        /// The line on which it begins, from 1.
        line: usize,
        /// The game, with its tags and notes.
        record: Record,
    },
    /// A position on a line of its own.
    #[non_exhaustive]
    Position {
        /// That line, from 1.
        line: usize,
        /// The position with its rules, as a game without moves.
        game: Game,
        /// The text after its `;`, or the other cells of its row.
        remark: String,
        /// The titles and comments that stand with it.
        intro: String,
    },
    /// Something that the user should be told. It comes before the game that it concerns.
    Warning(Warning),
}

impl Record {
    /// A position with all that stands with it.
    pub(crate) fn of_position(game: Game, mut intro: String, remark: &str) -> Self {
        append_line(&mut intro, remark);
        Self { intro, ..Self::new(game) }
    }
}

impl Entry {
    /// The line and the record of a game, or of a position as a game without moves.
    ///
    /// # Errors
    ///
    /// A warning is given back.
    pub fn into_record(self) -> Result<(usize, Record), Warning> {
        match self {
            Self::Game { line, record } => Ok((line, record)),
            Self::Position { line, game, remark, intro } => {
                Ok((line, Record::of_position(game, intro, &remark)))
            }
            Self::Warning(warning) => Err(warning),
        }
    }

    /// The line and the moves of a game or a position, for those who need no more of it.
    #[cfg(feature = "cli")]
    pub(crate) fn into_game(self) -> Result<(usize, Game), Warning> {
        self.into_record().map(|(line, record)| (line, record.game))
    }
}
