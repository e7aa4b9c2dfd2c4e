//! `merels datagen`

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;

use super::rules::RuleArgs;
use super::weights::StartArgs;
use super::{note, progress, threads_or_all};
use crate::native::text;
use crate::native::tune::datagen::{Generator, Settings};
use crate::record::{Entry, Reader};
use crate::rules::Rules;

/// Write labelled positions from self-play, for `merels tune`
///
/// Run the same command again to continue a file, with a larger --positions to add to it.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  merels datagen --variant six --positions 200000 --out six.csv")]
pub(super) struct Args {
    /// The data file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The positions that the file should have
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    positions: u64,

    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,

    /// Decides the random moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Begin each game with up to this many random plies
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(..=1_000))]
    random_plies: u32,

    /// The chance that a later move is random
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    noise: u32,

    /// Keep the positions of this file, and their mirror images, out of the data; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Tables from `merels solve`, which add the exact value to each position that they prove
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,

    /// The games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.rules();
    let excluded = excluded_classes(&args.exclude, rules)?;
    let Args { seed, nodes, random_plies, noise, positions: target, .. } = args;
    let (tunables, tables) = (args.start.read()?.values, args.tables.clone());
    let settings = Settings { rules, seed, nodes, random_plies, noise, tunables, excluded, tables };
    let name = || args.out.display().to_string();
    let mut generator =
        Generator::open(&args.out, settings, threads_or_all(args.threads)).with_context(name)?;
    if generator.positions() > 0 {
        note(format_args!("{} has {} positions already", name(), generator.positions()));
    }

    let bar = progress::bar(target).with_position(generator.positions());
    while generator.positions() < target && !generator.is_exhausted() {
        generator.advance(target).with_context(name)?;
        bar.set_position(generator.positions());
    }
    bar.finish_and_clear();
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

pub(super) fn excluded_classes(paths: &[PathBuf], rules: Rules) -> anyhow::Result<BTreeSet<u64>> {
    let mut excluded = BTreeSet::new();
    for path in paths {
        excluded.extend(classes_in(path, rules).with_context(|| path.display().to_string())?);
    }
    Ok(excluded)
}

/// The symmetry classes of a file's positions, and of those in its games.
fn classes_in(path: &Path, rules: Rules) -> anyhow::Result<Vec<u64>> {
    let mut classes = Vec::new();
    for entry in Reader::new(text::decode(File::open(path)?), rules) {
        let game = match entry? {
            Entry::Game { record, .. } => record.game,
            Entry::Position { game, .. } => game,
            Entry::Title { .. } => continue,
        };
        classes.extend(game.positions().iter().map(|position| game.rules().board().class(position)));
    }
    ensure!(!classes.is_empty(), "it has no position to exclude");
    Ok(classes)
}
