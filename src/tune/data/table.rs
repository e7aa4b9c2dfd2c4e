//! Samples from the rows of a table.

use std::borrow::Cow;
use std::io::{self, Read};

use csv::ByteRecord;

use super::cells;
use super::layout::{self, Layout};
use super::sample::{DataError, Fault, Sample};
use crate::record::data_file::rules_after;
use crate::rules::Rules;

pub struct Table<R> {
    reader: csv::Reader<R>,
    layout: Layout,
    rules: Rules,
    row: ByteRecord,
    line: u64,
    commented_rows: u64,
}

impl<R: Read> Table<R> {
    /// Every line of `text` must end in one line feed.
    pub fn new(text: R, layout: Layout, rules: Rules) -> Self {
        let reader = layout::reader(layout.separator).from_reader(text);
        Self { reader, layout, rules, row: ByteRecord::new(), line: 0, commented_rows: 0 }
    }

    /// The line on which the last row began.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn commented_rows(&self) -> u64 {
        self.commented_rows
    }

    pub fn read(&mut self) -> Result<Option<Sample>, DataError> {
        while self.reader.read_byte_record(&mut self.row).map_err(io::Error::from)? {
            // Counted from the row's end, as its own position includes the empty lines before it.
            let breaks = self.row.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let ends_inside_quotes = self.row.as_slice().ends_with(b"\n");
            self.line = self.reader.position().line() - breaks - u64::from(!ends_inside_quotes);
            match self.interpret(breaks > 0) {
                Ok(None) => {}
                sample => return sample.map_err(|fault| DataError::Row { line: self.line, fault }),
            }
        }
        Ok(None)
    }

    fn cell(&self, column: Option<usize>) -> Cow<'_, str> {
        let bytes = column.and_then(|column| self.row.get(column)).unwrap_or_default().trim_ascii();
        // The first way is much the faster.
        std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    fn interpret(&mut self, has_breaks: bool) -> Result<Option<Sample>, Fault> {
        if has_breaks && self.swallows_rows() {
            return Err(Fault::OpenQuote);
        }
        let first = self.cell(Some(0));
        if first.starts_with('#') {
            self.rules = rules_after(&first, self.rules)?;
            let position = self.cell(Some(self.layout.position));
            self.commented_rows += u64::from(cells::is_like_position(position.trim_start_matches('#')));
            return Ok(None);
        }
        let is_empty = self.row.as_slice().trim_ascii().is_empty();
        // Files that were joined repeat their header.
        let is_header = layout::is_position_heading(&self.cell(Some(self.layout.position)));
        if self.line < self.layout.first_line || is_empty || is_header {
            return Ok(None);
        }
        self.sample().map(Some)
    }

    /// A quoted comment may have several lines, but not such as are rows themselves.
    fn swallows_rows(&self) -> bool {
        let text = String::from_utf8_lossy(self.row.as_slice());
        let separator = char::from(self.layout.separator);
        let mut later_cells = text.lines().skip(1).flat_map(|line| line.split(separator));
        later_cells.any(|cell| cells::is_like_position(cell.trim_matches('"')))
    }

    fn sample(&self) -> Result<Sample, Fault> {
        let layout = &self.layout;
        let sample = Sample {
            rules: self.rules,
            position: self.rules.parse_position(self.cell(Some(layout.position)).trim_matches('"'))?,
            game: self.game(),
            result: cells::result(&self.cell(layout.result))?,
            score: cells::score(&self.cell(layout.score))?,
            exact: cells::result(&self.cell(layout.exact))?,
        };
        if layout.separator == b',' && self.row.len() > layout.width && self.cell(layout.result) == "0" {
            let next = self.cell(layout.result.map(|column| column + 1));
            if next.trim_end_matches('0') == "5" {
                return Err(Fault::DecimalComma);
            }
        }
        let has_label = sample.result.is_some() || sample.score.is_some() || sample.exact.is_some();
        has_label.then_some(sample).ok_or(Fault::NoLabel)
    }

    /// A game may have any name. A row that has none is a game of its own.
    fn game(&self) -> u64 {
        match self.cell(self.layout.game) {
            name if name.is_empty() => self.line,
            name => name.parse().unwrap_or_else(|_| crc32fast::hash(name.as_bytes()).into()),
        }
    }
}
