//! Cuts a line of moves and prose into tokens, as forgivingly as people type it.

use std::borrow::Cow;

use super::notation::{JOINTS, PASS};
use super::result::{GameResult, StatedResult};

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

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number(Number),
    /// Dots by themselves.
    Ellipsis,
    /// A move, a piece of one, or a slip: only the rules can tell.
    Word,
    /// With its glyph, if it is a known one.
    Mark(Option<u16>),
    /// What stands in braces, with its blanks and escapes.
    Comment,
    /// A `{` that its line does not close, with the text after it.
    OpenComment,
    /// What stands behind a sign that makes a comment of the rest of its line.
    LineComment,
    /// Words that are no moves, though nothing marks them as a comment.
    Prose(Place),
    Open,
    Close,
    End(Option<GameResult>),
    /// An empty line.
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// It begins its line, or follows the result.
    Line,
    /// In brackets, or behind a semicolon.
    Aside,
    AmongMoves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    /// `7...` announces Black's move.
    pub is_black: bool,
    /// `7.`, `7:` or `7)`. A bare `7` may be a point in PlayOK's notation.
    pub is_dotted: bool,
}

impl Kind {
    pub fn is_dotted_number(self) -> bool {
        matches!(self, Self::Number(number) if number.is_dotted)
    }

    /// A move or a move number.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Word | Self::Number(_))
    }

    pub fn is_remark(self) -> bool {
        matches!(self, Self::Comment | Self::LineComment | Self::Prose(_))
    }
}

/// Whether a word has the shape of a move, or of one with a slip in it, such as `dd6`.
fn looks_like_move(word: &str) -> bool {
    let point = word.trim_start_matches(JOINTS);
    let rank = point.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (1..=2).contains(&(point.len() - rank.len())) && rank.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether no other word of a sentence comes next.
fn goes_on_with_play(text: &str) -> bool {
    let text = text.trim_start_matches(is_separator);
    looks_like_move(text) || !text.starts_with(char::is_alphabetic)
}

/// Whether a word has the shape of a move in PlayOK's numbers, or of a piece of one.
pub(super) fn is_numeric(word: &str) -> bool {
    word.split(JOINTS).all(|digits| digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '|' | '\u{200b}')
}

/// Whether prose announces the moves behind it, as `Game moves:` does.
pub(super) fn is_label(prose: &str) -> bool {
    prose.as_bytes().last_chunk::<6>().is_some_and(|end| end.eq_ignore_ascii_case(b"moves:"))
}

/// What the text before a line, or before a part of one, tells about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub line: usize,
    /// The record has tags.
    pub is_pgn: bool,
    pub open_brackets: usize,
    pub is_mid_line: bool,
}

pub(super) fn tokenize(text: &str, context: Context) -> Vec<Token> {
    // A program's list, as in `["d6", "f4"]`, may have its brackets on lines of their own.
    let is_list = matches!(text.trim().as_bytes(), [b'[', b'"' | b'\'', ..] | b"[" | b"]");
    let text = if is_list { text.replace(['[', ']', '\''], " ").into() } else { Cow::Borrowed(text) };
    let mut scanner =
        Scanner { tokens: Vec::with_capacity(text.len().min(60) / 3), context, is_semicolon_list: false };
    let mut rest = &*text;
    while let Some(start) = rest.find(|c| !is_separator(c)) {
        rest = scanner.step(&rest[start..], start > 0);
    }
    scanner.tokens
}

/// Each method reads from the start of a text, and returns the rest.
struct Scanner {
    tokens: Vec<Token>,
    context: Context,
    /// A semicolon has stood between moves.
    is_semicolon_list: bool,
}

