//! Gathers the tags and tokens of one game, within the limits on its size.

use super::error::{Cause, ReadError, Reason, Warning};
use super::game_record::Record;
use super::movetext::{MoveNumber, WrittenLine};
use super::notation::Notation;
use super::replay::replay;
use super::result::{GameResult, StatedResult};
use super::tags::{Header, Tag};
use super::token::{Lexeme, Number, Token, is_numeric};
use crate::rules::{Game, Position, Rules};
use crate::text::excerpt;

/// Variations included.
const MAX_PLIES: usize = 100_000;
const MAX_TOKENS: usize = 10 * MAX_PLIES;
const MAX_NESTING: usize = 32;
const MAX_TAGS: usize = 1000;
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct GameBuilder {
    tags: Vec<Tag>,
    /// From a line of its own above the moves, in place of a `FEN` tag.
    setup: Option<Position>,
    main: WrittenLine,
    /// The brackets not yet closed, innermost last.
    open: Vec<WrittenLine>,
    /// Known from the first move on.
    notation: Option<Notation>,
    /// Of the main line.
    latest_number: Option<Number>,
    /// The line of the result or the `*` after the moves.
    end: Option<(usize, Option<GameResult>)>,
    plies: usize,
    tokens: usize,
    bytes: usize,
    /// The first fault. The rest of a faulty game is only skimmed for its end.
    error: Option<ReadError>,
}

impl GameBuilder {
    pub fn new(line: usize, setup: Option<Position>) -> Self {
        Self { setup, main: WrittenLine::new(line), ..Self::default() }
    }

