//! The command line: arguments, output, progress and exit status. Not part of the library's API.

mod analyse;
mod bench;
mod check;
mod convert;
mod diagram;
mod engine;
mod exam;
mod explore;
mod input;
mod options;
mod progress;
mod puzzles;
mod rules;
mod serve;
mod shell;
mod solve;
mod tables;
mod tournament;
mod tuning;

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};
use signal_hook::consts::{SIGINT, SIGTERM};
use tuning::{datagen, spsa, train, tune};

pub use crate::system::own_program::Hosted;

/// Each engine of a match takes four, and many systems allow only 256 or 1,024 unless asked for more.
const OPEN_FILES: u64 = 1 << 14;

/// An engine for nine men's morris and its variants.
///
/// With no subcommand it speaks UCI, UGI or GBGP on standard input and output; type `help` there.
#[derive(Parser)]
#[command(
    name = "merels",
    version,
    after_help = "Example:\n  printf 'position startpos moves d6 f4\\ngo depth 12\\n' | merels"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Analyse(analyse::Args),
    Puzzles(puzzles::Args),
    Explore(explore::Args),
    Convert(convert::Args),
    Diagram(diagram::Args),
    Serve(serve::Args),
    Check(check::Args),
    Match(tournament::Args),
    Exam(exam::Args),
    Datagen(datagen::Args),
    Tune(tune::Args),
    Spsa(spsa::Args),
    Train(train::Args),
    Solve(solve::Args),
    Tables(tables::Args),
    Bench(bench::Args),
    Completions(shell::Completions),
    Man(shell::Man),
}

/// Runs the program on its name and arguments. The status is 0 for success, 1 for failure and 2
/// for wrong usage.
pub fn run(arguments: impl Iterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(rules::attach_switch_values(arguments));
    // Where this is refused, a job that needs more says so itself.
    let _ = rlimit::increase_nofile_limit(OPEN_FILES);
    match execute(cli.command).and_then(|()| Ok(io::stdout().flush()?)) {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            1
        }
    }
}

fn execute(command: Option<Command>) -> anyhow::Result<()> {
    match command {
        None => engine::run(),
        Some(Command::Analyse(args)) => analyse::run(&args),
        Some(Command::Puzzles(args)) => puzzles::run(&args),
        Some(Command::Explore(args)) => explore::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Diagram(args)) => diagram::run(&args),
        Some(Command::Serve(args)) => serve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Match(args)) => tournament::run(&args),
        Some(Command::Exam(args)) => exam::run(&args),
        Some(Command::Datagen(args)) => datagen::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Spsa(args)) => spsa::run(args),
        Some(Command::Train(args)) => train::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Tables(args)) => tables::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Completions(args)) => args.run(Cli::command()),
        Some(Command::Man(args)) => args.run(Cli::command()),
    }
}

/// Whether the reader of our output has gone, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A line on standard error. Unlike `eprintln!` it does not panic if that is closed.
fn note(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A flag that Ctrl-C, or a request to terminate, sets. A hang-up is left alone, so that `nohup` works.
fn halt_on_signal() -> anyhow::Result<Arc<AtomicBool>> {
    let halt = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&halt)).context("cannot catch Ctrl-C")?;
    }
    Ok(halt)
}

/// "1 file", "2 files".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The threads to work on: as many as asked for, or one for each core.
fn threads_or_all(threads: Option<std::num::NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}
