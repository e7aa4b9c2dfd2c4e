//! `merels solve`.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::{DecimalBytes, HumanDuration};

use super::rules::RuleArgs;
use super::{counted, note, progress, threads_or_all};
use crate::native::memory::spare_bytes;
use crate::rules::Rules;
use crate::tables::{Cost, Plan, Progress, Prover, Stats, Tables};

/// Solve a variant into tables, from which the engine plays perfectly
///
/// Run it again after an interruption and it goes on from the tables that it had finished.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  merels solve --variant nine --dir tables\n  \
    printf 'setoption TablesPath tables\\ngo movetime 1000\\n' | merels")]
pub(super) struct Args {
    /// The folder for the tables, which is what the option TablesPath takes
    #[arg(long)]
    dir: PathBuf,

    /// Solve only the endgames with at most so many men of both sides, and no placing phase
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(6..))]
    max_men: Option<u32>,

    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Only say what time, memory and disk it would need
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (rules, threads, started) = (args.rules.rules(), threads_or_all(args.threads), Instant::now());
    let plan = Plan::new(rules, &args.dir, args.max_men)?;
    let cost = plan.cost(threads.min(threads_or_all(None)));
    announce(&rules, &plan, cost, threads);
    check_room(args, cost)?;
    if args.dry_run {
        return Ok(());
    }
    fs::create_dir_all(&args.dir)
        .with_context(|| format!("cannot make the folder {}", args.dir.display()))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| solve(&plan, cost, started))?;
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "solved {} into {} in {seconds:.1} s", rules.variant(), args.dir.display())?;
    if args.max_men.is_none() {
        let value = Prover::new(&Tables::open(&args.dir, &rules), |_| false).value(&rules.start());
        let value =
            value.with_context(|| format!("cannot read back the tables in {}", args.dir.display()))?;
        writeln!(io::stdout(), "the empty board is a {value} for White")?;
    }
    Ok(())
}

fn announce(rules: &Rules, plan: &Plan, cost: Cost, threads: usize) {
    for error in &plan.damaged {
        note(format_args!("{error}; it will be made again"));
    }
    let (finished, unwritten) = plan.counts();
    note(format_args!(
        "{}: {} to solve, {finished} already finished. Time: about {} on {}. Memory: {}. Disk: {}.",
        rules.variant(),
        counted(unwritten, "table"),
        HumanDuration(cost.time.max(Duration::from_secs(1))),
        counted(threads, "thread"),
        DecimalBytes(cost.memory),
        DecimalBytes(cost.disk),
    ));
}

fn check_room(args: &Args, cost: Cost) -> anyhow::Result<()> {
    let disk = std::path::absolute(&args.dir)?.ancestors().find_map(|dir| fs4::available_space(dir).ok());
    for (what, needed, spare) in [("memory", cost.memory, spare_bytes()), ("disk", cost.disk, disk)] {
        let spare = spare.unwrap_or(u64::MAX);
        ensure!(
            needed <= spare,
            "this needs {} of {what}, and only {} is free: ask for less with --max-men",
            DecimalBytes(needed),
            DecimalBytes(spare)
        );
    }
    Ok(())
}

fn solve(plan: &Plan, cost: Cost, started: Instant) -> anyhow::Result<()> {
    let bar = progress::bar(cost.slots);
    let tell =
        |news: &str| bar.suspend(|| note(format_args!("{:6.1} s  {news}", started.elapsed().as_secs_f64())));
    plan.run(|news| match news {
        Progress::Slots(done) => bar.set_position(done),
        Progress::Written(Stats { material, wins, draws, losses, .. }) => {
            tell(&format!("{material}: {wins} won, {draws} drawn, {losses} lost"));
        }
        Progress::Placing => tell("the moving phase is solved; now the placing phase"),
    })?;
    bar.finish_and_clear();
    Ok(())
}
