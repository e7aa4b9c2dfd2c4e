//! `merels tables probe`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::ensure;
use serde::Serialize;

use super::folder::FolderArgs;
use crate::cli::{counted, input, note, threads_or_all};
use crate::record::{Entry, ReadError};
use crate::rules::Game;
use crate::system::ordered;
use crate::tables::{Distance, Probe, TableError, Value, Wdl};

/// Print the exact value of positions and of all their moves, with no search
///
/// Reads one position a line, in any form that `analyse` reads; a line of moves stands for its last
/// position. Every value is for the side to move, and true under the rules in force.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo startpos | merels tables probe --dir tables --format json -")]
pub(super) struct Args {
    /// The file to read, or - for standard input
    file: PathBuf,

    /// The form of the results
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Positions to look up at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    #[command(flatten)]
    folder: FolderArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The position, its value and its moves, with tabs between them
    Text,
    /// JSON Lines: an object for each position
    Json,
}

#[derive(Serialize)]
struct ValueFields {
    value: &'static str,
    plies: Option<u32>,
    /// Only where `plies` do not count to the end of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spoiled: Option<&'static str>,
}

#[derive(Serialize)]
struct MoveFields {
    r#move: String,
    #[serde(flatten)]
    value: ValueFields,
}

#[derive(Serialize)]
struct PositionFields {
    fen: String,
    #[serde(flatten)]
    value: ValueFields,
    moves: Vec<MoveFields>,
}

impl ValueFields {
    fn new(value: Option<Value>) -> Self {
        let distance = value.and_then(|value| value.distance);
        Self {
            value: value.map_or("unknown", |value| value.wdl.name()),
            plies: distance.map(Distance::plies),
            until: matches!(distance, Some(Distance::Progress(_))).then_some("progress"),
            spoiled: value.and_then(|value| value.spoiled).map(Wdl::name),
        }
    }

    /// Such as `win 21`, `loss 8 to progress` or `draw (spoiled win)`.
    fn text(&self) -> String {
        let plies = self.plies.map(|plies| format!(" {plies}"));
        let until = self.until.map(|until| format!(" to {until}"));
        let spoiled = self.spoiled.map(|wdl| format!(" (spoiled {wdl})"));
        [Some(self.value.to_owned()), plies, until, spoiled].into_iter().flatten().collect()
    }
}

impl Format {
    fn line(self, game: &Game, probe: Probe) -> String {
        let rules = game.rules();
        let moves = probe.moves.into_iter();
        let moves = moves
            .map(|(mv, value)| MoveFields { r#move: rules.move_text(mv), value: ValueFields::new(value) });
        let (fen, value) = (rules.fen(game.position()), ValueFields::new(probe.value));
        match self {
            Self::Json => serde_json::to_string(&PositionFields { fen, value, moves: moves.collect() })
                .expect("every key is a string"),
            Self::Text => {
                let moves: Vec<_> = moves.map(|mv| format!("{} {}", mv.r#move, mv.value.text())).collect();
                format!("{fen}\t{}\t{}", value.text(), moves.join(", "))
            }
        }
    }
}

/// What one entry of the input gives.
#[derive(Default)]
struct Answer {
    line: Option<String>,
    warning: Option<String>,
    errors: Vec<String>,
}

/// Tables that cannot be opened would fail every later line too, and so end the run.
fn answer(args: &Args, entry: Result<Entry, ReadError>) -> Result<Answer, TableError> {
    let (_, game) = match entry.map(Entry::into_game) {
        Ok(Ok(game)) => game,
        Ok(Err(warning)) => return Ok(Answer { warning: Some(warning.to_string()), ..Answer::default() }),
        Err(error) => return Ok(Answer { errors: vec![error.to_string()], ..Answer::default() }),
    };
    let tables = args.folder.tables(game.rules())?;
    let probe = tables.probe_unchecked(&game);
    let has_unknown = probe.value.is_none() || probe.moves.iter().any(|(_, value)| value.is_none());
    let warning = has_unknown.then(|| tables.take_advice()).flatten();
    let errors = tables.oracle.take_errors().iter().map(ToString::to_string).collect();
    Ok(Answer { line: Some(args.format.line(&game, probe)), warning, errors })
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.folder.rules();
    let entries = input::reader(&args.file, rules)?.game_per_line();
    let threads = threads_or_all(args.threads.map(usize::from).and_then(NonZeroUsize::new));
    let workers = std::iter::repeat_n(|entry| answer(args, entry), threads);
    let (mut positions, mut errors) = (0, 0);
    ordered::map(entries, workers, |answer| {
        let answer = answer.map_err(io::Error::other)?;
        answer.warning.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        answer.errors.iter().for_each(|error| note(format_args!("error: {error}")));
        errors += answer.errors.len();
        positions += usize::from(answer.line.is_some());
        answer.line.map_or(Ok(()), |line| io::stdout().write_all((line + "\n").as_bytes()))
    })?;
    ensure!(errors == 0, "{} above", counted(errors, "error"));
    ensure!(positions > 0, "the input holds no position");
    Ok(())
}
