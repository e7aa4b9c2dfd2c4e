//! `merels exam`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::value_parser;

use super::options::name_and_value;
use super::rules::RuleArgs;
use super::{input, note, progress};
use crate::arena::client::{EngineSpec, Program, Protocol, split_command};
use crate::arena::exam::Exam;
use crate::arena::exam::questions::{self, Question};
use crate::arena::limit::Limit;
use crate::arena::matches::config::Config;

const DEFAULT_MOVETIME: u32 = 100;

/// Count an engine's errors in positions whose right moves are known
///
/// An error is any move that gives up the position's value, or a forfeit. The errors are listed,
/// and then counted by phase.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels exam --variant lasker --movetime 10
  merels exam my-exam.txt --engine 'tgf mill uci' --protocol sanmill")]
pub(super) struct Args {
    /// Lines of `position; value; right moves`, or - for standard input [default: the variant's own exam]
    file: Option<PathBuf>,

    /// The milliseconds for each position [default, with no other limit: 100]
    #[arg(long, value_name = "MS", group = "limit", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// The nodes for each position
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The depth for each position
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// The engine's program and arguments, as in a match file [default: this binary]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,

    /// What the engine speaks
    #[arg(long, value_enum, ignore_case = true, default_value_t = Protocol::Uci)]
    protocol: Protocol,

    /// An option of the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,

    /// Positions to ask at a time; under a limit of time, at most the idle cores
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=Config::MAX_CONCURRENCY as i64))]
    concurrency: u16,

    /// The form of the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    fn questions(&self) -> anyhow::Result<Vec<Question>> {
        let (rules, warn) = (self.rules.rules(), |warning| note(format_args!("warning: {warning}")));
        let Some(file) = &self.file else {
            let lack =
                "no exam ships whose answers hold under these rules: make one with `merels tables exam`";
            return questions::shipped(rules).context(lack);
        };
        questions::read(input::reader(file, rules)?, warn).with_context(|| file.display().to_string())
    }

    fn engine(&self) -> anyhow::Result<EngineSpec> {
        let command = self.engine.as_deref().map_or(Ok(Vec::new()), split_command);
        let command = command.map_err(|error| anyhow!("--engine {error}"))?;
        let movetime =
            Limit::MoveTime(Duration::from_millis(self.movetime.unwrap_or(DEFAULT_MOVETIME).into()));
        Ok(EngineSpec {
            name: String::new(),
            program: Program::new(command, self.protocol, &self.option)?,
            limit: self.nodes.map(Limit::Nodes).or(self.depth.map(Limit::Depth)).unwrap_or(movetime),
        })
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (questions, engine) = (args.questions()?, args.engine()?);
    let halt = super::halt_on_signal()?;
    let exam = Exam { questions: &questions, engine: &engine, concurrency: args.concurrency.into(), halt };
    let bar = progress::bar(questions.len() as u64);
    let marks = exam.give(|warning| bar.suspend(|| note(format_args!("warning: {warning}"))), || bar.inc(1));
    bar.finish_and_clear();
    match args.format {
        Format::Text => write!(io::stdout(), "{}", marks?)?,
        Format::Json => writeln!(io::stdout(), "{}", serde_json::to_string(&marks?)?)?,
    }
    Ok(())
}
