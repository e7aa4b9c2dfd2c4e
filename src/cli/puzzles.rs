//! `merels puzzles`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::input::reader;
use super::rules::RuleArgs;
use super::{counted, note};
use crate::diagram::PuzzleSheet;
use crate::engine::{Engine, EngineOption, Signals};
use crate::puzzles::{Finder, Puzzle};
use crate::record::{Entry, data_file};

/// Two pages of a sheet.
const DEFAULT_COUNT: usize = 12;

/// Find positions with one right move, and prove them
///
/// In each, one move alone wins, or one alone does not lose. Tables prove it, or a search to the
/// end of the game. A bad record is reported with its line, and the exit status is 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels puzzles --variant six --count 100 > exam.txt
  merels puzzles games.pgn --tables tables/ --format sheet > puzzles.html")]
pub(super) struct Args {
    /// The games to look through, or - for standard input [default: games of its own]
    file: Option<PathBuf>,

    /// The puzzles wanted [default: all that the file has, or 12]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// Decides its own games
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "file")]
    seed: u64,

    /// Tables from `merels solve`, with which it finds far more
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// The form of the puzzles
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Exam)]
    format: Format,

    /// Take each line of moves for a game of its own
    #[arg(long, requires = "file")]
    game_per_line: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Lines for `merels exam`, `merels analyse` and the board
    Exam,
    /// A page of HTML to print, with the answers apart
    Sheet,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (mut engine, signals) = (Engine::new(), Signals::new());
    engine.set(EngineOption::TablesPath(args.tables.clone()))?;
    let count = args.count.map(usize::from).or(args.file.is_none().then_some(DEFAULT_COUNT));
    let mut output = Output { format: args.format, wanted: count.unwrap_or(usize::MAX), puzzles: Vec::new() };
    let mut finder = Finder::new(&mut engine, &signals);
    let faults = match &args.file {
        Some(file) => search_file(args, file, &mut finder, &mut output)?,
        None => output.take(finder.in_own_games(args.rules.rules(), args.seed)).map(|()| 0)?,
    };
    let found = output.finish()?;

    let errors = engine.take_table_errors();
    errors.iter().for_each(|error| note(format_args!("error: {error}")));
    if let Some(count) = count.filter(|&count| (1..count).contains(&found)) {
        note(format_args!("found only {found} of {count} puzzles"));
    }
    ensure!(errors.is_empty(), "some positions were looked at without their tables");
    ensure!(faults == 0, "{} could not be read", counted(faults, "record"));
    if found == 0 {
        bail!(
            "found no puzzle that it can prove{}",
            if args.tables.is_none() { "; --tables would prove more" } else { "" }
        );
    }
    Ok(())
}

/// Returns the number of records that could not be read.
fn search_file(args: &Args, file: &Path, finder: &mut Finder, output: &mut Output) -> anyhow::Result<usize> {
    let (reader, mut games, mut faults) = (reader(file, args.rules.rules())?, 0, 0);
    for entry in if args.game_per_line { reader.game_per_line() } else { reader } {
        match entry.map(Entry::into_game) {
            Ok(Ok((_, game))) => {
                output.take(finder.in_game(&game))?;
                games += 1;
            }
            Ok(Err(warning)) => note(format_args!("warning: {warning}")),
            Err(error) => {
                note(format_args!("error: {error}"));
                faults += 1;
            }
        }
        if output.puzzles.len() == output.wanted {
            break;
        }
    }
    ensure!(games + faults > 0, "the input holds no position and no game");
    Ok(faults)
}

/// Exam lines are written as they come, and a sheet at the end.
struct Output {
    format: Format,
    wanted: usize,
    puzzles: Vec<Puzzle>,
}

impl Output {
    fn take(&mut self, puzzles: impl Iterator<Item = Puzzle>) -> io::Result<()> {
        for puzzle in puzzles.take(self.wanted - self.puzzles.len()) {
            if self.format == Format::Exam {
                if self.puzzles.last().is_none_or(|last| last.rules != puzzle.rules) {
                    writeln!(io::stdout(), "{}", data_file::rules_line(&puzzle.rules))?;
                }
                writeln!(io::stdout(), "{}", puzzle.exam_line())?;
            }
            self.puzzles.push(puzzle);
        }
        Ok(())
    }

    /// Returns the number of puzzles.
    fn finish(self) -> io::Result<usize> {
        if self.format == Format::Sheet && !self.puzzles.is_empty() {
            io::stdout().write_all(PuzzleSheet(&self.puzzles).to_string().as_bytes())?;
        }
        Ok(self.puzzles.len())
    }
}
