//! Text that comes from users or goes into markup.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Bytes as UTF-8 text: a byte-order mark is dropped, and UTF-16 that has one is converted.
pub(crate) fn decode<R: Read>(bytes: R) -> impl BufRead + use<R> {
    BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes))
}

/// A whole file of at most `limit` bytes of text. Bytes that are not UTF-8 become U+FFFD, which
/// is harmless in a comment and an error anywhere else.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if decode(File::open(path)?).take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("larger than the limit of {limit} bytes"),
        ));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The start of a user's text, short and on one line, to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 48;
    let mut chars = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let mut start: String = chars.by_ref().take(LENGTH).collect();
    if chars.next().is_some() {
        start.push_str("...");
    }
    start
}

/// Text that stays text in HTML or SVG, inside an element or a quoted attribute.
pub(crate) fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML has no way to write most control characters.
            c if c.is_control() && c != '\n' => escaped.push(' '),
            c => escaped.push(c),
        }
    }
    escaped
}
