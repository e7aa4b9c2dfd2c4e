//! `merels train`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::value_parser;

use super::datagen::excluded_classes;
use super::rules::RuleArgs;
use super::{note, progress, threads_or_all};
use crate::eval::network::inputs;
use crate::native::tune::train::{Corpus, Trainer};
use crate::tables::Tables;

/// Train the evaluation network on exact values, and write what NetworkFile reads
///
/// The defaults are those of the built-in network.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  merels solve --dir tables\n  merels train --tables tables --out nine.network"
)]
pub(super) struct Args {
    /// The whole set of tables of nine or noflying, from `merels solve`
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,

    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The games to take positions from; each gives about 300, and takes 6 kB of memory
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = value_parser!(u64).range(1..=2_000_000))]
    games: u64,

    /// The passes over the positions
    #[arg(long, value_name = "N", default_value = "12")]
    epochs: NonZeroUsize,

    /// Decides the games and the first weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Keep the positions of this file, and their mirror images, out of the data; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Threads to work on, which change nothing in the result [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.rules.rules();
    ensure!(
        inputs::fit(&rules),
        "the network is for nine and noflying; tune {} with `merels tune`",
        rules.variant()
    );
    // Opened first, so that a wrong path does not cost the training.
    let name = || args.out.display().to_string();
    let mut file = AtomicWriteFile::open(&args.out).with_context(name)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads_or_all(args.threads)).build()?;
    let trainer = pool.install(|| gather(args).map(|corpus| train(args, corpus)))?;
    file.write_all(&trainer.network().into_bytes()).and_then(|()| file.commit()).with_context(name)?;
    Ok(writeln!(io::stdout(), "wrote {}: {}", name(), summary(&trainer))?)
}

fn gather(args: &Args) -> anyhow::Result<Corpus> {
    let rules = args.rules.rules();
    let (excluded, tables) = (excluded_classes(&args.exclude, rules)?, Tables::open(&args.tables, &rules));
    let bar = progress::bar(args.games);
    let corpus = tables
        .knows(&rules.start())
        .then(|| Corpus::gather(&tables, args.games, args.seed, &excluded, || bar.inc(1)));
    bar.finish_and_clear();
    tables.take_errors().iter().for_each(note);
    let (dir, variant) = (args.tables.display(), rules.variant());
    let corpus = corpus
        .flatten()
        .ok_or_else(|| anyhow!("{dir} lacks some tables of {variant}: make them with `merels solve`"))?;
    ensure!(corpus.len() > 1, "the games gave no positions to learn from");
    note(format_args!("{} positions", corpus.len()));
    Ok(corpus)
}

fn train(args: &Args, corpus: Corpus) -> Trainer {
    let bar = progress::bar((corpus.len() * args.epochs.get()) as u64);
    let mut trainer = Trainer::new(args.rules.rules(), corpus, args.epochs.get(), args.seed);
    for epoch in 1..=args.epochs.get() {
        trainer.train_epoch(|samples| bar.inc(samples));
        bar.suspend(|| note(format_args!("epoch {epoch}: {}", summary(&trainer))));
    }
    bar.finish_and_clear();
    trainer
}

fn summary(trainer: &Trainer) -> String {
    let [placing, moving] = trainer.errors().map(|share| 100.0 * share);
    format!("wrong on {placing:.2}% of held-out placing positions and {moving:.2}% of moving ones")
}
