//! The games again, with their analyses as notes.

use std::io::{self, Write};

use super::{Analysis, Output, Subject};
use crate::record::Record;

#[derive(Default)]
pub(super) struct Pgn {
    /// The game being annotated.
    record: Option<Record>,
}

impl Output for Pgn {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let (mut record, index, is_last) = match subject {
            Subject::Alone { record, .. } => (Record::clone(record), 0, true),
            Subject::InGame(ply) => {
                (self.record.take().unwrap_or_else(|| Record::clone(&ply.record)), ply.index, ply.is_last)
            }
        };
        analysis.annotate(&mut record, index);
        if !is_last {
            self.record = Some(record);
            return Ok(());
        }
        write!(out, "{record}")
    }
}
