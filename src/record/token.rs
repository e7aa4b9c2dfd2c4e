//! Cuts the move text of a record into tokens, as forgivingly as people type it.

use std::borrow::Cow;

use super::notation::JOINTS;
use super::result::GameResult;

/// The marks that stand for the glyphs `$1` to `$6`, in that order.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The signs for who stands better, and their glyphs.
const ASSESSMENTS: [(&str, u16); 9] = [
    ("=", 10),
    ("+=", 14),
    ("=+", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(Number),
    /// Dots by themselves.
    Ellipsis,
    /// A move, a piece of one, or a mistake: only the rules can tell.
    Word(String),
    /// The glyph is `None` for an unknown mark.
    Mark {
        glyph: Option<u16>,
        text: String,
    },
    Comment(&'a str),
    /// A `{` that this line does not close, with the text after it.
    OpenComment(&'a str),
    OpenVariation,
    CloseVariation,
    End(Option<GameResult>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    /// `7...` announces Black's move.
    pub is_black: bool,
    /// `7.`, `7:` or `7)`. A bare `7` may be a point in PlayOK's notation.
    pub is_dotted: bool,
}

/// A token and its text. The texts of a line's lexemes add up to that line.
pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub source: &'a str,
}

/// What earlier lines tell about this one.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The record has tags, and so is PGN.
    pub is_pgn: bool,
    pub open_brackets: usize,
}

impl Token<'_> {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn is_dotted_number(&self) -> bool {
        matches!(self, Self::Number(number) if number.is_dotted)
    }
}

/// Whether a word has the shape of a move, or of one with a slip in it, such as `dd6`.
pub(super) fn looks_like_move(word: &str) -> bool {
    let point = word.strip_prefix(['x', 'X']).unwrap_or(word);
    let rank = point.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (1..=2).contains(&(point.len() - rank.len())) && rank.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a word has the shape of a move in PlayOK's numbers, or of a piece of one.
pub(super) fn is_numeric(word: &str) -> bool {
    word.split(JOINTS).all(|digits| digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a word is more than one slip away from any move.
pub(super) fn is_prose(word: &str) -> bool {
    word.len() > 2 && !word.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '|' | '\u{feff}' | '\u{200b}')
}

/// The lexemes of one line.
pub(super) fn tokenize(line: &str, context: Context) -> Vec<Lexeme<'_>> {
    let mut scanner = Scanner { tokens: Vec::new(), open_brackets: context.open_brackets };
    let (mut lexemes, mut semicolons) = (Vec::new(), Vec::new());
    let (mut rest, mut unclaimed) = (line.trim_start_matches(is_separator), line);
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            semicolons.push((lexemes.len(), after));
        }
        rest = scanner.step(rest).trim_start_matches(is_separator);
        for token in scanner.tokens.drain(..) {
            let source = &unclaimed[..unclaimed.len() - rest.len()];
            lexemes.push(Lexeme { token, source });
            unclaimed = rest;
        }
    }
    let comment = if context.is_pgn { semicolons.first() } else { comment_opener(&lexemes, &semicolons) };
    if let Some(&(at, text)) = comment {
        lexemes.truncate(at);
        lexemes.push(Lexeme { token: Token::Comment(text), source: text });
    }
    lexemes
}

/// In PGN a semicolon opens a comment, but people also write `d6; f4; b4`. So outside PGN it does
/// so only if it, and every later one, has prose after it.
fn comment_opener<'a, T>(lexemes: &[Lexeme], semicolons: &'a [(usize, T)]) -> Option<&'a (usize, T)> {
    let (mut opener, mut end) = (None, lexemes.len());
    for semicolon in semicolons.iter().rev() {
        let words = lexemes[semicolon.0..end].iter().filter_map(|lexeme| lexeme.token.word());
        let moves = words.clone().filter(|word| looks_like_move(word)).count();
        let prose = words.clone().filter(|word| is_prose(word)).count();
        if prose > 0 && (moves < prose || moves == 1) {
            opener = Some(semicolon);
        } else if words.count() > 0 {
            break;
        }
        end = semicolon.0;
    }
    opener
}

/// Each method reads from the start of a text, and returns the rest.
struct Scanner<'a> {
    tokens: Vec<Token<'a>>,
    open_brackets: usize,
}

impl<'a> Scanner<'a> {
    fn step(&mut self, text: &'a str) -> &'a str {
        match text.split_at_checked(1) {
            Some(("{", rest)) => self.comment(rest),
            Some(("(", rest)) => {
                self.open_brackets += 1;
                self.tokens.push(Token::OpenVariation);
                rest
            }
            Some((")", rest)) => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
                self.tokens.push(Token::CloseVariation);
                rest
            }
            Some((";" | "/", rest)) => rest,
            _ => self.phrase(text).unwrap_or_else(|| self.word(text)),
        }
    }