impl Scanner {
    fn step<'a>(&mut self, text: &'a str, after_blank: bool) -> &'a str {
        match text.split_at_checked(1) {
            Some(("{", rest)) => match rest.split_once('}') {
                Some((comment, rest)) => self.push(Kind::Comment, comment, rest),
                None => self.push(Kind::OpenComment, rest, ""),
            },
            Some(("(", _)) => self.bracket(text),
            Some((")", rest)) => self.push(Kind::Close, ")", rest),
            Some((";", rest)) => self.semicolon(rest, after_blank),
            Some(("#", rest)) if after_blank && !rest.trim().is_empty() => {
                self.push(Kind::Prose(Place::Aside), rest, "")
            }
            Some(("/" | "#", rest)) => rest,
            _ => self.words(text),
        }
    }

    fn push<'a>(&mut self, kind: Kind, text: &str, rest: &'a str) -> &'a str {
        let Context { line, open_brackets, is_mid_line, .. } = &mut self.context;
        match kind {
            Kind::Open => *open_brackets += 1,
            Kind::Close => *open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        *is_mid_line = !matches!(kind, Kind::End(_) | Kind::Prose(Place::Line));
        let text = match kind {
            Kind::Prose(_) => text.trim().trim_end_matches([',', ';']),
            Kind::LineComment => text.trim(),
            _ => text,
        };
        self.tokens.push(Token { kind, text: text.to_owned(), line: *line });
        rest
    }

    fn peek(&self, text: &str) -> Vec<Token> {
        tokenize(text, Context { is_mid_line: true, ..self.context })
    }

    /// Brackets hold a variation, unless they close at once around something else.
    fn bracket<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text[1..].find(['(', ')', '{']).map(|at| at + 1).filter(|&at| text[at..].starts_with(')'));
        match end.filter(|&end| !is_variation(&self.peek(&text[1..end]))) {
            Some(end) => self.push(Kind::Prose(Place::Aside), &text[..=end], &text[end + 1..]),
            None => self.push(Kind::Open, "(", &text[1..]),
        }
    }

    /// In PGN a semicolon opens a comment, but people also write `d6; f4; b4`.
    fn semicolon<'a>(&mut self, rest: &'a str, after_blank: bool) -> &'a str {
        let is_pgn = self.context.is_pgn;
        let (part, is_last) = rest.split_once(';').map_or((rest, true), |(part, _)| (part, false));
        let tokens = self.peek(part);
        let first = tokens.first().map_or(Kind::Word, |first| first.kind);
        let has_prose = tokens
            .iter()
            .any(|token| token.kind == Kind::Prose(Place::AmongMoves) && !is_closing(&token.text));
        let goes_on = !has_prose || first.is_dotted_number() || self.is_semicolon_list && first.is_play();
        if goes_on && !(is_pgn && after_blank) {
            self.is_semicolon_list = true;
            return rest;
        }
        let kind = match first.is_play() {
            _ if is_pgn && after_blank => Kind::LineComment,
            false if is_pgn || after_blank && is_last => Kind::LineComment,
            true if !after_blank && !self.is_number_due() => Kind::Prose(Place::AmongMoves),
            _ => Kind::Prose(Place::Aside),
        };
        self.push(kind, rest, "")
    }

    /// Whether both moves under a number have come, so that one more would have a number of its own.
    fn is_number_due(&self) -> bool {
        let number = self.tokens.iter().rposition(|token| token.kind.is_dotted_number());
        number.is_some_and(|at| self.tokens[at + 1..].iter().filter(|token| token.kind.is_play()).count() > 1)
    }

    fn words<'a>(&mut self, text: &'a str) -> &'a str {
        let opens_line = !self.context.is_mid_line && self.context.open_brackets == 0;
        match lexeme(text) {
            // `A1 league final` and `12 Men's Morris` are titles.
            Some((kind, _, rest))
                if opens_line
                    && !kind.is_dotted_number()
                    && !matches!(kind, Kind::End(Some(_)))
                    && is_prose(rest) =>
            {
                self.line_of_prose(text)
            }
            // The bracket of `7)` is no variation's.
            Some((Kind::Number(number), word, rest))
                if rest.starts_with(')') && self.context.open_brackets == 0 =>
            {
                self.push(Kind::Number(Number { is_dotted: true, ..number }), &word, &rest[1..])
            }
            Some((kind, word, rest)) => self.push(kind, &word, rest),
            None if opens_line => self.line_of_prose(text),
            None => {
                let (prose, rest) = text.split_at(phrase_length(text));
                self.push(Kind::Prose(Place::AmongMoves), prose, rest)
            }
        }
    }

    /// Prose that begins a line takes all of it, unless it is last words, or a heading with the
    /// game behind it.
    fn line_of_prose<'a>(&mut self, text: &'a str) -> &'a str {
        let is_heading =
            |&at: &usize| is_label(text[..at].trim_end_matches(is_separator)) || opens_game(&text[at..]);
        let end = last_words(text).or_else(|| later_words(text).find(is_heading)).unwrap_or(text.len());
        self.push(Kind::Prose(Place::Line), &text[..end], &text[end..])
    }
}

