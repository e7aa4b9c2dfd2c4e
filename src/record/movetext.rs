//! A game's moves as they were written, before any rule has checked them.

use super::error::{Reason, Warning};
use super::game_record::append;
use super::notation::{JOINTS, Notation};
use super::result::StatedResult;
use super::token::looks_like_move;
use crate::text::excerpt;

/// The main line, or what stands in a pair of brackets.
#[derive(Default)]
pub(super) struct WrittenLine {
    /// The line of text on which it begins.
    pub line: usize,
    pub intro: String,
    pub moves: Vec<WrittenMove>,
    pub numbers: Vec<MoveNumber>,
    /// They count only if this turns out to be a line of moves.
    pub warnings: Vec<Warning>,
    /// The text with its brackets, in case it is a remark. Empty for the main line.
    pub source: String,
}

#[derive(Default)]
pub(super) struct WrittenMove {
    pub line: usize,
    text: String,
    pub glyphs: Vec<u16>,
    pub comment: String,
    pub variations: Vec<WrittenLine>,
}

pub(super) struct MoveNumber {
    pub line: usize,
    /// The moves before it in its line.
    pub ply: usize,
    pub value: u32,
    /// It announces Black's move.
    pub is_black: bool,
    pub is_dotted: bool,
}

impl WrittenLine {
    pub fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Says whether the word began a move, and did not go on with one, as in `a1 - a4 x b4`.
    pub fn add_word(&mut self, line: usize, word: String) -> bool {
        let plies = self.moves.len();
        match self.moves.last_mut() {
            Some(last) if word.starts_with(['x', 'X']) => {
                // Some put a dash before a capture, and some repeat the move's number.
                last.text.truncate(last.text().len());
                last.text += &word;
                self.numbers.pop_if(|number| number.ply == plies);
            }
            Some(last) if word.starts_with(JOINTS) || last.text.ends_with(JOINTS) => last.text += &word,
            None if word.chars().all(|c| c == '-') => self.skip_white(),
            _ => {
                self.moves.push(WrittenMove { line, text: word, ..WrittenMove::default() });
                return true;
            }
        }
        false
    }

    /// Takes note of dots or dashes in White's column.
    pub fn skip_white(&mut self) {
        if let Some(number) = self.numbers.last_mut().filter(|number| number.ply == self.moves.len()) {
            number.is_black = true;
        }
    }

    pub fn add_mark(&mut self, line: usize, glyph: Option<u16>, text: &str) {
        match self.moves.last_mut().zip(glyph) {
            Some((last, glyph)) => last.glyphs.push(glyph),
            None => self.warnings.push(Reason::StrayMark(excerpt(text)).at(line)),
        }
    }

    pub fn add_comment(&mut self, comment: &str) {
        append(self.moves.last_mut().map_or(&mut self.intro, |last| &mut last.comment), comment.trim());
    }

    /// Adds what stood in brackets, as a variation or else as a comment.
    pub fn add_brackets(&mut self, inner: WrittenLine, notation: Notation) {
        match self.moves.last_mut() {
            Some(last) if inner.is_variation(notation) => last.variations.push(inner),
            _ => {
                if inner.moves.iter().any(|mv| looks_like_move(&mv.text)) {
                    self.warnings.push(Reason::KeptAsComment(excerpt(inner.source.trim())).at(inner.line));
                }
                self.add_comment(&inner.source);
            }
        }
    }

    fn is_variation(&self, notation: Notation) -> bool {
        let is_numbered = self.numbers.first().is_some_and(|number| number.ply == 0 && number.is_dotted);
        let has_only_moves = self.moves.iter().all(|mv| looks_like_move(&mv.text));
        !self.moves.is_empty() && (is_numbered || notation == Notation::Algebraic && has_only_moves)
    }

    /// Turns last words such as `White resigns` into a comment, and gives their line and meaning.
    pub fn take_closing_words(&mut self) -> Option<(usize, StatedResult)> {
        let (first, stated) = (self.moves.len().saturating_sub(2)..self.moves.len()).find_map(|first| {
            let words: Vec<_> = self.moves[first..].iter().map(WrittenMove::text).collect();
            let is_plain = self.moves[first..].iter().all(|word| word.variations.is_empty());
            Some((first, StatedResult::from_phrase(&words.join(" ")).filter(|_| is_plain)?))
        })?;
        let line = self.moves[first].line;
        for word in self.moves.split_off(first) {
            self.add_comment(&word.text);
            self.add_comment(&word.comment);
        }
        Some((line, stated))
    }
}

impl WrittenMove {
    /// Without the dashes that some lists put in an empty column.
    pub fn text(&self) -> &str {
        self.text.trim_end_matches('-')
    }
}
