//! Finding the separator and the columns of a table.

use super::cells::is_like_position;

const SEPARATORS: [u8; 4] = *b",;\t|";

/// Where things stand in a table. Columns count from 0, and lines from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub separator: u8,
    /// Before this line there are only titles and the header.
    pub first_line: u64,
    /// The columns that are known to be meant as such.
    pub width: usize,
    pub position: usize,
    pub result: Option<usize>,
    pub score: Option<usize>,
    pub exact: Option<usize>,
    pub game: Option<usize>,
}

pub fn is_position_heading(cell: &str) -> bool {
    is_one_of(cell, &["position", "fen", "board"])
}

fn is_one_of(cell: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(cell.trim().trim_matches('"')))
}

impl Layout {
    /// The layout that the first header or row in `head` shows; `None` if it is no table.
    pub fn find(head: &str) -> Option<Self> {
        let is_tag = |line: &str| line.starts_with('[') && line.contains('"');
        let lines = head.lines().take_while(|line| !is_tag(line.trim_start())).zip(1..);
        lines.filter(|(text, _)| !text.starts_with('#')).find_map(|(text, line)| {
            SEPARATORS.into_iter().find_map(|separator| {
                let cells = reader(separator).from_reader(text.as_bytes()).into_records().next()?.ok()?;
                let cells: Vec<_> = cells.iter().collect();
                Self::of_header(&cells, separator, line).or_else(|| Self::of_row(&cells, separator, line))
            })
        })
    }

    fn of_header(cells: &[&str], separator: u8, line: u64) -> Option<Self> {
        // The first name is the best: `result` beats a `label` beside it.
        let column = |names: &[&str]| {
            names.iter().find_map(|&name| cells.iter().position(|cell| is_one_of(cell, &[name])))
        };
        let layout = Self {
            separator,
            first_line: line + 1,
            width: cells.len(),
            position: cells.iter().position(|cell| is_position_heading(cell))?,
            result: column(&["result", "outcome", "winner", "label"]),
            score: column(&["score", "eval", "evaluation", "cp"]),
            exact: column(&["exact"]),
            game: column(&["game"]),
        };
        layout.result.or(layout.score).or(layout.exact).map(|_| layout)
    }

    /// Without a header, the result follows the position.
    fn of_row(cells: &[&str], separator: u8, line: u64) -> Option<Self> {
        let position =
            cells.iter().position(|cell| is_like_position(cell.trim())).filter(|_| cells.len() > 1)?;
        let (result, width) = (Some(position + 1), position + 2);
        Some(Self {
            separator,
            first_line: line,
            width,
            position,
            result,
            score: None,
            exact: None,
            game: None,
        })
    }
}

/// A reader that leaves headers and row lengths to us.
pub fn reader(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}
