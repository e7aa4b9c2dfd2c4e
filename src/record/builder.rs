//! One game as it is being read: first its text is gathered, then the rules check it.

use super::error::{Cause, ReadError};
use super::token::Token;
use super::{GameResult, Note, Record, Variation, append};
use crate::rules::{Game, Move, Position, RuleOption, Rules};

/// Variations included.
const MAX_PLIES: usize = 100_000;
const MAX_NESTING: usize = 32;
const MAX_TAGS: usize = 1000;
const MAX_BYTES: usize = 16 << 20;

/// A move that no rule has checked yet.
#[derive(Default)]
struct Written {
    line: usize,
    text: String,
    glyphs: Vec<u16>,
    comment: String,
    variations: Vec<Sequence>,
}

/// The main line or a variation.
#[derive(Default)]
struct Sequence {
    line: usize,
    intro: String,
    moves: Vec<Written>,
}

struct Tag {
    line: usize,
    name: String,
    value: String,
}

#[derive(Default)]
pub(super) struct GameBuilder {
    tags: Vec<Tag>,
    /// From a line of its own above the moves, in place of a `FEN` tag.
    setup: Option<Position>,
    main: Sequence,
    /// The variations not yet closed, innermost last.
    open: Vec<Sequence>,
    /// The first and the latest move number of the main line.
    numbers: Option<(u32, u32)>,
    result: Option<GameResult>,
    plies: usize,
    bytes: usize,
    /// The first fault. The rest of a faulty game is only skimmed for its end.
    error: Option<ReadError>,
}

impl GameBuilder {
    pub(super) fn new(line: usize, setup: Option<Position>) -> Self {
        Self { setup, main: Sequence { line, ..Sequence::default() }, ..Self::default() }
    }