    pub fn line(&self) -> usize {
        self.main.line
    }

    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name == name)
    }

    pub fn names_variant(&self) -> bool {
        self.tags.iter().any(Tag::names_variant)
    }

    /// Whether the moves are played from the position on the line above them.
    pub fn has_setup(&self) -> bool {
        self.setup.is_some()
    }

    pub fn has_moves(&self) -> bool {
        self.plies > 0
    }

    pub fn is_numbered(&self) -> bool {
        self.latest_number.is_some()
    }

    pub fn open_brackets(&self) -> usize {
        self.open.len()
    }

    /// Whether a `1.` here must belong to another game. Some lists repeat it for Black's reply.
    pub fn is_past_first_move(&self) -> bool {
        self.main.moves.len() >= 2 || self.latest_number.is_some_and(|number| number.value > 1)
    }

    /// Whether a number without a dot is one of PlayOK's points here, and no move number.
    pub fn takes_points(&self) -> bool {
        match self.notation {
            Some(notation) => notation == Notation::PlayOk,
            None => self.open.is_empty() && self.latest_number.is_some_and(|number| number.is_dotted),
        }
    }

    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    /// Counts a line toward the size limit, and says whether its text is still worth keeping.
    pub fn admit(&mut self, line: usize, text: &str) -> bool {
        self.bytes = self.bytes.saturating_add(text.len() + 1);
        if self.bytes > MAX_BYTES {
            self.fail(Cause::TooLarge(MAX_BYTES, "bytes").at(line));
        }
        self.error.is_none()
    }

    pub fn add_tag(&mut self, line: usize, name: String, value: String) {
        if self.tags.len() == MAX_TAGS {
            self.fail(Cause::TooLarge(MAX_TAGS, "tags").at(line));
        } else {
            self.tags.push(Tag { line, name, value });
        }
    }

    pub fn push(&mut self, line: usize, Lexeme { token, source }: Lexeme) {
        let token = match token {
            Token::Number(number) if !number.is_dotted && self.takes_points() => {
                Token::Word(number.value.to_string())
            }
            token => token,
        };
        if self.open.is_empty() {
            self.follow_main_line(&token);
        }
        if self.error.is_some() {
            self.plies += usize::from(matches!(token, Token::Word(_)));
        } else if let Err(cause) = self.add(line, token, source).and_then(|()| self.check_size()) {
            self.open.clear();
            self.fail(cause.at(line));
        }
    }

    /// Keeps what follows the result on its line, as a comment.
    pub fn add_postscript(&mut self, line: usize, postscript: &[Lexeme]) {
        let mut words = String::new();
        for Lexeme { token, source } in postscript {
            match token {
                Token::Comment(text) | Token::OpenComment(text) => self.main.add_comment(text),
                _ => words.push_str(source),
            }
        }
        let words = words.trim();
        if !words.is_empty() && StatedResult::from_phrase(words).is_none() {
            self.main.warnings.push(Reason::KeptAsComment(excerpt(words)).at(line));
        }
        self.main.add_comment(words);
    }

    /// Notes what tells where the game ends, which is needed after a fault too.
    fn follow_main_line(&mut self, token: &Token) {
        match token {
            Token::Number(number) => {
                // A list from move 1 below a later position is the game that led there, or another.
                self.setup.take_if(|setup| number.value == 1 && self.plies == 0 && setup.move_number() > 1);
                self.latest_number = Some(*number);
            }
            Token::Word(word) if self.notation.is_none() && !word.starts_with('-') => {
                self.notation = Some(if is_numeric(word) { Notation::PlayOk } else { Notation::Algebraic });
            }
            _ => {}
        }
    }

    fn add(&mut self, line: usize, token: Token, source: &str) -> Result<(), Cause> {
        self.tokens += 1;
        if token == Token::OpenVariation {
            self.open.push(WrittenLine::new(line));
        }
        if let Some(brackets) = self.open.last_mut() {
            brackets.source.push_str(source);
        }
        let is_main = self.open.is_empty();
        let written = self.open.last_mut().unwrap_or(&mut self.main);
        match token {
            Token::Number(Number { value, is_black, is_dotted }) => {
                written.numbers.push(MoveNumber {
                    line,
                    ply: written.moves.len(),
                    value,
                    is_black,
                    is_dotted,
                });
            }
            Token::Ellipsis => written.skip_white(),
            Token::Word(word) => self.plies += usize::from(written.add_word(line, word)),
            Token::Mark { glyph, text } => written.add_mark(line, glyph, &text),
            Token::Comment(text) | Token::OpenComment(text) => written.add_comment(text),
            Token::CloseVariation => self.close_brackets()?,
            Token::End(result) if is_main => self.end = Some((line, result)),
            Token::End(result) => {
                written.add_comment(&result.map(|result| result.to_string()).unwrap_or_default())
            }
            Token::OpenVariation => {}
        }
        Ok(())
    }

    fn close_brackets(&mut self) -> Result<(), Cause> {
        let inner = self.open.pop().ok_or(Cause::Unopened)?;
        if let Some(outer) = self.open.last_mut() {
            outer.source.push_str(&inner.source);
        }
        self.open.last_mut().unwrap_or(&mut self.main).add_brackets(inner, self.notation.unwrap_or_default());
        Ok(())
    }

    fn check_size(&self) -> Result<(), Cause> {
        let sizes = [
            (self.plies, MAX_PLIES, "plies"),
            (self.tokens, MAX_TOKENS, "words"),
            (self.open.len(), MAX_NESTING, "variations within each other"),
        ];
        let excess = sizes.into_iter().find(|(size, limit, _)| size > limit);
        excess.map_or(Ok(()), |(_, limit, unit)| Err(Cause::TooLarge(limit, unit)))
    }

    /// The game, under `rules` as far as its tags name no others; `None` if there is no game here.
    pub fn finish(mut self, rules: Rules, warnings: &mut Vec<Warning>) -> Result<Option<Record>, ReadError> {
        let (line, has_tags) = (self.line(), self.has_tags());
        let header = Header::read(std::mem::take(&mut self.tags), rules, warnings)?;
        let unclosed = self.open.first().map(|brackets| Cause::Unclosed('(').at(brackets.line));
        if let Some(error) = self.error.take().or(unclosed) {
            return Err(error);
        }
        if self.main.moves.is_empty() && !has_tags {
            warnings.append(&mut self.main.warnings);
            warnings.extend((self.is_numbered() || self.end.is_some()).then(|| Reason::NoGame.at(line)));
            return Ok(None);
        }
        if self.main.moves.is_empty() && self.end.is_none() && header.setup.is_none() {
            warnings.push(Reason::TagsAlone.at(line));
        }

        let marker = self.end.and_then(|(line, result)| Some((line, StatedResult::Result(result?))));
        let stated = [marker, self.main.take_closing_words(), header.result];
        let (setup, notation) = (header.setup.or(self.setup), self.notation.unwrap_or_default());
        let (game, notes) = replay(&self.main, header.rules, setup, notation, warnings)?;
        let result = settle_result(&game, stated.into_iter().flatten(), warnings);
        Ok(Some(Record { tags: header.other_tags, game, result, intro: self.main.intro, notes }))
    }
}

/// The first result that the record states, or else the one that the moves give.
fn settle_result(
    game: &Game,
    stated: impl Iterator<Item = (usize, StatedResult)>,
    warnings: &mut Vec<Warning>,
) -> Option<GameResult> {
    let mut stated = stated.map(|(line, stated)| (line, stated.result(game.position().side())));
    let Some((line, result)) = stated.next() else { return game.outcome().map(GameResult::from) };
    let others = stated.filter(|&(_, other)| other != result);
    warnings.extend(others.map(|(line, other)| Reason::TwoResults(other, result).at(line)));
    let outcome = game.outcome().filter(|&outcome| GameResult::from(outcome) != result);
    warnings.extend(outcome.map(|outcome| Reason::Contradicted(result, outcome).at(line)));
    Some(result)
}
