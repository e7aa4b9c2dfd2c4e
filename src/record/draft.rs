//! One record as it is written, from its first word until the next record begins.

use super::error::{Cause, ReadError};
use super::notation::{JOINTS, Notation};
use super::result::StatedResult;
use super::tags::Tag;
use super::token::{Context, Kind, Number, Place, Token, is_numeric};

/// How deep variations may stand within each other, in a record that is read or written.
pub const MAX_NESTING: usize = 32;
/// Variations included.
const MAX_PLIES: usize = 100_000;
const MAX_TOKENS: usize = 10 * MAX_PLIES;
const MAX_TAGS: usize = 1000;
pub(super) const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Draft {
    pub tags: Vec<Tag>,
    /// A position on a line of its own, as the `FEN` tag that it stands for, and its remark.
    pub position: Option<(Tag, String)>,
    pub tokens: Vec<Token>,
    /// Known from the first move on.
    pub notation: Option<Notation>,
    /// The first fault. The rest of a faulty record is only skimmed for its end.
    pub error: Option<ReadError>,
    /// The line of its first tag, position, move or number. Until then there are only remarks.
    pub line: Option<usize>,
    /// Its result has come.
    pub is_ended: bool,
    /// The tokens from here on are remarks below the record, which may be the title of the next.
    tail: usize,
    /// The last line that is surely this record's.
    last_line: usize,
    /// An empty line has come since.
    is_apart: bool,
    /// Of the main line, with the moves since.
    latest_number: Option<(Number, usize)>,
    open_brackets: usize,
    is_mid_move: bool,
    plies: usize,
    bytes: usize,
}

impl Draft {
    pub fn has_moves(&self) -> bool {
        self.plies > 0
    }

    pub fn is_numbered(&self) -> bool {
        self.latest_number.is_some()
    }

