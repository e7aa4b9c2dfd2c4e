//! The forms in which analyses are written.

mod csv;
mod html;
mod pgn;
mod report;
mod text;

use std::io::{self, Write};

use super::batch::Subject;
use crate::review::{Analysis, for_white, in_men};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// JSON Lines: an object for each position
    Json,
    /// A row for each position
    Csv,
    /// The games with scores, better moves and marks
    Pgn,
    /// A page to print, with a diagram at each mistake
    Html,
}

/// Writes the analyses of a batch as they come.
pub trait Output: Send {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()>;

    /// Writes what had to wait for the end.
    fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

impl Format {
    /// `multi_pv` is the number of lines that each position is searched for.
    pub fn output(self, multi_pv: usize) -> Box<dyn Output> {
        match self {
            Self::Text => Box::new(text::Text::default()),
            Self::Json => Box::new(Json { has_lines: multi_pv > 1 }),
            Self::Csv => Box::new(csv::Csv::new(multi_pv)),
            Self::Pgn => Box::new(pgn::Pgn::default()),
            Self::Html => Box::new(html::Html::default()),
        }
    }

    /// A report on each player in place of the analyses. PGN cannot hold one.
    pub fn report(self) -> Option<Box<dyn Output>> {
        Some(Box::new(report::Reports::new(self)?))
    }
}

struct Json {
    has_lines: bool,
}

impl Output for Json {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let fields = subject.fields(analysis);
        serde_json::to_writer(&mut *out, &if self.has_lines { fields.with_lines(analysis) } else { fields })?;
        writeln!(out)
    }
}
