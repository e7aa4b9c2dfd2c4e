//! The samples of a file, be it a table or games.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use super::layout::Layout;
use super::sample::{DataError, Fault, Sample};
use super::table::Table;
use crate::decode::Decoded;
use crate::record::{self, Entry, Record, Warning};
use crate::rules::Rules;

/// How much of a file decides whether it is a table.
const HEAD_BYTES: u64 = 16 << 10;

/// The samples of a file, in its order. Reading goes on after a bad row or game.
pub struct Samples {
    source: Source,
    line: u64,
    unfinished_games: u64,
    warnings: Vec<Warning>,
}

type Text = Box<dyn BufRead>;

enum Source {
    Table(Box<Table<Text>>),
    Games(Box<record::Reader<Text>>, std::vec::IntoIter<Sample>),
}

impl Samples {
    /// Opens a table or a file of games. `rules` hold where the file does not give its own.
    pub fn open(path: &Path, rules: Rules) -> io::Result<Self> {
        Self::new(File::open(path)?, rules)
    }

    pub fn new(bytes: impl Read + 'static, rules: Rules) -> io::Result<Self> {
        let mut text = LineFeeds { inner: Decoded::new(BufReader::new(bytes)), after_return: false };
        let mut head = Vec::new();
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let layout = Layout::find(&String::from_utf8_lossy(&head));
        // The added line end lets the last row be numbered like any other.
        let text: Text = Box::new(BufReader::new(Cursor::new(head).chain(text).chain(&b"\n"[..])));
        let source = match layout {
            Some(layout) => Source::Table(Box::new(Table::new(text, layout, rules))),
            None => Source::Games(Box::new(record::Reader::new(text, rules)), Vec::new().into_iter()),
        };
        Ok(Self { source, line: 0, unfinished_games: 0, warnings: Vec::new() })
    }

    /// The line of the last sample's row, or of the start of its game.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What has been doubtful in a file of games since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// The games that have been passed over, because they have no result.
    pub fn unfinished_games(&self) -> u64 {
        self.unfinished_games
    }

    /// The rows that have been passed over as comments, although they have a position.
    pub fn commented_rows(&self) -> u64 {
        match &self.source {
            Source::Table(table) => table.commented_rows(),
            Source::Games(..) => 0,
        }
    }
}

impl Iterator for Samples {
    type Item = Result<Sample, DataError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (reader, pending) = match &mut self.source {
            Source::Table(table) => {
                let sample = table.read().transpose();
                self.line = table.line();
                return sample;
            }
            Source::Games(reader, pending) => (reader, pending),
        };
        loop {
            if let Some(sample) = pending.next() {
                return Some(Ok(sample));
            }
            match reader.next()? {
                Ok(Entry::Warning(warning)) => self.warnings.push(warning),
                Ok(Entry::Game { record, .. }) if record.result.is_none() => self.unfinished_games += 1,
                Ok(Entry::Game { line, record }) => {
                    self.line = line as u64;
                    *pending = samples_of(&record, self.line).into_iter();
                }
                Ok(Entry::Position { line, .. }) => {
                    return Some(Err(DataError::Row { line: line as u64, fault: Fault::NoLabel }));
                }
                Err(error) => return Some(Err(error.into())),
            }
        }
    }
}

fn samples_of(record: &Record, game: u64) -> Vec<Sample> {
    let (rules, result) = (*record.game.rules(), record.result);
    let sample = |&position| Sample { rules, position, game, result, score: None, exact: None };
    record.game.positions().iter().map(sample).collect()
}

/// Text whose every line ends in one line feed. The `csv` crate counts only those, and counts the
/// one of a CRLF a row late.
struct LineFeeds<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.inner.read(buffer)?, 0);
            for index in 0..length {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(!(self.after_return && byte == b'\n'));
                self.after_return = byte == b'\r';
            }
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