    pub fn is_apart(&self) -> bool {
        self.is_apart
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn context(&self, line: usize, is_mid_line: bool) -> Context {
        Context {
            line,
            is_pgn: !self.tags.is_empty() && !self.is_ended,
            open_brackets: self.open_brackets,
            is_mid_line,
        }
    }

    /// Whether a move or a number is the first of another game. `is_list` says that its line has
    /// several moves and no number.
    pub fn ends_before(&self, token: &Token, is_list: bool, game_per_line: bool) -> bool {
        if self.is_ended || !self.has_moves() || token.line == self.last_line {
            return self.is_ended;
        }
        let is_one_line = game_per_line && self.tags.is_empty();
        let is_set_off = self.is_apart
            || self.tokens[self.tail..].iter().any(|token| token.kind == Kind::Prose(Place::Line));
        match (token.kind, self.latest_number) {
            (Kind::Number(Number { value: 1, is_black: false, is_dotted }), latest)
                if is_dotted || !self.takes_points() =>
            {
                // Some lists repeat the 1 for Black's reply.
                let is_past_first_move = self.plies > 1 || latest.is_some_and(|(number, _)| number.value > 1);
                is_one_line || is_set_off || is_past_first_move && self.open_brackets == 0
            }
            (Kind::Word, _) if token.text.starts_with(JOINTS) || self.takes_points() => false,
            (Kind::Word, Some((_, moves))) => {
                moves > 0 && (is_one_line || self.is_apart && is_list && self.open_brackets == 0)
            }
            (_, None) => is_one_line || self.is_apart && self.tags.is_empty() && token.kind == Kind::Word,
            _ => false,
        }
    }

    /// Whether a number without a dot is one of PlayOK's points here, and no move number.
    fn takes_points(&self) -> bool {
        match self.notation {
            Some(notation) => notation == Notation::PlayOk,
            None => self.open_brackets == 0 && self.latest_number.is_some_and(|(number, _)| number.is_dotted),
        }
    }

    pub fn fail(&mut self, error: ReadError) {
        self.extend_to(error.line);
        self.error.get_or_insert(error);
    }

    /// Makes this a record, of which all up to this line is a part.
    pub fn extend_to(&mut self, line: usize) {
        self.line.get_or_insert(line);
        (self.tail, self.last_line, self.is_apart) = (self.tokens.len(), line, false);
    }

    pub fn add_tag(&mut self, tag: Tag) {
        self.extend_to(tag.line);
        if self.has_room(tag.line, tag.name.len() + tag.value.len()) {
            self.tags.push(tag);
        }
    }

    /// Remarks that touch the record, and comments in braces, stay with it.
    pub fn end_paragraph(&mut self) {
        let ends_in_braces = self.tokens.last().is_some_and(|last| last.kind == Kind::Comment);
        if self.line.is_some() && (!self.is_apart || ends_in_braces) {
            self.tail = self.tokens.len();
        }
        self.is_apart = true;
    }

    pub fn push(&mut self, mut token: Token) {
        if matches!(token.kind, Kind::Number(number) if !number.is_dotted && self.takes_points()) {
            token.kind = Kind::Word;
        }
        let is_last_words = self.are_last_words(&token);
        let is_loose = token.kind == Kind::Blank
            || token.kind.is_remark() && token.line != self.last_line && !is_last_words;
        let last_line =
            token.line + if token.kind == Kind::Comment { token.text.matches('\n').count() } else { 0 };
        self.is_ended |= is_last_words;
        self.follow(&token);
        if self.has_room(token.line, token.text.len()) {
            self.tokens.push(token);
        }
        if !is_loose {
            self.extend_to(last_line);
        }
    }

    /// A score that stands apart may be in the next game's title, as in `Ada - Bob 1-0`.
    fn are_last_words(&self, token: &Token) -> bool {
        matches!(token.kind, Kind::Prose(Place::Line | Place::AmongMoves))
            && self.has_moves()
            && self.open_brackets == 0
            && self.tokens[self.tail..].iter().all(|token| token.kind == Kind::Blank)
            && StatedResult::from_phrase(&token.text).is_some()
            && !(self.is_apart && StatedResult::from_score(&token.text).is_some())
    }

    /// Notes what tells where the game ends, which is needed after a fault too.
    fn follow(&mut self, Token { kind, text, .. }: &Token) {
        let is_main = self.open_brackets == 0;
        match *kind {
            Kind::Open => self.open_brackets += 1,
            Kind::Close => self.open_brackets = self.open_brackets.saturating_sub(1),
            Kind::Number(number) if is_main => self.latest_number = Some((number, 0)),
            Kind::End(_) if is_main => self.is_ended = true,
            Kind::Word => {
                // A set-up may begin with a removal.
                let is_first_removal = !self.has_moves() && text.len() > 1 && text.starts_with(['x', 'X']);
                let begins_move = !self.is_mid_move && !text.starts_with(JOINTS) || is_first_removal;
                self.is_mid_move = text.ends_with(JOINTS) && self.has_moves();
                self.plies += usize::from(begins_move);
                if is_main && begins_move {
                    self.notation.get_or_insert(if is_numeric(text) {
                        Notation::PlayOk
                    } else {
                        Notation::Algebraic
                    });
                    self.latest_number.iter_mut().for_each(|(_, moves)| *moves += 1);
                }
            }
            _ => {}
        }
    }

    /// Counts one more tag or token, and says whether the record is still within its limits.
    fn has_room(&mut self, line: usize, bytes: usize) -> bool {
        self.bytes = self.bytes.saturating_add(bytes);
        let sizes = [
            (self.plies, MAX_PLIES, "plies"),
            (self.tokens.len(), MAX_TOKENS, "words"),
            (self.open_brackets, MAX_NESTING, "variations within each other"),
            (self.tags.len(), MAX_TAGS, "tags"),
            (self.bytes, MAX_BYTES, "bytes"),
        ];
        let Some((_, limit, unit)) = sizes.into_iter().find(|(size, limit, _)| size > limit) else {
            return true;
        };
        if self.error.is_none() {
            self.fail(Cause::TooLarge(limit, unit).at(line));
        }
        false
    }

    /// The draft of the next record, which takes the remarks below this one for its title.
    pub fn split_off(&mut self) -> Self {
        let mut next = Self::default();
        self.tokens.split_off(self.tail).into_iter().for_each(|token| next.push(token));
        next
    }

    /// All its words.
    pub fn text(&self) -> String {
        let tags = self.tags.iter().map(|tag| format!("[{} \"{}\"]", tag.name, tag.value));
        let position = self.position.iter().map(|(fen, remark)| format!("{} {remark}", fen.value));
        let words =
            self.tokens.iter().filter(|token| token.kind != Kind::Blank).map(|token| token.text.clone());
        tags.chain(position).chain(words).collect::<Vec<_>>().join(" ")
    }
}
