//! Tells what kind of line of a record a line is, by its shape alone.

use super::result::GameResult;
use super::tags::{is_in_name, is_interpreted, roster_place};
use super::token::is_separator;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum LineKind<'a> {
    /// Empty, or a table's empty row, or a rule drawn across the page.
    Blank,
    /// What a table or a web page puts around a record, and which says nothing about it.
    Wrapping,
    /// A whole line behind `#`, `%` or `;`, with that sign.
    Comment(&'a str),
    /// One or more `[Name "value"]`, and what follows them.
    Tags(Vec<(String, String)>, &'a str),
    /// Opens like a tag but is none.
    BrokenTag,
    Position(PositionLine<'a>),
    /// Moves, prose or both.
    Words,
}

/// `[position] (startpos | [fen] P) [moves M... | ; remark]`
#[derive(Debug, PartialEq, Eq)]
pub(super) struct PositionLine<'a> {
    /// Empty for the start position.
    pub position: &'a str,
    pub moves: &'a str,
    pub remark: &'a str,
}

impl<'a> LineKind<'a> {
    pub(super) fn classify(line: &'a str) -> Self {
        let line = line.trim();
        let unquoted = line.trim_start_matches('"');
        if opens_with_move_number(line) {
            Self::Words
        } else if line.starts_with('[') {
            tags(line)
        } else if is_blank(line) {
            Self::Blank
        } else if unquoted.starts_with(['#', '%', ';']) {
            Self::Comment(unquoted)
        } else if is_wrapping(line) {
            Self::Wrapping
        } else {
            position_line(line).map_or(Self::Words, Self::Position)
        }
    }
}

/// Such as `7. ` or `7... `. This spares many lines of PGN the closer looks.
fn opens_with_move_number(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < line.len() && (rest.starts_with(". ") || rest.starts_with("... "))
}

fn is_blank(line: &str) -> bool {
    let mut signs = line.chars().filter(|&c| !is_separator(c) && c != ';');
    signs.clone().all(|c| "-=_~*:–—".contains(c)) && (signs.next().is_none() || signs.nth(1).is_some())
}

fn is_wrapping(line: &str) -> bool {
    let mut cells = line.split(|c| is_separator(c) || c == ';').filter(|cell| !cell.is_empty());
    let is_data_header = ["position", "result"]
        .iter()
        .all(|name| cells.next().is_some_and(|cell| cell.eq_ignore_ascii_case(name)));
    let is_fence = line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
    // `TXT` is a button on PlayOK's page, and `sep=;` is Excel's.
    is_data_header || is_fence || line == "TXT" || line.starts_with("sep=") && line.len() <= "sep=;".len()
}

fn tags(line: &str) -> LineKind<'_> {
    let mut tags = Vec::new();
    let mut rest = line;
    while let Some((tag, after)) = tag(rest) {
        tags.push(tag);
        rest = after.trim_start();
    }
    match rest.strip_prefix('[').map(str::trim_start) {
        Some(inner) if is_meant_as_tag(inner) => LineKind::BrokenTag,
        _ if tags.is_empty() => LineKind::Words,
        _ => LineKind::Tags(tags, rest),
    }
}

/// Unlike `[see below]` and `["d6", "f4"]`.
fn is_meant_as_tag(inner: &str) -> bool {
    let name = inner.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    !name.is_empty() && (inner.contains(['"', '“']) || is_interpreted(name) || roster_place(name).is_some())
}

fn tag(text: &str) -> Option<((String, String), &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, quoted) = text.split_once(['"', '“'])?;
    let name = name.trim_end();
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !name.chars().all(is_in_name) {
        return None;
    }
    let closers: &[char] = match text[name.len()..].trim_start().starts_with('"') {
        true => &['"'],
        false => &['"', '”'],
    };
    let (mut value, mut rest) = (String::new(), quoted);
    loop {
        let at = rest.find(|c| c == '\\' || closers.contains(&c))?;
        value += &rest[..at];
        let mut chars = rest[at..].chars();
        match (chars.next()?, chars.as_str()) {
            ('\\', after) if after.starts_with(['"', '\\']) => value.extend(chars.next()),
            // A quote that no `]` follows is one that its writer forgot to escape.
            (c, after) => match after.trim_start().strip_prefix(']').filter(|_| c != '\\') {
                Some(after) => return Some(((name.to_owned(), value), after)),
                None => value.push(c),
            },
        }
        rest = chars.as_str();
    }
}

fn position_line(line: &str) -> Option<PositionLine<'_>> {
    let head = line.split([';', '#']).next().unwrap_or_default();
    let keyword = head.as_bytes().windows("moves".len()).position(|word| word.eq_ignore_ascii_case(b"moves"));
    let (text, moves, remark) = match keyword {
        Some(at) => (&line[..at], line[at + "moves".len()..].trim_start_matches(':'), ""),
        None => {
            let split = line.split_once(';').or_else(|| split_row(line)).or_else(|| line.split_once(" #"));
            split.map_or((line, "", ""), |(text, remark)| (text, "", remark.trim()))
        }
    };
    let text = without_keyword(without_keyword(text.trim_matches(is_separator), "position"), "fen");
    let position = if text.eq_ignore_ascii_case("startpos") {
        ""
    } else {
        Some(text).filter(|text| is_like_position(text))?
    };
    Some(PositionLine { position, moves, remark })
}

/// Commas and tabs occur within positions too, so only one before a label ends the position.
fn split_row(line: &str) -> Option<(&str, &str)> {
    let mut splits = line.match_indices([',', '\t']).map(|(at, _)| (&line[..at], &line[at + 1..]));
    let is_label = |cell: &str| {
        value_word(cell).is_some() || GameResult::from_token(cell.trim_matches([' ', '"'])).is_some()
    };
    splits.find(|(_, rest)| rest.split([',', '\t']).next().is_some_and(is_label))
}

/// The word in lower case, if a field is an exam's value such as `Draw` or `win 21`.
pub(crate) fn value_word(field: &str) -> Option<&'static str> {
    let word = field.split(is_separator).find(|word| !word.is_empty()).unwrap_or_default();
    ["win", "draw", "loss"].into_iter().find(|value| value.eq_ignore_ascii_case(word))
}

fn without_keyword<'a>(text: &'a str, keyword: &str) -> &'a str {
    match text.split_once(char::is_whitespace) {
        Some((first, rest)) if first.trim_end_matches(':').eq_ignore_ascii_case(keyword) => rest.trim_start(),
        _ => text,
    }
}

/// Whether a text is meant as a position, in any of the formats, however wrong it may be.
pub(crate) fn is_like_position(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let count = |letters: &str| word.chars().filter(|&c| letters.contains(c)).count();
    let is_board = word.contains('/') && word.len() >= 5 && count("wb.o@*/…") * 3 > word.chars().count() * 2;
    let is_gbgp = matches!(word.as_bytes(), [b'w' | b'b', b':', b'w' | b'b', ..]) && count(":") > 1;
    is_board && !word.starts_with(['{', '(']) || is_gbgp || word.starts_with("mfen/")
}
