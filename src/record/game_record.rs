//! A game with its tags, comments and variations.

use super::result::GameResult;
use crate::rules::{Game, Move};

/// A game with what was said about it. `Display` writes it as PGN.
///
/// ```
/// use merels::record::Record;
/// use merels::rules::{Game, Rules};
///
/// let mut game = Game::new(Rules::default());
/// game.play_all(["d6", "f4"])?;
/// let mut record = Record::new(game);
/// record.set_tag("White", "Ada");
/// record.note_mut(1).comment = "the usual reply".into();
///
/// assert_eq!(record.tag("white"), Some("Ada"));
/// assert!(record.to_string().contains("1. d6 f4 {the usual reply} *"));
/// # Ok::<(), merels::rules::PlayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// All tags but those that follow from the other fields: the result, the rules and the set-up.
    pub tags: Vec<(String, String)>,
    /// The rules, the set-up and the main line.
    pub game: Game,
    /// `None` if the game is unfinished.
    pub result: Option<GameResult>,
    /// The comment before the first move.
    pub intro: String,
    /// One for each move; those at the end may be left out.
    pub notes: Vec<Note>,
    /// What a review says of the last position.
    pub outlook: String,
}

/// What a record says about one move. All but `review` is its author's, and no review changes that.
///
/// ```
/// # use merels::{record, rules::Rules};
/// let (records, _) = record::read("1. a7? {a corner} (1. d6 f4)", Rules::default())?;
/// let note = &records[0].notes[0];
/// assert_eq!((&note.glyphs[..], &note.comment[..], note.variations[0].len()), (&[2][..], "a corner", 2));
/// # Ok::<(), record::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The comment before the move.
    pub intro: String,
    /// PGN's numeric annotation glyphs: 2 is `?`.
    pub glyphs: Vec<u16>,
    /// The comment after the move.
    pub comment: String,
    /// Lines that might have been played instead. Their moves must be legal.
    pub variations: Vec<Variation>,
    /// What a review has added. The next review replaces it.
    pub review: Option<Review>,
}

/// What a review says about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The glyph of its judgement, if the move was bad.
    pub glyphs: Vec<u16>,
    /// White's score after the move, as `[%eval 0.12]`, and the judgement in words.
    pub comment: String,
    /// Better lines, and the refutation, which begins with the move played.
    pub variations: Vec<Variation>,
}

/// The moves of a side line, each with its [`Note`].
pub type Variation = Vec<(Move, Note)>;

impl Record {
    /// A game without tags or notes, and with the result that its moves give.
    pub fn new(game: Game) -> Self {
        let result = game.outcome().map(GameResult::from);
        Self {
            tags: Vec::new(),
            game,
            result,
            intro: String::new(),
            notes: Vec::new(),
            outlook: String::new(),
        }
    }

    /// A tag's value. The name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The same, unless it is question marks, as PGN writes what is unknown.
    pub(crate) fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).filter(|value| value.contains(|c| !"?. ".contains(c)))
    }

    /// The name of a side's player, if it is known.
    #[cfg(feature = "cli")]
    pub(crate) fn player(&self, side: crate::rules::Color) -> Option<&str> {
        self.known_tag(side.name())
    }

    /// Adds a tag, or replaces its value.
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
