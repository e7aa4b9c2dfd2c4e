//! Text files, however they were saved.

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
