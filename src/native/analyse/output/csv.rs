//! Analyses as CSV. No cell holds text from the input, so none can be a spreadsheet's formula.

use std::io::{self, Write};

use serde::Serialize;

use super::{Analysis, Output, Subject};
use crate::review::{JsonScore, Judgement};

#[derive(Serialize)]
struct Cells {
    line: Option<usize>,
    game: Option<usize>,
    ply: Option<usize>,
    fen: String,
    bestmove: Option<String>,
    cp: Option<i32>,
    mate: Option<i32>,
    depth: u32,
    nodes: u64,
    pv: String,
    played: Option<String>,
    played_cp: Option<i32>,
    played_mate: Option<i32>,
    value: Option<String>,
    played_value: Option<String>,
    judgement: Option<Judgement>,
    result: Option<String>,
    correct: Option<bool>,
}

#[derive(Default)]
pub(super) struct Csv {
    has_header: bool,
}

impl Output for Csv {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let row = subject.fields(analysis);
        let ((cp, mate), (played_cp, played_mate)) = (split(row.score), split(row.played_score));
        let cells = Cells {
            line: row.line,
            game: row.game,
            ply: row.ply,
            fen: row.fen,
            bestmove: row.bestmove,
            cp,
            mate,
            depth: row.depth,
            nodes: row.nodes,
            pv: row.pv.join(" "),
            played: row.played,
            played_cp,
            played_mate,
            value: row.value,
            played_value: row.played_value,
            judgement: row.judgement,
            result: row.result,
            correct: row.correct,
        };
        // Through memory, since the library's error would hide that a pipe has been closed.
        let mut text = Vec::new();
        csv::WriterBuilder::new().has_headers(!self.has_header).from_writer(&mut text).serialize(cells)?;
        self.has_header = true;
        out.write_all(&text)
    }
}

fn split(score: Option<JsonScore>) -> (Option<i32>, Option<i32>) {
    match score {
        Some(JsonScore::Cp(cp)) => (Some(cp), None),
        Some(JsonScore::Mate(moves)) => (None, Some(moves)),
        None => (None, None),
    }
}
