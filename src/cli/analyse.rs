//! `merels analyse`

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::input::RecordInput;
use super::options::EngineArgs;
use super::{counted, note, threads_or_all};
use crate::analyse::{BatchEvent, Format, Output, analyse, engines};
use crate::engine::{EngineConfig, Limits};
use crate::review::exam::ExamScore;

/// Analyse positions or games, and mark the mistakes
///
/// Reads positions one a line, PGN, or move lists as people paste them. A bad record is reported
/// with its line, the others are still analysed, and the exit status is 1. Lines of the form
/// `position; draw; a1 a4` are an exam, on which the engine is scored.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  echo '1. d2 d6 2. f2 a7 3. b2xd6' | merels analyse - --depth 10
  merels analyse games.pgn --movetime 200 --format pgn > annotated.pgn
  merels analyse club.pgn --report")]
pub(super) struct Args {
    /// Search each position to this depth in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Search this many nodes in each position [default, with no other limit: 500000, and for a move as many as it takes to judge it]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,

    /// The form of the results
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Sum the games up in a report on each player
    #[arg(long, conflicts_with = "multipv")]
    report: bool,

    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The best lines to give for each position [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    multipv: Option<u16>,

    #[command(flatten)]
    input: RecordInput,

    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    fn engine_config(&self) -> anyhow::Result<EngineConfig> {
        let mut config = self.engine.config();
        if let Some(lines) = self.multipv {
            ensure!(config.get("MultiPV").is_none(), "give either --multipv or --option MultiPV");
            config.0.push(("MultiPV".into(), lines.to_string()));
        }
        Ok(config)
    }

    fn limits(&self) -> Limits {
        let Self { depth, nodes, movetime, .. } = *self;
        Limits { depth, nodes, movetime: movetime.map(Duration::from_millis), ..Limits::default() }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (reader, config) = (args.input.reader()?, args.engine_config()?);
    let output = match args.report {
        true => args.format.report().context("a report is text, json, csv or html, and not pgn")?,
        false => args.format.output(config.number("MultiPV")),
    };
    let threads = threads_or_all(args.threads.map(usize::from).and_then(NonZeroUsize::new));
    let (mut engines, notices) = engines(&config, threads)?;

    let mut printer = Printer::new(output);
    printer.tell(notices);
    analyse(reader, &mut engines, &args.limits(), |event| printer.print(event))?;
    printer.finish(args.format)
}

struct Printer {
    out: BufWriter<Stdout>,
    output: Box<dyn Output>,
    /// Counts the positions done.
    progress: ProgressBar,
    exam: ExamScore,
    faults: usize,
    engine_failed: bool,
    /// Every engine has the same notices to give.
    told: HashSet<String>,
}

impl Printer {
    fn new(output: Box<dyn Output>) -> Self {
        // Results that appear on the terminal are their own progress.
        let progress = match io::stdout().is_terminal() {
            true => ProgressBar::hidden(),
            false => ProgressBar::no_length().with_style(
                ProgressStyle::with_template("{human_pos} positions in {elapsed}").expect("it is valid"),
            ),
        };
        let out = BufWriter::new(io::stdout());
        Self {
            out,
            output,
            progress,
            exam: ExamScore::default(),
            faults: 0,
            engine_failed: false,
            told: HashSet::new(),
        }
    }

    fn print(&mut self, event: BatchEvent) -> io::Result<()> {
        match event {
            BatchEvent::Position(subject, analysis) => {
                if let Some(is_correct) = subject.is_solved_by(&analysis) {
                    self.exam.add(analysis.position.is_placing(), is_correct);
                }
                self.output.write(&mut self.out, &subject, &analysis)?;
                self.out.flush()?;
                self.progress.inc(1);
                self.engine_failed |= !analysis.errors.is_empty();
                self.tell(analysis.notices);
                self.tell(analysis.errors.iter().map(|error| format!("error: {error}")).collect());
            }
            BatchEvent::Warning(warning) => {
                self.progress.suspend(|| note(format_args!("warning: {warning}")))
            }
            BatchEvent::Error(error) => {
                self.faults += 1;
                self.progress.suspend(|| note(format_args!("error: {error}")));
            }
        }
        Ok(())
    }

    fn tell(&mut self, notices: Vec<String>) {
        for notice in notices.into_iter().filter(|notice| self.told.insert(notice.clone())) {
            self.progress.suspend(|| note(notice));
        }
    }

    fn finish(mut self, format: Format) -> anyhow::Result<()> {
        self.progress.finish_and_clear();
        self.output.finish(&mut self.out)?;
        match format {
            _ if self.exam.is_empty() => {}
            Format::Text => writeln!(self.out, "{}", self.exam)?,
            // A line of prose would break these for the programs that read them.
            Format::Json | Format::Csv | Format::Pgn | Format::Html => note(self.exam),
        }
        self.out.flush()?;
        ensure!(!self.engine_failed, "some positions were analysed without their tables or network");
        ensure!(self.faults == 0, "{} could not be read", counted(self.faults, "record"));
        ensure!(self.progress.position() > 0, "the input holds no position and no game");
        Ok(())
    }
}
