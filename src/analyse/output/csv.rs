//! Analyses as CSV.

use std::io::{self, Write};

use super::{Analysis, Output, Subject};
use crate::api::{Fields, JsonScore};

pub(super) struct Csv {
    multi_pv: usize,
    has_header: bool,
}

impl Csv {
    pub fn new(multi_pv: usize) -> Self {
        Self { multi_pv, has_header: false }
    }

    /// Each column's heading and cell.
    fn columns(&self, fields: Fields) -> Vec<(String, String)> {
        let ((cp, mate), (played_cp, played_mate)) = (split(fields.score), split(fields.played_score));
        let columns = [
            ("line", cell(fields.line)),
            ("game", cell(fields.game)),
            ("ply", cell(fields.ply)),
            ("fen", fields.fen),
            ("bestmove", cell(fields.bestmove)),
            ("cp", cp),
            ("mate", mate),
            ("depth", fields.depth.to_string()),
            ("nodes", fields.nodes.to_string()),
            ("pv", fields.pv.join(" ")),
            ("played", cell(fields.played)),
            ("played_cp", played_cp),
            ("played_mate", played_mate),
            ("value", cell(fields.value)),
            ("played_value", cell(fields.played_value)),
            ("judgement", cell(fields.judgement.map(|judgement| judgement.name().to_lowercase()))),
            ("result", cell(fields.result)),
            ("correct", cell(fields.correct)),
        ];
        let mut columns = Vec::from(columns.map(|(heading, cell)| (heading.to_owned(), cell)));
        let lines = fields.multipv.unwrap_or_default();
        for rank in 2..=self.multi_pv {
            let line = lines.get(rank - 1);
            let (cp, mate) = split(line.map(|line| line.score));
            let cells = [("cp", cp), ("mate", mate), ("pv", cell(line.map(|line| line.pv.join(" "))))];
            columns.extend(cells.map(|(heading, cell)| (format!("{heading}{rank}"), cell)));
        }
        // Programs may count on the places of the columns above.
        let motifs =
            fields.motifs.map(|motifs| serde_json::to_string(&motifs).expect("motifs are plain data"));
        let last = [
            ("spoiled", fields.spoiled),
            ("played_spoiled", fields.played_spoiled),
            ("refutation", fields.refutation.map(|moves| moves.join(" "))),
            ("motifs", motifs),
            ("explanation", fields.explanation),
            ("expected", fields.expected.map(str::to_owned)),
            ("played_expected", fields.played_expected.map(str::to_owned)),
            ("white", fields.white.as_deref().map(as_text)),
            ("black", fields.black.as_deref().map(as_text)),
        ];
        columns.extend(last.map(|(heading, value)| (heading.to_owned(), cell(value))));
        columns
    }
}

impl Output for Csv {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_header, true);
        write_row(out, is_first, self.columns(subject.fields(analysis).with_lines(analysis)))
    }
}

/// Writes a row, and before the first its headings.
pub(super) fn write_row(
    out: &mut dyn Write,
    is_first: bool,
    columns: Vec<(String, String)>,
) -> io::Result<()> {
    let (headings, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    // Through memory, since the library's error would hide that a pipe has been closed.
    let mut writer = csv::Writer::from_writer(Vec::new());
    if is_first {
        writer.write_record(headings)?;
    }
    writer.write_record(cells)?;
    writer.flush()?;
    out.write_all(writer.get_ref())
}

/// A user's text, with an apostrophe before it if a spreadsheet would take it for a formula.
pub(super) fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The cells for a score in hundredths of a man and for a mate.
fn split(score: Option<JsonScore>) -> (String, String) {
    match score {
        Some(JsonScore::Cp(cp)) => (cp.to_string(), String::new()),
        Some(JsonScore::Mate(moves)) => (String::new(), moves.to_string()),
        None => Default::default(),
    }
}
