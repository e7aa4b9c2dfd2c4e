//! `merels train`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::value_parser;
use indicatif::ProgressFinish;

use super::flags::{ExcludeArgs, SeedArgs, ThreadArgs, number_in};
use super::output;
use crate::cli::rules::RuleArgs;
use crate::cli::{note, progress};
use crate::host::Platform;
use crate::system::platform::System;
use crate::tables::Tables;
use crate::tune::train::{Plan, Trainer};

/// The least and the most memory for blocks of the tables, on which the speed of labelling hangs.
const CACHE_BYTES: RangeInclusive<u64> = 64 << 20..=4 << 30;

/// Train the evaluation network on exact values, and write what NetworkFile reads
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  merels solve --dir tables\n  merels train --tables tables --out nine.network"
)]
pub(in crate::cli) struct Args {
    /// The whole set of tables of the variant, from `merels solve`
    #[arg(long, value_name = "DIR")]
    tables: PathBuf,

    /// The network file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Go on from this network, which may be of another variant
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// The games to take positions from; each gives about 300, and takes 12 kB of memory
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = value_parser!(u64).range(1..=2_000_000))]
    games: u64,

    /// The share of games that the tables keep drawn while men are placed
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    drawn: u32,

    /// The passes over the positions; the first two thirds of them share the games
    #[arg(long, value_name = "N", default_value = "12")]
    epochs: NonZeroUsize,

    /// The greatest size of a step; a smaller one keeps more of what --from has learnt
    #[arg(long, value_name = "X", default_value_t = 0.005, value_parser = number_in(0.0..=0.1))]
    rate: f64,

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
    let table_files = output::table_files(&args.tables);
    output::check_outputs(table_files.iter().chain(&args.from).chain(&args.exclude.files), [&args.out])?;
    let (plan, mut tables) = (args.plan()?, Tables::open(&args.tables, &args.rules.rules())?);
    let tables = tables.oracle.teacher().ok_or_else(|| args.lacks_tables())?;
    let spare = System::default().spare_bytes().unwrap_or(0);
    tables.allow_cache((spare / 4).clamp(*CACHE_BYTES.start(), *CACHE_BYTES.end()));
    let mut trainer = Trainer::new(tables, &plan);
    let trained = args.threads.pool()?.install(|| train(&mut trainer, &plan));
    tables.take_errors().iter().for_each(note);
    trained.ok_or_else(|| args.lacks_tables())?;
    ensure!(trainer.positions() > 1, "the games gave no positions to learn from");
    output::save(&args.out, trainer.network().to_bytes())?;
    Ok(writeln!(io::stdout(), "wrote {}: {}", args.out.display(), summary(&trainer))?)
}

impl Args {
    fn plan(&self) -> anyhow::Result<Plan> {
        Ok(Plan {
            games: self.games,
            drawn_percent: self.drawn,
            epochs: self.epochs.get(),
            rate: self.rate as f32,
            seed: self.seed.value,
            excluded: self.exclude.classes(self.rules.rules())?,
            start: self.from.as_deref().map(|path| System::default().read_network(path)).transpose()?,
        })
    }

    fn lacks_tables(&self) -> anyhow::Error {
        let (dir, variant) = (self.tables.display(), self.rules.rules().variant());
        if self.rules.rules().start().has_customs() {
            return anyhow!(
                "a network learns from tables of the whole game, and {variant} has none: `merels tune` needs none"
            );
        }
        anyhow!("{dir} lacks some tables of {variant}: make them with `merels solve`")
    }
}

/// `None` if a table is missing.
fn train(trainer: &mut Trainer, plan: &Plan) -> Option<()> {
    let bar = progress::bar(plan.work(plan.epochs)).with_finish(ProgressFinish::AndClear);
    for epoch in 1..=plan.epochs {
        trainer.play()?;
        trainer.learn(|work| bar.set_position(work));
        bar.suspend(|| {
            note(format_args!("epoch {epoch}, {} positions: {}", trainer.positions(), summary(trainer)))
        });
    }
    Some(())
}

fn summary(trainer: &Trainer) -> String {
    let [placing, moving] = trainer.errors().map(|share| 100.0 * share);
    format!("wrong on {placing:.2}% of held-out placing positions and {moving:.2}% of moving ones")
}