fn is_variation(tokens: &[Token]) -> bool {
    let is_move = |token: &Token| token.kind == Kind::Word && looks_like_move(&token.text);
    match tokens {
        [first, others @ ..] if first.kind.is_dotted_number() => {
            others.iter().any(|token| token.kind.is_play())
        }
        _ => tokens.iter().any(is_move) && !tokens.iter().any(|token| token.kind.is_remark()),
    }
}

fn is_closing(prose: &str) -> bool {
    StatedResult::from_phrase(prose).is_some()
}

/// The length of last words such as `White resigns`, if a text begins with them.
fn last_words(text: &str) -> Option<usize> {
    // They are few, and a long line is not to be gone through for each of its words.
    let start = &text[..text.floor_char_boundary(80)];
    Some(phrase_length(start))
        .filter(|&end| (end < start.len() || end == text.len()) && is_closing(&text[..end]))
}

/// Whether prose comes next, other than last words.
fn is_prose(text: &str) -> bool {
    let text = text.trim_start_matches(is_separator);
    text.starts_with(|c| !"{();/#".contains(c)) && lexeme(text).is_none() && last_words(text).is_none()
}

/// Whether a text begins with `1.` and a move.
pub(super) fn opens_game(text: &str) -> bool {
    let first_move = text.strip_prefix("1.").and_then(|rest| lexeme(rest.trim_start()));
    first_move.is_some_and(|(kind, _, rest)| kind.is_play() && !is_prose(rest))
}

/// Where each word but the first begins.
fn later_words(text: &str) -> impl Iterator<Item = usize> {
    let starts = text.match_indices(is_separator).map(|(at, separator)| at + separator.len());
    starts.filter(|&at| !text[at..].starts_with(is_separator))
}

/// Among moves, prose runs to a bracket, a move number or a result.
fn phrase_length(text: &str) -> usize {
    let ends_prose =
        |rest| lexeme(rest).is_some_and(|(kind, ..)| kind.is_dotted_number() || matches!(kind, Kind::End(_)));
    let mut after_separator = false;
    let mut ends = text.char_indices().filter(|&(at, c)| {
        let begins_word = std::mem::replace(&mut after_separator, is_separator(c));
        at > 0 && "{();".contains(c) || begins_word && ends_prose(&text[at..])
    });
    ends.next().map_or(text.len(), |(at, _)| at)
}

/// The move, number, mark or result with which a text begins, in plain signs, and the rest.
fn lexeme(text: &str) -> Option<(Kind, Cow<'_, str>, &str)> {
    let (word, rest) = text.split_at(word_length(text));
    let bare = plain_signs(word.trim_end_matches(['+', '#', '.']));
    if looks_like_move(&bare) || word.eq_ignore_ascii_case(PASS) && goes_on_with_play(rest) {
        Some((Kind::Word, bare, rest))
    } else if let Some((result, rest)) = result(word, rest) {
        Some((Kind::End(result), text[..text.len() - rest.len()].into(), rest))
    } else if let Some((kind, length)) = number(word) {
        Some((kind, word[..length].into(), &text[length..]))
    } else if let Some(glyph) = mark(&plain_signs(word)) {
        Some((Kind::Mark(glyph), word.into(), rest))
    } else if !bare.is_empty() && is_numeric(&bare) {
        Some((Kind::Word, bare, rest))
    } else {
        goldtoken(text)
    }
}

