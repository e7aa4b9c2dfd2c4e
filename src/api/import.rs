//! The records of a text or a file.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::json::{from_json, to_json};
use super::record::RecordData;
use super::rules::RulesData;
use crate::engine::Signals;
use crate::record::{Entry, Reader, Warning};

/// Room for 20,000 games with a comment on each move.
const MAX_BYTES: usize = 32 << 20;
/// Of errors, and of warnings. More would not be read.
const MAX_MESSAGES: usize = 20;

/// What the page hands over: typed `text`, or the bytes of a file in `base64`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Source {
    text: Option<String>,
    base64: Option<String>,
    /// For records that name no variant.
    rules: RulesData,
}

type Take<'a> = &'a mut dyn FnMut(Entry, &mut Faults) -> Result<(), Refusal>;

impl Source {
    /// Hands each entry to `take`. A bad record costs no other.
    pub fn read(self, signals: &Signals, take: Take) -> Result<Faults, Refusal> {
        let (rules, bytes, mut faults) = (self.rules.read()?.inherited(), self.bytes()?, Faults::default());
        if bytes.len() > MAX_BYTES {
            return Err(Refusal::TooLarge(MAX_BYTES, "bytes"));
        }
        for entry in Reader::new(bytes.as_slice(), rules).variant_resets_options().without_set_ups() {
            match entry {
                _ if signals.is_stopped() => return Err(Refusal::Stopped),
                Ok(entry) => take(entry, &mut faults)?,
                Err(error) => faults.skip(error),
            }
        }
        Ok(faults)
    }

    fn bytes(self) -> Result<Vec<u8>, Refusal> {
        match (self.text, self.base64) {
            (Some(text), None) => Ok(text.into_bytes()),
            (None, Some(code)) => {
                BASE64_STANDARD.decode(code).map_err(|error| Refusal::Json(format!("base64: {error}")))
            }
            _ => Err(Refusal::Json("give either `text` or `base64`".into())),
        }
    }
}

/// The first things that are wrong or doubtful in a text, each with its line.
#[derive(Debug, Default, Serialize)]
pub(super) struct Faults {
    errors: Vec<String>,
    warnings: Vec<String>,
    /// The records lost to errors.
    pub skipped: usize,
}

impl Faults {
    pub fn skip(&mut self, error: impl Display) {
        self.skipped += 1;
        self.errors.extend((self.errors.len() < MAX_MESSAGES).then(|| error.to_string()));
    }

    pub fn warn(&mut self, warning: Warning) {
        self.warnings.extend((self.warnings.len() < MAX_MESSAGES).then(|| warning.to_string()));
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Imported {
    /// The first that can be read.
    record: RecordData,
    /// The number of the other records, good or bad.
    others: usize,
    /// The errors of those records, and then what is doubtful.
    warnings: Vec<String>,
}

pub(super) fn import(source: Source, signals: &Signals) -> Result<Imported, Refusal> {
    let (mut first, mut others) = (None, 0);
    let Faults { mut errors, warnings, skipped } = source.read(signals, &mut |entry, faults| {
        match entry.into_record() {
            Ok((_, record)) if first.is_none() => first = Some(record),
            Ok(_) => others += 1,
            Err(warning) => faults.warn(warning),
        }
        Ok(())
    })?;
    let Some(record) = first else {
        return Err(errors.into_iter().next().map_or(Refusal::NoRecord, Refusal::Record));
    };
    errors.extend(warnings);
    Ok(Imported { record: RecordData::of(record), others: others + skipped, warnings: errors })
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ReadOptions {
    rules: RulesData,
    game_per_line: bool,
}

#[derive(Default, Serialize)]
struct Reading {
    records: Vec<RecordData>,
    warnings: Vec<String>,
    errors: Vec<String>,
}

/// All the records of a file, with all its warnings and errors. The options and the answer are JSON.
pub fn read_records(bytes: &[u8], options: &str) -> Result<String, Refusal> {
    let ReadOptions { rules, game_per_line } = from_json(options)?;
    let (reader, mut reading) = (Reader::new(bytes, rules.read()?).without_set_ups(), Reading::default());
    for entry in if game_per_line { reader.game_per_line() } else { reader } {
        match entry.map(Entry::into_record) {
            Ok(Ok((_, record))) => reading.records.push(RecordData::of(record)),
            Ok(Err(warning)) => reading.warnings.push(warning.to_string()),
            Err(error) => reading.errors.push(error.to_string()),
        }
    }
    Ok(to_json(&reading))
}
