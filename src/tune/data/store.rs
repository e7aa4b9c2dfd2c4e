//! Writing a data file so that it can be cut off anywhere and continued.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::reader::Samples;
use super::sample::{DataError, Sample};
use crate::record::data_file::{SIGNATURE, VERSION, rules_line};
use crate::rules::Rules;
use crate::system::output;

/// More than any row or header that we write.
const LONGEST_LINE: u64 = 1 << 10;
const COLUMNS: &str = "position,result,score,exact,game\n";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("another run is writing it")]
    Busy,
    #[error("it exists, and is not a data file as this program writes them; choose another name")]
    Foreign,
    #[error(
        "it was begun with '{found}', and this run has '{wanted}'; use the same settings or another name"
    )]
    OtherSettings { found: String, wanted: String },
}

/// A data file, open for adding rows.
pub struct Store {
    file: File,
}

impl Store {
    /// Begins a file, or continues one that has the same `rules` and `origin`. It drops a torn
    /// last row, and shows `visit` the others. A stream can only be begun.
    pub fn open(
        path: &Path,
        rules: Rules,
        origin: &str,
        mut visit: impl FnMut(Sample),
    ) -> Result<Self, StoreError> {
        let header = header(rules, origin);
        if output::is_stream(path) {
            let mut file = output::append(path)?;
            file.write_all(header.as_bytes())?;
            return Ok(Self { file });
        }
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !output::try_lock(&file) {
            return Err(StoreError::Busy);
        }
        let mut start = Vec::new();
        (&file).take(LONGEST_LINE).read_to_end(&mut start)?;
        if header.as_bytes().starts_with(&start) || is_bare_header(&start) {
            file.set_len(0)?;
            file.rewind()?;
            file.write_all(header.as_bytes())?;
            return Ok(Self { file });
        }
        if !start.starts_with(header.as_bytes()) {
            return Err(mismatch(&String::from_utf8_lossy(&start), &header));
        }
        let length = whole_lines(&mut file)?;
        file.rewind()?;
        for sample in Samples::new(file.try_clone()?.take(length), rules)? {
            visit(sample?);
        }
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file })
    }

    pub fn append(&mut self, samples: &[Sample]) -> Result<(), StoreError> {
        fn cell(value: Option<impl Display>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let mut rows = String::new();
        for &Sample { rules, position, game, result, score, exact } in samples {
            let fen = rules.fen(&position);
            let _ = writeln!(rows, "{fen},{},{},{},{game}", cell(result), cell(score), cell(exact));
        }
        Ok(self.file.write_all(rows.as_bytes())?)
    }
}

fn header(rules: Rules, origin: &str) -> String {
    format!("{SIGNATURE} {VERSION}\n{}\n# origin {origin}\n{COLUMNS}", rules_line(&rules))
}

/// Whether a run has left this with no row, so that other settings may have the file.
fn is_bare_header(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    text.starts_with(SIGNATURE) && text.split_inclusive('\n').skip(3).eq([COLUMNS])
}

fn mismatch(start: &str, header: &str) -> StoreError {
    let difference = start.lines().zip(header.lines()).find(|(found, wanted)| found != wanted);
    match difference.filter(|_| start.starts_with(SIGNATURE)) {
        Some((found, wanted)) => {
            let [found, wanted] = [found, wanted].map(|line| line.trim_start_matches(['#', ' ']).to_owned());
            StoreError::OtherSettings { found, wanted }
        }
        None => StoreError::Foreign,
    }
}

/// The length of the file up to its last line end.
fn whole_lines(file: &mut File) -> Result<u64, StoreError> {
    let offset = file.metadata()?.len().saturating_sub(LONGEST_LINE);
    file.seek(SeekFrom::Start(offset))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    let last = tail.iter().rposition(|&byte| byte == b'\n').ok_or(StoreError::Foreign)?;
    Ok(offset + last as u64 + 1)
}