/// The words of GoldToken's `Place to b2, take d6`.
fn goldtoken(text: &str) -> Option<(Kind, Cow<'_, str>, &str)> {
    let after = |words: &[&str]| {
        let rest = words.iter().try_fold(text, |text, word| {
            let (start, rest) = text.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
        });
        rest.filter(|rest| looks_like_move(rest.get(..2).unwrap_or_default()))
    };
    after(&["take"]).map(|rest| (Kind::Word, "x".into(), rest)).or_else(|| lexeme(after(&["place", "to"])?))
}

/// A result, which may have blanks around its dash, or `*`.
fn result<'a>(word: &str, rest: &'a str) -> Option<(Option<GameResult>, &'a str)> {
    let spaced = rest.trim_start().strip_prefix(['-', '–', ':']).and_then(|rest| {
        let (second, rest) = rest.trim_start().split_at(word_length(rest.trim_start()));
        Some((GameResult::from_token(&format!("{word}-{}", second.trim_end_matches('.')))?, rest))
    });
    let result =
        spaced.or_else(|| Some((GameResult::from_token(&plain_signs(word.trim_end_matches('.')))?, rest)));
    result.map(|(result, rest)| (Some(result), rest)).or((word == "*").then_some((None, rest)))
}

/// The move number or the dots with which a word begins, and their length.
fn number(word: &str) -> Option<(Kind, usize)> {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', ':', '…']);
    let length = word.len() - rest.len();
    let (digits, dots) = word[..length].split_at(word.len() - after_digits.len());
    // `1st`, `2026`, `12:30` and `26.12.2026` are no move numbers, but `1.20` is one before a point.
    let is_number = match (dots, rest) {
        ("", _) => rest.is_empty() && digits.len() < 4,
        (_, "") => true,
        _ => looks_like_move(rest) || !dots.contains(':') && is_numeric(rest),
    };
    let kind = match digits.parse() {
        Ok(value) => Kind::Number(Number { value, is_black: dots.len() > 1, is_dotted: !dots.is_empty() }),
        Err(_) if digits.is_empty() && !dots.is_empty() => Kind::Ellipsis,
        Err(_) => return None,
    };
    is_number.then_some((kind, length))
}

/// Marks are words of their own, as in `b2!xd6`. A slash ends a word, as in `B2/xD6`, unless it is
/// part of a result, a date or a sign.
fn word_length(text: &str) -> usize {
    let rest = match text.as_bytes().first() {
        Some(b'!' | b'?') => text.trim_start_matches(['!', '?']),
        Some(b'$') => text[1..].trim_start_matches(|c: char| c.is_ascii_digit()),
        _ => {
            let mut has_letter = false;
            let mut ends = text.char_indices().filter(|&(at, c)| {
                has_letter |= c.is_alphabetic();
                let is_slash = c == '/' && (has_letter || text[at + 1..].starts_with(['x', 'X']));
                is_slash || is_separator(c) || matches!(c, '{' | '(' | ')' | ';' | '$' | '!' | '?')
            });
            return ends.next().map_or(text.len(), |(at, _)| at);
        }
    };
    text.len() - rest.len()
}

/// Undoes arrows, and what word processors make of dashes and crosses.
fn plain_signs(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && byte != b'>') {
        return word.into();
    }
    word.replace(['–', '—', '−', '‑', '→'], "-").replace("->", "-").replace('×', "x").into()
}

/// The glyph of a mark, if it is a known one.
fn mark(word: &str) -> Option<Option<u16>> {
    let known = MARKS.into_iter().zip(1..).chain(ASSESSMENTS).find(|&(mark, _)| mark == word);
    let glyph = known.map(|(_, glyph)| glyph).or_else(|| word.strip_prefix('$')?.parse().ok());
    (glyph.is_some() || word.starts_with(['!', '?', '$'])).then_some(glyph)
}
