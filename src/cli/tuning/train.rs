//! `merels train`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::value_parser;

use super::flags::{ExcludeArgs, SeedArgs, ThreadArgs};
use crate::cli::rules::RuleArgs;
use crate::cli::{note, progress};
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
pub(in crate::cli) struct Args {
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

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    exclude: ExcludeArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(in crate::cli) fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.rules.rules();
    ensure!(
        inputs::fit(&rules),
        "the network is for nine and noflying; tune {} with `merels tune`",
        rules.variant()
    );
    let trainer = write_network(args)?;
    Ok(writeln!(io::stdout(), "wrote {}: {}", args.out.display(), summary(&trainer))?)
}

fn write_network(args: &Args) -> anyhow::Result<Trainer> {
    // Opened first, so that a wrong path does not cost the training.
    let name = || args.out.display().to_string();
    let mut file = AtomicWriteFile::open(&args.out).with_context(name)?;
    let pool = args.threads.pool()?;
    let trainer = pool.install(|| gather(args).map(|corpus| train(args, corpus)))?;
    file.write_all(&trainer.network().into_bytes()).and_then(|()| file.commit()).with_context(name)?;
    Ok(trainer)
}

fn gather(args: &Args) -> anyhow::Result<Corpus> {
    let rules = args.rules.rules();
    let (excluded, tables) = (args.exclude.classes(rules)?, Tables::open(&args.tables, &rules)?);
    let bar = progress::bar(args.games);
    let corpus = tables
        .plain()
        .holds(&rules.start())
        .then(|| Corpus::gather(&tables, args.games, args.seed.value, &excluded, || bar.inc(1)));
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
    let mut trainer = Trainer::new(args.rules.rules(), corpus, args.epochs.get(), args.seed.value);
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

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Cli, Command, execute};
    use crate::engine::{Engine, EngineOption};
    use crate::rules::{Rules, Variant};

    /// The tables of nine are too large for a test. Six men's positions fit the network's inputs
    /// too, so this skips only the check of the variant.
    #[test]
    fn tables_become_a_network_that_the_engine_uses() {
        let dir = tempfile::tempdir().unwrap();
        let path = |name: &str| dir.path().join(name).display().to_string();
        let parse =
            |words: &[&str]| Cli::parse_from([&["merels"], words, &["--variant", "six"]].concat()).command;
        execute(parse(&["solve", "--dir", &path("tables")])).unwrap();
        let train = |name, flags: &str| {
            let (tables, out) = (path("tables"), path(name));
            let words = ["train", "--games", "40", "--tables", &tables, "--out", &out];
            let words: Vec<_> = words.into_iter().chain(flags.split(' ')).collect();
            let Some(Command::Train(args)) = parse(&words) else { unreachable!() };
            (write_network(&args).unwrap().errors(), std::fs::read(out).unwrap())
        };
        let (before, bytes) = train("short", "--epochs 1 --threads 1");
        assert!(train("again", "--epochs 1 --threads 2").1 == bytes);
        let (after, _) = train("long", "--epochs 30");
        assert!(after[0] + after[1] < 0.85 * (before[0] + before[1]), "{before:?}, then {after:?}");

        let (mut engine, rules) = (Engine::new(), Rules::new(Variant::NoFlying));
        engine.set(EngineOption::NetworkFile(Some(path("long").into()))).unwrap();
        assert!(engine.evaluate(&rules, &rules.start()).network.is_some());
    }
}
