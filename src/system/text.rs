//! Whole text files, however they were saved.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use toml::de::DeTable;

use crate::decode::Decoded;

/// A whole file of at most `limit` bytes of text.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if Decoded::new(BufReader::new(File::open(path)?)).take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("larger than the limit of {limit} bytes"),
        ));
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// The same for a file of TOML, which has no place for the no-break spaces that come with text
/// copied from a web page. If they are in its way, they are read as the spaces that they look like.
pub(crate) fn read_toml(path: &Path, limit: u64) -> io::Result<String> {
    let text = read(path, limit)?;
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii() || c == '\u{200b}';
    Ok(if DeTable::parse(&text).is_ok() { text } else { text.replace(is_odd_space, " ") })
}
