//! `merels datagen`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::value_parser;

use super::flags::{ExcludeArgs, SeedArgs, StartArgs, ThreadArgs};
use super::output::table_files;
use crate::cli::rules::RuleArgs;
use crate::cli::{note, progress};
use crate::system::clash;
use crate::tune::datagen::{Generator, Settings};

/// Write labelled positions from self-play, for `merels tune`
///
/// Run the same command again to continue a file, with a larger --positions to add to it.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  merels datagen --variant six --positions 200000 --out six.csv")]
pub(in crate::cli) struct Args {
    /// The data file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The positions that the file should have
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    positions: u64,

    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    #[command(flatten)]
    seed: SeedArgs,

    /// Begin each game with up to this many random plies
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(..=1_000))]
    random_plies: u32,

    /// The chance that a later move is random
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    noise: u32,

    #[command(flatten)]
    exclude: ExcludeArgs,

    /// Tables from `merels solve`, which add the exact value to each position that they prove
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,

    /// Keep only the positions that the tables prove, with the exact value as their only label
    #[arg(long, requires = "tables")]
    exact_only: bool,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(in crate::cli) fn run(args: Args) -> anyhow::Result<()> {
    let table_files = args.tables.as_ref().map(table_files).unwrap_or_default();
    clash::check(table_files.iter().chain(&args.start.weights).chain(&args.exclude.files), [&args.out])?;
    let rules = args.rules.rules();
    let excluded = args.exclude.classes(rules)?;
    let Args {
        seed: SeedArgs { value: seed },
        nodes,
        random_plies,
        noise,
        exact_only,
        positions: target,
        ..
    } = args;
    let (tunables, tables) = (args.start.read()?, args.tables.clone());
    let settings =
        Settings { rules, seed, nodes, random_plies, noise, tunables, excluded, tables, exact_only };
    let name = || args.out.display().to_string();
    let mut generator = Generator::open(&args.out, settings, args.threads.count()).with_context(name)?;
    if generator.positions() > 0 {
        note(format_args!("{} has {} positions already", name(), generator.positions()));
    }

    let bar = progress::bar(target).with_position(generator.positions());
    while generator.positions() < target && !generator.is_exhausted() {
        generator.advance(target).with_context(name)?;
        bar.set_position(generator.positions());
    }
    bar.finish_and_clear();
    if generator.positions() == 0 {
        bail!("{}", generator.why_empty());
    }
    if generator.positions() < target {
        note("the games bring no new positions any more; more --random-plies or --noise may find some");
    }
    writeln!(
        io::stdout(),
        "{} positions from {} games in {}",
        generator.positions(),
        generator.games(),
        name()
    )?;
    Ok(())
}
