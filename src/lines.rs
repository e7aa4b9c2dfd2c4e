//! Lines from a pipe, whatever their bytes and however long.

use std::io::{self, BufRead, Read};

use crate::decode::Decoded;

/// The longest line, without its end: room for a game of over 100,000 plies.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// One line without its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// The line was longer than [`MAX_LINE_BYTES`], and `text` is only its beginning.
    pub cut_short: bool,
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), cut_short: false }
    }
}

/// The lines of a stream, in bounded memory.
pub struct Lines<R> {
    input: Decoded<R>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input: Decoded::new(input) }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let room = (MAX_LINE_BYTES + "\r\n".len()) as u64;
        if self.input.by_ref().take(room).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let is_whole = bytes.pop_if(|last| *last == b'\n').is_some();
        bytes.pop_if(|last| *last == b'\r');
        let cut_short = bytes.len() > MAX_LINE_BYTES;
        if cut_short && !is_whole {
            self.input.skip_until(b'\n')?;
        }
        // The limit may have cut the last letter in two.
        let text =
            String::from_utf8(bytes).unwrap_or_else(|cut| String::from_utf8_lossy(cut.as_bytes()).into());
        Ok(Some(Line { text, cut_short }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
