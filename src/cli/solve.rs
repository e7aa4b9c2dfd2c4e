//! `merels solve`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::{DecimalBytes, HumanDuration};

use super::rules::RuleArgs;
use super::{counted, note, progress, threads_or_all};
use crate::native::memory::spare_bytes;
use crate::native::solver::{Extent, Forecast, Plan, Progress};
use crate::native::tables::Folder;
use crate::rules::{RuleOption, Rules};
use crate::tables::stamp::TableRules;
use crate::tables::table::Stats;
use crate::tables::{Prover, TableSet};

/// Solve a variant into tables, from which the engine plays perfectly
///
/// Run it again after an interruption and it goes on from the tables that it had finished.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels solve --variant nine --dir tables
  merels solve --rule-set wmd --draw-rules --dir tables
  printf 'setoption TablesPath tables\\ngo movetime 1000\\n' | merels")]
pub(super) struct Args {
    /// The folder for the tables, which is what the option TablesPath takes
    #[arg(long)]
    dir: PathBuf,

    /// Also make tables that are true under --no-progress-plies and --endgame-plies
    #[arg(long)]
    draw_rules: bool,

    /// Solve only the endgames with at most so many men of both sides, and no placing phase
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(6..))]
    max_men: Option<u32>,

    /// In lasker, let some of those men be in hand
    #[arg(long, requires = "max_men")]
    hands: bool,

    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The megabytes of memory that it may take [default: what the system says is free]
    #[arg(long, value_name = "MB")]
    memory: Option<u64>,

    /// Only say what time, memory and disk it would need
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    fn extent(&self, rules: &Rules) -> anyhow::Result<Extent> {
        ensure!(
            !self.hands || rules.moves_while_placing(),
            "--hands is for lasker: {} has no tables with men in hand",
            rules.variant()
        );
        Ok(match self.max_men {
            None => Extent::Whole,
            Some(most) if self.hands => Extent::EndgamesWithHands(most),
            Some(most) => Extent::Endgames(most),
        })
    }

    /// The plain tables come in any case: they tell which draws the draw rules have made.
    fn sets(&self, rules: Rules) -> anyhow::Result<Vec<TableRules>> {
        let mut sets = vec![TableRules::plain(rules)];
        if self.draw_rules {
            let set = TableRules::with_draw_rules(rules);
            sets.push(set.context("--draw-rules needs --no-progress-plies or --endgame-plies above 0")?);
        }
        Ok(sets)
    }

    fn note_ignored_rules(&self) {
        for option in self.rules.idle_limits().filter(|_| !self.draw_rules) {
            note(format_args!("{} is ignored: add --draw-rules for tables that heed it", option.name()));
        }
        if self.rules.has(RuleOption::Repetitions) {
            note("Repetitions is ignored, even with --draw-rules: a table knows nothing of a game's past");
        }
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let threads = threads_or_all(args.threads);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| solve(args, threads))
}

fn solve(args: &Args, threads: usize) -> anyhow::Result<()> {
    let (rules, folder, started) = (args.rules.rules(), Folder::new(&args.dir), Instant::now());
    let (extent, sets, dir) = (args.extent(&rules)?, args.sets(rules)?, args.dir.display());
    args.note_ignored_rules();
    let _lock = if args.dry_run {
        None
    } else {
        let lock = folder.lock(rules.variant()).with_context(|| format!("cannot make the folder {dir}"))?;
        let lock =
            lock.with_context(|| format!("another solve of {} is at work in {dir}", rules.variant()))?;
        folder.remove_temporary_files(rules.variant()).with_context(|| format!("cannot tidy {dir}"))?;
        Some(lock)
    };
    let plans = sets.iter().map(|&set| Plan::new(set, &folder, extent)).collect::<Result<Vec<_>, _>>()?;
    let forecast = Forecast::new(&plans, threads.min(threads_or_all(None)));
    announce(&rules, &plans, forecast, threads);
    check_room(args, forecast)?;
    if args.dry_run {
        return Ok(());
    }
    run_plans(&plans, forecast, started)?;
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "solved {} into {dir} in {seconds:.1} s", rules.variant())?;
    for set in sets.into_iter().filter(|_| args.max_men.is_none()) {
        let value = Prover::new(&TableSet::open(&folder.storage(), set), |_| false).value(&rules.start());
        let value = value.with_context(|| format!("cannot read back the tables in {dir}"))?;
        let under = if set.draw_rules { " under the draw rules" } else { "" };
        writeln!(io::stdout(), "the empty board is a {value} for White{under}")?;
    }
    Ok(())
}

fn announce(rules: &Rules, plans: &[Plan], forecast: Forecast, threads: usize) {
    for error in plans.iter().flat_map(|plan| &plan.damaged) {
        note(format_args!("{error}; it will be made again"));
    }
    note(format_args!(
        "{}: {} to solve, {} already finished. Time: about {} on {}. Memory: {}. Disk: {}.",
        rules.variant(),
        counted(plans.iter().map(|plan| plan.counts().1).sum(), "table"),
        plans.iter().map(|plan| plan.counts().0).sum::<usize>(),
        HumanDuration(forecast.time().max(Duration::from_secs(1))),
        counted(threads, "thread"),
        DecimalBytes(forecast.memory),
        DecimalBytes(forecast.disk),
    ));
}

fn check_room(args: &Args, forecast: Forecast) -> anyhow::Result<()> {
    let memory = args.memory.map(|megabytes| megabytes.saturating_mul(1_000_000)).or_else(spare_bytes);
    let disk = std::path::absolute(&args.dir)?.ancestors().find_map(|dir| fs4::available_space(dir).ok());
    for (what, needed, spare, or) in [
        ("memory", forecast.memory, memory, ", or say what there is with --memory"),
        ("disk", forecast.disk, disk, ""),
    ] {
        let spare = spare.unwrap_or(u64::MAX);
        ensure!(
            needed <= spare,
            "this needs {} of {what}, and only {} is free: ask for less with --max-men{or}",
            DecimalBytes(needed),
            DecimalBytes(spare)
        );
    }
    Ok(())
}

fn run_plans(plans: &[Plan], forecast: Forecast, started: Instant) -> anyhow::Result<()> {
    let bar = progress::bar(forecast.slots);
    let tell =
        |news: &str| bar.suspend(|| note(format_args!("{:6.1} s  {news}", started.elapsed().as_secs_f64())));
    for plan in plans {
        if plan.rules.draw_rules {
            tell("now under the draw rules");
        }
        plan.run(&|news| match news {
            Progress::Slots(more) => bar.inc(more),
            Progress::Written(Stats { material, wins, draws, losses, .. }) => {
                tell(&format!("{material}: {wins} won, {draws} drawn, {losses} lost"));
            }
            Progress::Placing => tell("the moving phase is solved; now the placing phase"),
        })?;
    }
    bar.finish_and_clear();
    Ok(())
}
