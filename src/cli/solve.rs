//! `merels solve`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use indicatif::{DecimalBytes, HumanDuration};

use super::rules::RuleArgs;
use super::{counted, note, progress};
use crate::engine::Signals;
use crate::solver::{Failure, Job, Progress, Solver};
use crate::tables::Tables;
use crate::tables::table::Stats;

/// Solve a variant into tables, from which the engine plays perfectly
///
/// The tables are true under the rules that the flags give, the limits on plies without progress
/// included. Run it again after an interruption and it goes on from the tables that it had finished.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels solve --variant nine --dir tables
  merels solve --rule-set wmd --dir tables
  printf 'setoption TablesPath tables\\ngo movetime 1000\\n' | merels")]
pub(super) struct Args {
    /// The folder for the tables, which is what the option TablesPath takes
    #[arg(long)]
    dir: PathBuf,

    /// Also make the tables without the draw rules: they tell which wins those rules spoil, and give distances to the end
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
    fn solver(&self) -> Solver {
        let mut solver = Solver::new(self.rules.rules(), &self.dir);
        (solver.draw_rules, solver.max_men, solver.hands) = (self.draw_rules, self.max_men, self.hands);
        (solver.threads, solver.memory) = (self.threads, self.memory);
        solver
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (solver, started) = (args.solver(), Instant::now());
    for option in solver.ignored_options() {
        note(format_args!(
            "{} makes no difference to the tables: it is heeded when a game is looked up",
            option.name()
        ));
    }
    let job = Job::new(&solver, args.dry_run).map_err(with_advice)?;
    announce(&solver, &job);
    job.check_room().map_err(with_advice)?;
    if args.dry_run {
        return Ok(());
    }
    run_job(&job, started)?;
    let (rules, dir, seconds) = (solver.rules, args.dir.display(), started.elapsed().as_secs_f64());
    writeln!(io::stdout(), "solved {} into {dir} in {seconds:.1} s", rules.variant())?;
    if args.max_men.is_none() {
        let value = Tables::open(&args.dir, &rules)?.value(&rules.start())?;
        if value.is_none() && rules.start().has_customs() {
            let reach = "the tables hold every position with all men placed, and prove the last placements";
            return Ok(writeln!(io::stdout(), "{reach}; the empty board is beyond them")?);
        }
        let value = value.with_context(|| format!("cannot read back the tables in {dir}"))?;
        let spoiled = value.spoiled.map(|wdl| format!(", and a {wdl} without the draw rules"));
        writeln!(
            io::stdout(),
            "the empty board is a {} for White{}",
            value.wdl,
            spoiled.unwrap_or_default()
        )?;
    }
    Ok(())
}

/// A refusal, with the flags that would help.
fn with_advice(failure: Failure) -> anyhow::Error {
    let advice = match failure {
        Failure::NoMemory { .. } => "ask for less with --max-men, or say what there is with --memory",
        Failure::NoDisk { .. } => "ask for less with --max-men",
        Failure::NoDrawRules => "--draw-rules needs --no-progress-plies or --endgame-plies above 0",
        Failure::NoHands(_) => "leave out --hands",
        Failure::CapturePerPlacement(_) => "--max-men solves the positions with empty hands",
        _ => return failure.into(),
    };
    anyhow!("{failure}; {advice}")
}

fn announce(solver: &Solver, job @ Job { plans, forecast, .. }: &Job) {
    for error in plans.iter().flat_map(|plan| &plan.damaged) {
        note(format_args!("{error}; it will be made again"));
    }
    note(format_args!(
        "{}: {} to solve, {} already finished. Time: about {} on {}. Memory: {}. Disk: {}.",
        solver.rules.variant(),
        counted(plans.iter().map(|plan| plan.counts().1).sum(), "table"),
        plans.iter().map(|plan| plan.counts().0).sum::<usize>(),
        HumanDuration(forecast.time().max(Duration::from_secs(1))),
        counted(job.threads(), "thread"),
        DecimalBytes(forecast.memory),
        DecimalBytes(forecast.disk),
    ));
}

fn run_job(job: &Job, started: Instant) -> anyhow::Result<()> {
    let bar = progress::bar(job.forecast.slots);
    let tell =
        |news: &str| bar.suspend(|| note(format_args!("{:6.1} s  {news}", started.elapsed().as_secs_f64())));
    job.run(&Signals::new(), |news| match news {
        Progress::Slots(more) => bar.inc(more),
        Progress::Written(Stats { material, wins, draws, losses, .. }) => {
            tell(&format!("{material}: {wins} won, {draws} drawn, {losses} lost"));
        }
        Progress::Placing => tell("the moving phase is solved; now the placing phase"),
        Progress::DrawRules => tell("now under the draw rules"),
    })?;
    bar.finish_and_clear();
    Ok(())
}
