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
use crate::rules::RuleOption;
use crate::solver::{Failure, Job, Progress, Solver};
use crate::system::tables::Folder;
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
    fn solver(&self) -> Solver {
        let mut solver = Solver::new(self.rules.rules(), &self.dir);
        (solver.draw_rules, solver.max_men, solver.hands) = (self.draw_rules, self.max_men, self.hands);
        (solver.threads, solver.memory) = (self.threads, self.memory);
        solver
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
    let (solver, started) = (args.solver(), Instant::now());
    args.note_ignored_rules();
    let job = Job::new(&solver, args.dry_run).map_err(with_advice)?;
    announce(&solver, &job);
    job.check_room().map_err(with_advice)?;
    if args.dry_run {
        return Ok(());
    }
    run_job(&job, started)?;
    let (rules, dir, seconds) = (solver.rules, args.dir.display(), started.elapsed().as_secs_f64());
    writeln!(io::stdout(), "solved {} into {dir} in {seconds:.1} s", rules.variant())?;
    let storage = Folder::new(&args.dir).storage();
    for set in job.plans.iter().map(|plan| plan.rules).filter(|_| args.max_men.is_none()) {
        let value = Prover::new(&TableSet::open(&storage, set), |_| false).value(&rules.start());
        let value = value.with_context(|| format!("cannot read back the tables in {dir}"))?;
        let under = if set.draw_rules { " under the draw rules" } else { "" };
        writeln!(io::stdout(), "the empty board is a {value} for White{under}")?;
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