    pub(super) fn line(&self) -> usize {
        self.main.line
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub(super) fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name == name)
    }

    pub(super) fn has_moves(&self) -> bool {
        self.plies > 0
    }

    pub(super) fn is_numbered(&self) -> bool {
        self.numbers.is_some()
    }

    pub(super) fn is_in_variation(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether there is no game here, but at most a comment.
    pub(super) fn is_empty(&self) -> bool {
        self.main.moves.is_empty() && self.open.is_empty() && !self.has_tags() && self.error.is_none()
    }

    /// Whether a `1.` here must belong to another game. Some lists repeat it for Black's reply.
    pub(super) fn is_past_first_move(&self) -> bool {
        self.main.moves.len() >= 2 || self.numbers.is_some_and(|(_, latest)| latest > 1)
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    /// Counts a line toward the size limit, and says whether its text is still worth keeping.
    pub(super) fn admit(&mut self, line: usize, text: &str) -> bool {
        self.bytes = self.bytes.saturating_add(text.len() + 1);
        if self.bytes > MAX_BYTES {
            self.fail(Cause::TooLarge(MAX_BYTES, "bytes").at(line));
        }
        self.error.is_none()
    }

    pub(super) fn add_tag(&mut self, line: usize, name: String, value: String) {
        if self.tags.len() == MAX_TAGS {
            self.fail(Cause::TooLarge(MAX_TAGS, "tags").at(line));
        } else {
            self.tags.push(Tag { line, name, value });
        }
    }

    pub(super) fn push(&mut self, line: usize, token: Token) {
        if let Token::Number { value, .. } = token {
            self.number(line, value);
        } else if self.error.is_some() {
            self.plies += usize::from(matches!(token, Token::Word(_)));
        } else if let Err(cause) = self.add(line, token) {
            self.open.clear();
            self.fail(cause.at(line));
        }
    }

    fn add(&mut self, line: usize, token: Token) -> Result<(), Cause> {
        let sequence = self.open.last_mut().unwrap_or(&mut self.main);
        match token {
            Token::Word(word) => self.plies += usize::from(sequence.add_word(line, word)),
            Token::Comment(text) | Token::OpenComment(text) => append(sequence.last_comment(), text.trim()),
            Token::Glyph(glyph) => sequence.moves.last_mut().into_iter().for_each(|mv| mv.glyphs.push(glyph)),
            Token::OpenVariation => self.open.push(Sequence { line, ..Sequence::default() }),
            Token::CloseVariation => {
                let closed = self.open.pop().ok_or(Cause::Unopened)?;
                self.open.last_mut().unwrap_or(&mut self.main).add_variation(closed);
            }
            Token::End(result) if self.open.is_empty() => self.result = result,
            Token::End(_) | Token::Number { .. } => {}
        }
        if self.plies > MAX_PLIES {
            Err(Cause::TooLarge(MAX_PLIES, "plies"))
        } else if self.open.len() > MAX_NESTING {
            Err(Cause::TooLarge(MAX_NESTING, "variations within each other"))
        } else {
            Ok(())
        }
    }

    /// While men are placed nearly any move is legal, so only the numbers show that a line is lost.
    fn number(&mut self, line: usize, found: u32) {
        if self.is_in_variation() {
            return;
        }
        // A list from move 1 below a later position is the game that led there, or another.
        self.setup.take_if(|setup| found == 1 && self.plies == 0 && setup.move_number() > 1);
        let is_set_up = self.setup.is_some() || self.tags.iter().any(|tag| tag.is("FEN"));
        let (first, latest) = self.numbers.unwrap_or((if is_set_up { found } else { 1 }, 0));
        let expected = first.saturating_add(self.main.moves.len().div_ceil(2) as u32);
        if found > expected && found - 1 > latest {
            self.fail(Cause::MissingMoves { found, expected }.at(line));
        }
        self.numbers = Some((first, found));
    }

    /// The game, under `rules` as far as its tags name no others.
    pub(super) fn finish(self, mut rules: Rules) -> Result<Record, ReadError> {
        let (mut tags, mut fen, mut result) = (Vec::new(), None, self.result);
        for tag in self.tags {
            match RuleOption::find(&tag.name) {
                // Sanmill's word for rules that it has no name for.
                Some(RuleOption::Variant) if tag.value.eq_ignore_ascii_case("Custom") => {}
                Some(option) => rules.set(option, &tag.value).map_err(|e| Cause::from(e).at(tag.line))?,
                None if tag.is("FEN") => fen = Some(tag),
                None if tag.is("Result") => result = result.or(GameResult::from_token(tag.value.trim())),
                None if tag.is("SetUp") => {}
                None => tags.push((tag.name, tag.value)),
            }
        }
        let start = match fen.filter(|tag| !tag.value.trim().is_empty()) {
            Some(tag) => rules.parse_position(&tag.value).map_err(|e| Cause::from(e).at(tag.line))?,
            None => self.setup.unwrap_or_else(|| rules.start()),
        };

        let mut game = Game::from_position(rules, start);
        let unclosed = self.open.first().map(|variation| Cause::Unclosed('(').at(variation.line));
        if let Some(error) = self.error.or(unclosed) {
            return Err(error);
        }
        let mut notes = Vec::with_capacity(self.main.moves.len());
        for written in &self.main.moves {
            let before = *game.position();
            game.play_all([written.move_text()]).map_err(|e| Cause::from(e).at(written.line))?;
            notes.push(written.note(&rules, &before, game.moves()[notes.len()]));
        }
        let record = Record::new(game);
        Ok(Record { tags, result: result.or(record.result), intro: self.main.intro, notes, ..record })
    }
}

impl Tag {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl Sequence {
    /// Says whether the word began a move, and did not go on with one, as in `a1 - a4 x b4`.
    fn add_word(&mut self, line: usize, word: String) -> bool {
        const JOINTS: [char; 3] = ['x', 'X', '-'];
        match self.moves.last_mut() {
            Some(last) if word.starts_with(JOINTS) || last.text.ends_with(JOINTS) => last.text += &word,
            None if word.chars().all(|c| c == '-') => {}
            _ => {
                self.moves.push(Written { line, text: word, ..Written::default() });
                return true;
            }
        }
        false
    }

    fn add_variation(&mut self, variation: Sequence) {
        match self.moves.last_mut() {
            Some(last) => last.variations.push(variation),
            None => append(&mut self.intro, &variation.as_prose()),
        }
    }

    fn last_comment(&mut self) -> &mut String {
        self.moves.last_mut().map_or(&mut self.intro, |last| &mut last.comment)
    }

    /// The moves in place of `replaced`, if there are some and all are legal.
    fn check(&self, rules: &Rules, before: &Position, replaced: Move) -> Option<Variation> {
        let mut position = *before;
        let mut variation = Variation::new();
        for written in &self.moves {
            let mut text = written.move_text().to_owned();
            // Where captures are moves of their own, a variation may give only another capture.
            if text.starts_with(['x', 'X']) {
                text.insert_str(0, &rules.move_text(replaced.bare()));
            }
            let mv = rules.parse_move(&position, &text).ok()?;
            variation.push((mv, written.note(rules, &position, mv)));
            position = position.play(mv);
        }
        let (_, first) = variation.first_mut()?;
        let rest = std::mem::replace(&mut first.comment, self.intro.clone());
        append(&mut first.comment, &rest);
        Some(variation)
    }

    fn as_prose(&self) -> String {
        let mut prose = self.intro.clone();
        for written in &self.moves {
            append(&mut prose, &written.text);
            append(&mut prose, &written.comment);
            written.variations.iter().for_each(|inner| append(&mut prose, &inner.as_prose()));
        }
        if prose.is_empty() { prose } else { format!("({prose})") }
    }
}

impl Written {
    /// Without the dashes that some lists put in an empty column.
    fn move_text(&self) -> &str {
        self.text.trim_end_matches('-')
    }

    /// What stands in brackets but is no legal line is kept as a comment: the game is still good.
    fn note(&self, rules: &Rules, before: &Position, mv: Move) -> Note {
        let mut note =
            Note { glyphs: self.glyphs.clone(), comment: self.comment.clone(), variations: vec![] };
        for sequence in &self.variations {
            match sequence.check(rules, before, mv) {
                Some(variation) => note.variations.push(variation),
                None => append(&mut note.comment, &sequence.as_prose()),
            }
        }
        note
    }
}
