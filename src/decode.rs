//! The one place where bytes become text.

use std::io::{self, BufRead, Cursor, Read};

use encoding::all::{UTF_8, WINDOWS_1252};
use encoding::{DecoderTrap, Encoding, EncodingRef, RawDecoder, StringWriter};

/// Of a line that has not come to its end.
const MAX_PIECE_BYTES: u64 = 1 << 22;

/// A stream in UTF-8, in Latin-1, or in UTF-16 with a byte-order mark, as UTF-8 without such marks.
/// It never waits for more than a line.
pub struct Decoded<R> {
    bytes: R,
    /// Known from the first line on.
    encoding: Option<EncodingRef>,
    text: Cursor<String>,
}

impl<R: BufRead> Decoded<R> {
    pub fn new(bytes: R) -> Self {
        Self { bytes, encoding: None, text: Cursor::default() }
    }

    /// The whole lines that have come, so that no letter is cut in two.
    fn next_lines(&mut self) -> io::Result<Vec<u8>> {
        let waiting = self.bytes.fill_buf()?;
        let end = waiting[..waiting.len().min(1 << 16)].iter().rposition(|&byte| byte == b'\n');
        let mut lines = waiting[..end.unwrap_or(0)].to_vec();
        if !waiting.is_empty() {
            self.bytes.consume(lines.len());
            self.bytes.by_ref().take(MAX_PIECE_BYTES).read_until(b'\n', &mut lines)?;
        }
        Ok(lines)
    }

    fn decode_more(&mut self) -> io::Result<String> {
        let mut lines = self.next_lines()?;
        let encoding =
            *self.encoding.get_or_insert_with(|| encoding::decode(&lines, DecoderTrap::Ignore, UTF_8).1);
        if encoding.name().starts_with("utf-16") {
            // A line feed may be the first byte of two.
            self.bytes.by_ref().take(lines.len() as u64 % 2).read_to_end(&mut lines)?;
        }
        encoding.decode(&lines, DecoderTrap::Call(as_latin_1)).map_err(io::Error::other)
    }
}

/// As in browsers, Latin-1 includes the quotes and dashes that Windows adds to it.
fn as_latin_1(_: &mut dyn RawDecoder, bytes: &[u8], text: &mut dyn StringWriter) -> bool {
    WINDOWS_1252.decode_to(bytes, DecoderTrap::Replace, text).is_ok()
}

impl<R: BufRead> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.text.fill_buf()?.is_empty() {
            // Files that were joined have a mark at the start of each part.
            self.text = Cursor::new(self.decode_more()?.replace('\u{feff}', ""));
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.text.read(buffer)
    }
}
