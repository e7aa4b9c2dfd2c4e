//! Cuts the move text of a record into tokens, as forgivingly as people type it.

use super::GameResult;

/// The marks that stand for the glyphs `$1` to `$6`, in that order.
pub(super) const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// `7.`, `7)` or `7`; `7...` announces Black's move.
    Number {
        value: u32,
        black: bool,
    },
    /// A move, a piece of one, or a mistake: only the rules can tell.
    Word(String),
    Glyph(u16),
    Comment(String),
    /// A `{` that this line does not close, with the text after it.
    OpenComment(String),
    OpenVariation,
    CloseVariation,
    End(Option<GameResult>),
}

impl Token {
    /// Whether this has the shape of a move, legal or not.
    pub(super) fn looks_like_move(&self) -> bool {
        let Token::Word(word) = self else {
            return false;
        };
        let point = word.strip_prefix(['x', 'X']).unwrap_or(word);
        matches!(point.as_bytes(), [file, rank, ..]
            if file.is_ascii_alphabetic() && rank.is_ascii_digit())
    }

    /// Whether this is a word that cannot even be a piece of a move.
    pub(super) fn is_prose(&self) -> bool {
        matches!(self, Token::Word(word) if word.len() > 1 && !word.starts_with('-'))
            && !self.looks_like_move()
    }
}

/// The tokens of one line. `bare` says that the record has no tags, and so need not be PGN.
pub(super) fn tokenize(line: &str, bare: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut semicolons = Vec::new();
    let mut opened = false;
    let mut rest = line.trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '{' => braced_comment(after, &mut tokens),
            '(' => {
                tokens.push(Token::OpenVariation);
                opened = true;
                after
            }
            ')' => {
                tokens.push(Token::CloseVariation);
                after
            }
            ';' => {
                semicolons.push((tokens.len(), after));
                after
            }
            _ => word(rest, opened, &mut tokens),
        }
        .trim_start_matches(is_separator);
    }
    // In PGN a semicolon opens a comment, but people also write `d6; f4; b4`.
    let last_prose = tokens.iter().rposition(Token::is_prose);
    let opens_comment = |&(at, _): &(usize, &str)| {
        !bare || last_prose.is_some_and(|prose| at <= prose) && !lists_moves(&tokens[at..])
    };
    if let Some((at, comment)) = semicolons.into_iter().find(opens_comment) {
        tokens.truncate(at);
        tokens.push(Token::Comment(comment.trim().to_owned()));
    }
    tokens
}

/// Whether tokens begin with two moves, as a sentence about one move does not.
fn lists_moves(tokens: &[Token]) -> bool {
    matches!(tokens, [a, b, ..] if a.looks_like_move() && b.looks_like_move())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '|' | '\u{feff}' | '\u{200b}')
}

fn braced_comment<'a>(text: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let Some((comment, rest)) = text.split_once('}') else {
        tokens.push(Token::OpenComment(text.to_owned()));
        return "";
    };
    tokens.push(Token::Comment(comment.trim().to_owned()));
    rest
}

/// Reads a result, or any of a number, a move and its marks, written without blanks.
fn word<'a>(text: &'a str, opened: bool, tokens: &mut Vec<Token>) -> &'a str {
    let ends_word = |c: char| is_separator(c) || matches!(c, '{' | '(' | ')' | ';' | '$');
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let word = plain_signs(word);

    if word == "*" {
        tokens.push(Token::End(None));
    } else if let Some(result) = GameResult::from_token(&word) {
        tokens.push(Token::End(Some(result)));
    } else if let Some(Ok(glyph)) = word.strip_prefix('$').map(str::parse) {
        tokens.push(Token::Glyph(glyph));
    } else {
        move_and_mark(number(&word, tokens), tokens);
        // The bracket of `7)` closes no variation, unless this line has opened one.
        if let (Some(Token::Number { .. }), Some(rest)) = (tokens.last(), rest.strip_prefix(')'))
            && !opened
        {
            return rest;
        }
    }
    rest
}

/// Undoes what word processors make of dashes, crosses and dots.
fn plain_signs(word: &str) -> String {
    word.replace(['–', '—', '−', '‑'], "-").replace('×', "x").replace('…', "...")
}

fn number<'a>(word: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', ':']);
    let digits = &word[..word.len() - after_digits.len()];
    let dots = after_digits.len() - after_dots.len();
    if digits.is_empty() {
        return after_dots;
    }
    // `1st` and `26.12.2026` are no move numbers.
    let stands_apart =
        after_dots.is_empty() || dots > 0 && !after_dots.starts_with(|c: char| c.is_ascii_digit());
    match digits.parse() {
        Ok(value) if stands_apart => {
            let black = dots > 1;
            tokens.push(Token::Number { value, black });
            after_dots
        }
        _ => word,
    }
}

fn move_and_mark(word: &str, tokens: &mut Vec<Token>) {
    let unmarked = word.trim_end_matches(['!', '?']);
    let mark = &word[unmarked.len()..];
    let text = unmarked.trim_end_matches(['+', '#', '.']);
    if !text.is_empty() {
        tokens.push(Token::Word(text.to_owned()));
    }
    if let Some((glyph, _)) = (1..).zip(MARKS).find(|&(_, known)| known == mark) {
        tokens.push(Token::Glyph(glyph));
    }
}
