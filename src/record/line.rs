//! Tells what kind of line of a record a line is, by its shape alone.

use super::token::{Token, is_separator, tokenize};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line<'a> {
    Blank,
    /// A whole line behind `#`, `%` or `;`, or a spreadsheet's empty row.
    Remark,
    /// One or more `[Name "value"]`, and what follows them.
    Tags(Vec<(String, String)>, &'a str),
    /// Opens like a tag but is none.
    BrokenTag,
    Position(PositionLine<'a>),
    Moves,
    /// Anything else: a title, or a mistake.
    Prose,
}

/// `[position] (startpos | [fen] P) [moves M...] [; remark]`
#[derive(Debug, PartialEq, Eq)]
pub(super) struct PositionLine<'a> {
    /// `None` stands for the start position.
    pub position: Option<&'a str>,
    pub moves: Option<&'a str>,
    pub remark: &'a str,
}

impl<'a> Line<'a> {
    pub(super) fn classify(line: &'a str) -> Self {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() {
            Line::Blank
        } else if line.starts_with(['#', '%', ';']) || line.chars().all(is_separator) {
            Line::Remark
        } else if line.starts_with('[') {
            tags(line)
        } else if let Some(position) = position_line(line) {
            Line::Position(position)
        } else if opens_with_move(line) {
            Line::Moves
        } else {
            Line::Prose
        }
    }
}

fn tags(line: &str) -> Line<'_> {
    let mut tags = Vec::new();
    let mut rest = line;
    while let Some((tag, after)) = tag(rest) {
        tags.push(tag);
        rest = after.trim_start();
    }
    if rest.starts_with('[') { Line::BrokenTag } else { Line::Tags(tags, rest) }
}

fn tag(text: &str) -> Option<((String, String), &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, quoted) = text.split_once(['"', '“'])?;
    let name = name.trim_end();
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_+#=:-".contains(c);
    if name.is_empty() || !name.chars().all(is_name) {
        return None;
    }
    let closers: &[char] = match text[name.len()..].trim_start().starts_with('"') {
        true => &['"'],
        false => &['"', '”'],
    };
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(['"', '\\']) {
            value.extend(chars.next());
        } else if closers.contains(&c)
            // A quote that no `]` follows is one that its writer forgot to escape.
            && let Some(after) = rest.trim_start().strip_prefix(']')
        {
            return Some(((name.to_owned(), value), after));
        } else {
            value.push(c);
        }
    }
    None
}

fn position_line(line: &str) -> Option<PositionLine<'_>> {
    let (text, remark) = line.split_once(';').or_else(|| split_exam_row(line)).unwrap_or((line, ""));
    let text = text.split_once(" #").map_or(text, |(text, _)| text);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == ',');
    let text = without_keyword(without_keyword(text, "position"), "fen");
    let (position, moves) = match text.to_ascii_lowercase().find("moves") {
        Some(at) => (text[..at].trim_end(), Some(&text[at + "moves".len()..])),
        None => (text, None),
    };
    let position = if position.eq_ignore_ascii_case("startpos") {
        None
    } else if looks_like_position(position) {
        Some(position)
    } else {
        return None;
    };
    Some(PositionLine { position, moves, remark: remark.trim() })
}

/// Commas and tabs occur within positions too, so only one before an exam's value ends the position.
fn split_exam_row(line: &str) -> Option<(&str, &str)> {
    let mut splits = line.match_indices([',', '\t']).map(|(at, _)| (&line[..at], &line[at + 1..]));
    splits.find(|(_, rest)| rest.split([',', '\t']).next().is_some_and(is_value))
}

/// Whether a field is an exam's value, such as `draw` or `win 21`.
pub fn is_value(field: &str) -> bool {
    let word = field.trim_start_matches([' ', '\t', '"']).split([' ', '\t', '"']).next().unwrap_or_default();
    ["win", "draw", "loss"].iter().any(|value| value.eq_ignore_ascii_case(word))
}

fn without_keyword<'a>(text: &'a str, keyword: &str) -> &'a str {
    match text.split_once(char::is_whitespace) {
        Some((first, rest)) if first.trim_end_matches(':').eq_ignore_ascii_case(keyword) => rest.trim_start(),
        _ => text,
    }
}

/// True of damaged positions too, so that they get an error and do not pass for titles.
fn looks_like_position(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let first = first.to_ascii_lowercase();
    let of_a_board = first.chars().filter(|&c| "wb.o@*/…".contains(c)).count();
    let is_board = first.contains('/') && of_a_board * 3 > first.chars().count() * 2;
    let is_gbgp = ["w:w", "w:b", "b:w", "b:b"].iter().any(|opening| first.starts_with(opening));
    is_board || is_gbgp || first.starts_with("mfen/")
}

fn opens_with_move(line: &str) -> bool {
    // `7. oops` is a damaged move, while `12 Men's Morris` is a title.
    let is_dotted = line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
    let tokens = tokenize(line, true);
    let before_result = tokens.iter().take_while(|token| !matches!(token, Token::End(_)));
    let mut words = before_result
        .take_while(|&token| *token != Token::OpenVariation)
        .filter(|token| matches!(token, Token::Word(_)));
    match tokens.first() {
        Some(Token::Number { .. }) if is_dotted => true,
        Some(Token::OpenVariation | Token::CloseVariation) => true,
        Some(_) => match (words.next(), words.next(), words.next()) {
            // `A1 league final`
            (Some(_), Some(second), Some(third)) if second.is_prose() && third.is_prose() => false,
            (first, ..) => first.is_none_or(Token::looks_like_move),
        },
        None => false,
    }
}
