//! What one cell of a table says.

use super::sample::Fault;
use crate::record::{self, GameResult};
use crate::rules::Color;
use crate::text::excerpt;

const MISSING: [&str; 5] = ["", "na", "n/a", "#n/a", "nan"];

/// Whether a cell is meant as a position, and is no row that was cut at the wrong separator.
pub fn is_like_position(cell: &str) -> bool {
    // Only MFEN and GBGP have commas of their own.
    let may_have_commas = cell.starts_with(['m', 'M']) || cell.get(1..2) == Some(":");
    record::is_like_position(cell)
        && !cell.contains(['\t', ';', '|'])
        && (may_have_commas || !cell.contains(','))
}

/// The cell without a comment at its end, or `None` if nothing else is in it.
fn content(cell: &str) -> Option<&str> {
    // A spreadsheet takes a bare 1-0 for a date, so people write ="1-0" or '1-0.
    let wrapping = |c: char| c.is_whitespace() || "='\"[]".contains(c);
    let cell = cell.trim_matches(wrapping);
    // A spreadsheet's (140), for -140, and its #DIV/0! only look like comments.
    let is_value = cell.starts_with('(') || (cell.starts_with('#') && !cell.contains(' '));
    let text = if is_value { cell } else { cell.split(['#', '{', '(']).next().unwrap_or_default() };
    let is_missing = |text: &str| MISSING.iter().any(|word| word.eq_ignore_ascii_case(text));
    Some(text.trim_matches(wrapping)).filter(|text| !is_missing(text))
}

/// The whole cell must be the result: none is ever looked for inside other text.
pub fn result(cell: &str) -> Result<Option<GameResult>, Fault> {
    let Some(text) = content(cell) else { return Ok(None) };
    if let Some(verdict) = GameResult::from_token(text) {
        return Ok(Some(verdict));
    }
    let plain = text.to_lowercase().replace([':', '–', '−'], "-").replace(',', ".").replace(' ', "");
    match (plain.as_str(), plain.parse()) {
        ("1-0" | "white", _) | (_, Ok(1.0)) => Ok(Some(GameResult::Win(Color::White))),
        ("0-1" | "black", _) | (_, Ok(0.0)) => Ok(Some(GameResult::Win(Color::Black))),
        ("1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "draw", _) | (_, Ok(0.5)) => {
            Ok(Some(GameResult::Draw))
        }
        _ => Err(Fault::Result(excerpt(text))),
    }
}

pub fn score(cell: &str) -> Result<Option<i32>, Fault> {
    let Some(text) = content(cell) else { return Ok(None) };
    // `1.000` may be a thousand, and `0.35` may count in men.
    let is_ambiguous = text.ends_with(".000") || text.ends_with(",000");
    match text.replace('−', "-").replace(',', ".").parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && !is_ambiguous => Ok(Some(number as i32)),
        _ => Err(Fault::Score(excerpt(text))),
    }
}
