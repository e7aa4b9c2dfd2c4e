//! The text of comments. PGN has no way to escape a brace, so ours borrows HTML's `&#125;`.

use std::borrow::Cow;

/// How the stamp on a review's comment begins.
pub(super) const STAMP: &str = "[%review";

/// Adds a sentence to a comment.
pub(crate) fn append(comment: &mut String, more: &str) {
    join(comment, ' ', more);
}

pub(super) fn append_line(comment: &mut String, more: &str) {
    join(comment, '\n', more);
}

fn join(comment: &mut String, gap: char, more: &str) {
    if !comment.is_empty() && !more.is_empty() {
        comment.push(gap);
    }
    comment.push_str(more);
}

/// Text that stays the same text between braces.
pub(super) fn escape(text: &str) -> String {
    let (mut escaped, mut opens_line) = (String::with_capacity(text.len()), false);
    for (at, c) in text.char_indices() {
        let is_special = match c {
            '{' | '}' | '\u{feff}' => true,
            '&' => text[at + 1..].starts_with('#'),
            '[' if text[at..].starts_with(STAMP) => true,
            // A line of tags is taken for the start of the next game.
            '[' => opens_line && !text[at + 1..].starts_with('%'),
            _ => c.is_control() && !matches!(c, '\n' | '\t'),
        };
        if is_special {
            escaped += &format!("&#{};", u32::from(c))
        } else {
            escaped.push(c)
        }
        opens_line = c == '\n' || opens_line && c.is_whitespace();
    }
    escaped
}

/// The text that stood between braces.
pub(super) fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut pieces = text.split("&#");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(';').and_then(|(code, rest)| Some((char::from_u32(code.parse().ok()?)?, rest)))
        {
            Some((c, rest)) => plain.extend(std::iter::once(c).chain(rest.chars())),
            None => plain.extend(["&#", piece]),
        }
    }
    plain.into()
}
