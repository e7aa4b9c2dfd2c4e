//! A file of lines that only grows, and survives being cut off in the middle of a write.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::FolderError;

/// Where a line starts in its journal.
#[derive(Clone, Copy, Debug)]
pub struct Offset(u64);

pub struct Journal {
    path: PathBuf,
    reader: BufReader<File>,
    writer: File,
    length: u64,
}

impl Journal {
    /// Opens or makes a journal, shows `visit` each whole line, and cuts off a torn last one.
    pub fn open(
        path: &Path,
        visit: impl FnMut(&str, Offset) -> Result<(), String>,
    ) -> Result<Self, FolderError> {
        let failed = FolderError::at(path);
        let writer = File::options().create(true).write(true).truncate(false).open(path);
        let mut writer = writer.map_err(&failed)?;
        let length = scan(path, visit)?;
        writer.set_len(length).map_err(&failed)?;
        writer.seek(SeekFrom::End(0)).map_err(&failed)?;
        let reader = BufReader::new(File::open(path).map_err(&failed)?);
        Ok(Self { path: path.to_owned(), reader, writer, length })
    }

    /// Adds a line. After an error the journal must be opened anew before it is added to again.
    pub fn append(&mut self, line: &str) -> Result<Offset, FolderError> {
        let line = format!("{line}\n");
        self.writer.write_all(line.as_bytes()).map_err(FolderError::at(&self.path))?;
        let offset = Offset(self.length);
        self.length += line.len() as u64;
        Ok(offset)
    }

    pub fn line_at(&mut self, offset: Offset) -> io::Result<String> {
        let mut line = String::new();
        // A relative seek keeps the buffer, and games are mostly read in order.
        let position = self.reader.stream_position()?;
        self.reader.seek_relative(offset.0.cast_signed() - position.cast_signed())?;
        self.reader.read_line(&mut line)?;
        Ok(line)
    }
}

/// Shows `visit` each whole line of a journal, changes nothing, and gives those lines' length.
pub fn scan(
    path: &Path,
    mut visit: impl FnMut(&str, Offset) -> Result<(), String>,
) -> Result<u64, FolderError> {
    let mut reader = BufReader::new(File::open(path).map_err(FolderError::at(path))?);
    let (mut bytes, mut length) = (Vec::new(), 0);
    for line in 1.. {
        bytes.clear();
        reader.read_until(b'\n', &mut bytes).map_err(FolderError::at(path))?;
        if !bytes.ends_with(b"\n") {
            break;
        }
        visit(String::from_utf8_lossy(&bytes).trim_end(), Offset(length))
            .map_err(|cause| FolderError::Damaged { path: path.to_owned(), line, cause })?;
        length += bytes.len() as u64;
    }
    Ok(length)
}
