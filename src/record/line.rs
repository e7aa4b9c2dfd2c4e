//! Tells what kind of line of a record a line is, by its shape alone.

use super::result::{GameResult, StatedResult};
use super::token::{Context, Token, is_numeric, is_prose, is_separator, looks_like_move, tokenize};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum LineKind<'a> {
    Blank,
    /// A whole line behind `#`, `%` or `;`, or a table's empty row or header.
    Remark(&'a str),
    /// One or more `[Name "value"]`, and what follows them.
    Tags(Vec<(String, String)>, &'a str),
    /// Opens like a tag but is none.
    BrokenTag,
    Position(PositionLine<'a>),
    Moves,
    /// Numbers alone: more of a game in PlayOK's notation, or else prose.
    Numbers,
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

impl<'a> LineKind<'a> {
    pub(super) fn classify(line: &'a str) -> Self {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.is_empty() {
            LineKind::Blank
        } else if is_remark(line) {
            LineKind::Remark(line.trim_start_matches('"'))
        } else if line.starts_with('[') {
            tags(line)
        } else if opens_with_move_number(line) {
            LineKind::Moves
        } else if let Some(position) = position_line(line) {
            LineKind::Position(position)
        } else {
            moves_or_prose(line)
        }
    }
}

/// Such as `7. ` or `7... `. This spares many lines of PGN the closer looks.
fn opens_with_move_number(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    (1..=6).contains(&(line.len() - rest.len())) && (rest.starts_with(". ") || rest.starts_with("... "))
}

fn is_remark(line: &str) -> bool {
    let mut cells = line.split(|c| is_separator(c) || c == ';').filter(|cell| !cell.is_empty());
    let is_data_header = ["position", "result"]
        .iter()
        .all(|name| cells.next().is_some_and(|cell| cell.eq_ignore_ascii_case(name)));
    // These get copied with a game: a button on PlayOK's page, and Markdown's fence.
    let is_wrapping =
        line == "TXT" || line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
    let is_comment = line.trim_start_matches('"').starts_with(['#', '%', ';']);
    is_comment || is_wrapping || is_data_header || line.chars().all(is_separator)
}

fn tags(line: &str) -> LineKind<'_> {
    let mut tags = Vec::new();
    let mut rest = line;
    while let Some((tag, after)) = tag(rest) {
        tags.push(tag);
        rest = after.trim_start();
    }
    if rest.starts_with('[') { LineKind::BrokenTag } else { LineKind::Tags(tags, rest) }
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
    let (text, remark) = line.split_once(';').or_else(|| split_row(line)).unwrap_or((line, ""));
    let text = text.split_once(" #").map_or(text, |(text, _)| text);
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == ',');
    let text = without_keyword(without_keyword(text, "position"), "fen");
    let keyword = text.as_bytes().windows("moves".len()).position(|word| word.eq_ignore_ascii_case(b"moves"));
    let (position, moves) = match keyword {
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

/// True of damaged positions too, so that they get an error and do not pass for titles.
fn looks_like_position(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let first = first.to_ascii_lowercase();
    let of_a_board = first.chars().filter(|&c| "wb.o@*/…".contains(c)).count();
    let is_board = first.contains('/') && of_a_board * 3 > first.chars().count() * 2;
    let is_gbgp = ["w:w", "w:b", "b:w", "b:b"].iter().any(|opening| first.starts_with(opening));
    is_board || is_gbgp || first.starts_with("mfen/")
}

/// A line of moves with a slip in it must get an error, and not pass for a title.
fn moves_or_prose(line: &str) -> LineKind<'_> {
    let tokens: Vec<_> = tokenize(line, Context::default()).into_iter().map(|lexeme| lexeme.token).collect();
    let main_line = tokens.iter().take_while(|token| !matches!(token, Token::End(_) | Token::OpenVariation));
    let words: Vec<_> = main_line.filter_map(Token::word).collect();
    let moves = words.iter().filter(|word| looks_like_move(word)).count();
    let has_two_in_a_row = words.windows(2).any(|pair| pair.iter().all(|word| looks_like_move(word)));
    let is_numeric = words.iter().all(|word| is_numeric(word));
    let joints = words.iter().filter(|word| word.trim_matches(['x', 'X', '-']).is_empty()).count();
    match tokens.first() {
        // `7. oops` is a damaged move, while `12 Men's Morris` is a title.
        Some(first) if first.is_dotted_number() => LineKind::Moves,
        Some(Token::Number(number)) if number.value == 1 && tokens.len() == 1 => LineKind::Moves,
        Some(Token::Number(_) | Token::Word(_)) if is_numeric => LineKind::Numbers,
        Some(Token::CloseVariation) => LineKind::Moves,
        // `A1 league final` is a title too.
        Some(_) if has_two_in_a_row || 2 * moves + joints >= words.len() => LineKind::Moves,
        _ => LineKind::Prose,
    }
}

/// Whether a line is one short word that may be a move with a slip in it, such as `f` or `6f`.
pub(super) fn is_damaged_move(line: &str) -> bool {
    let word = line.trim();
    word.len() <= 4 && !word.contains(is_separator) && !is_prose(word)
}

/// Whether all the words of a line are a phrase such as `White resigns`.
pub(super) fn is_closing_phrase(line: &str) -> bool {
    let lexemes = tokenize(line, Context::default());
    let words: Vec<_> = lexemes.iter().filter_map(|lexeme| lexeme.token.word()).collect();
    StatedResult::from_phrase(&words.join(" ")).is_some()
}
