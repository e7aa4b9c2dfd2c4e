//! The things that a stream of records holds.

use super::error::Warning;
use super::game_record::Record;
use crate::rules::Game;

/// One thing in a stream, as a [`Reader`](super::Reader) yields it.
///
/// ```
/// use merels::record::{Entry, Reader};
/// use merels::rules::Rules;
///
/// let mut reader = Reader::new("startpos; the empty board".as_bytes(), Rules::default());
/// assert!(matches!(reader.next(), Some(Ok(Entry::Position { remark, .. })) if remark == "the empty board"));
/// ```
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
    },
    /// Something that the user should be told. It comes before the game that it concerns.
    Warning(Warning),
}

impl Entry {
    /// The line and the moves of a game or a position, for those who need no more of it.
    pub(crate) fn into_game(self) -> Result<(usize, Game), Warning> {
        match self {
            Self::Game { line, record } => Ok((line, record.game)),
            Self::Position { line, game, .. } => Ok((line, game)),
            Self::Warning(warning) => Err(warning),
        }
    }
}