    fn comment(&mut self, text: &'a str) -> &'a str {
        let (token, rest) = match text.split_once('}') {
            Some((comment, rest)) => (Token::Comment(comment), rest),
            None => (Token::OpenComment(text), ""),
        };
        self.tokens.push(token);
        rest
    }

    /// A list's label, or the words of GoldToken's `Place to b2, take d6`.
    fn phrase(&mut self, text: &'a str) -> Option<&'a str> {
        let before_point = |rest: &&str| looks_like_move(rest.get(..2).unwrap_or_default());
        if let Some(rest) = after_words(text, &["take"]).filter(before_point) {
            self.tokens.push(Token::Word("x".into()));
            return Some(rest);
        }
        after_words(text, &["place", "to"]).filter(before_point).or_else(|| after_words(text, &["moves:"]))
    }

    /// A result, a sign, or any of a number, a move and its marks, written without blanks.
    fn word(&mut self, text: &'a str) -> &'a str {
        let (word, rest) = text.split_at(word_length(text));
        let word = plain_signs(word);
        if word == "*" {
            self.tokens.push(Token::End(None));
        } else if let Some(result) = GameResult::from_token(word.trim_end_matches('.')) {
            self.tokens.push(Token::End(Some(result)));
        } else if let Some(glyph) = glyph(&word) {
            self.tokens.push(Token::Mark { glyph: Some(glyph), text: word.into() });
        } else {
            let after_number = self.number(&word);
            self.move_and_mark(after_number);
            // The bracket of `7)` is no variation's.
            if let (Some(Token::Number(number)), Some(rest)) =
                (self.tokens.last_mut(), rest.strip_prefix(')'))
                && self.open_brackets == 0
            {
                number.is_dotted = true;
                return rest;
            }
        }
        rest
    }

    fn number<'w>(&mut self, word: &'w str) -> &'w str {
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = after_digits.trim_start_matches(['.', ':']);
        let (digits, dots) =
            (&word[..word.len() - after_digits.len()], &after_digits[..after_digits.len() - rest.len()]);
        if digits.is_empty() {
            self.tokens.extend((dots.len() > 1).then_some(Token::Ellipsis));
            return rest;
        }
        // `1st`, `12:30` and `26.12.2026` are no move numbers, but `1.20` is one before a point.
        let is_before_point = !dots.contains(':') && is_numeric(rest.trim_end_matches(['!', '?']));
        let is_before_move =
            !dots.is_empty() && (is_before_point || !rest.starts_with(|c: char| c.is_ascii_digit()));
        match digits.parse() {
            Ok(value) if rest.is_empty() || is_before_move => {
                self.tokens.push(Token::Number(Number {
                    value,
                    is_black: dots.len() > 1,
                    is_dotted: !dots.is_empty(),
                }));
                rest
            }
            _ => word,
        }
    }

    fn move_and_mark(&mut self, word: &str) {
        let unmarked = word.trim_end_matches(['!', '?']);
        let (text, mark) = (unmarked.trim_end_matches(['+', '#', '.']), &word[unmarked.len()..]);
        if !text.is_empty() {
            self.tokens.push(Token::Word(text.to_owned()));
        }
        if !mark.is_empty() {
            self.tokens.push(Token::Mark { glyph: glyph(mark), text: mark.to_owned() });
        }
    }
}

/// The text after these words, in any letter case, and the blanks that follow each.
fn after_words<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().try_fold(text, |text, word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
    })
}

/// A slash ends a word, as in `B2/xD6`, unless it is part of a result, a date or a sign.
fn word_length(text: &str) -> usize {
    let mut has_letter = false;
    for (at, c) in text.char_indices() {
        let is_slash = c == '/' && (has_letter || text[at + 1..].starts_with(['x', 'X']));
        if at > 0 && (is_slash || is_separator(c) || matches!(c, '{' | '(' | ')' | ';' | '$')) {
            return at;
        }
        has_letter |= c.is_alphabetic();
    }
    text.len()
}

/// Undoes arrows, and what word processors make of dashes, crosses and dots.
fn plain_signs(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && byte != b'>') {
        return word.into();
    }
    word.replace(['–', '—', '−', '‑', '→'], "-")
        .replace("->", "-")
        .replace('×', "x")
        .replace('…', "...")
        .into()
}

fn glyph(word: &str) -> Option<u16> {
    if word.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let mut known = MARKS.into_iter().zip(1..).chain(ASSESSMENTS);
    known
        .find_map(|(mark, glyph)| (mark == word).then_some(glyph))
        .or_else(|| word.strip_prefix('$')?.parse().ok())
}
