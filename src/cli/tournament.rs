//! `merels match`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

use super::note;
use super::rules::RuleArgs;
use crate::arena::matches::config::Config;
use crate::arena::matches::file;
use crate::arena::matches::schedule::Shard;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::report;
use crate::arena::runner::{self, MatchEvent, Rematch, Run};

/// How often a line of progress is written where there is no terminal.
const LINE_EVERY: Duration = Duration::from_secs(10);

/// Play a match or tournament between engines
///
/// The folder gets games.pgn, result.json and report.html. If the match is stopped, the same
/// command goes on from there. Rule flags override the file.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels match tournaments/smoke.toml --out smoke
  merels match tournaments/smoke.toml --out smoke --game 7 --log game7.log
  merels match long.toml --out part1 --shard 1/2
  merels match long.toml --out whole --merge part1 part2

A match file:
  games = 200
  limit = \"10+0.1\"    # or \"movetime 100\", \"nodes 20000\", \"depth 8\"
  [[engine]]
  name = \"new\"        # no command: this binary
  [[engine]]
  name = \"old\"
  command = \"./merels-old\"")]
pub(super) struct Args {
    /// The match file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,

    /// The folder for the games and reports
    #[arg(long, value_name = "DIR", required_unless_present = "game")]
    out: Option<PathBuf>,

    /// Play only game N, print it, and compare it with the one in --out, which is not changed
    #[arg(long, value_name = "N", conflicts_with_all = ["shard", "merge", "concurrency"])]
    game: Option<usize>,

    /// Play only part K of N
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Play nothing, but gather the games of these shards' folders
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["shard", "concurrency", "log"])]
    merge: Vec<PathBuf>,

    /// Games to play at a time, whatever the file says
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Config::MAX_CONCURRENCY as u64))]
    concurrency: Option<usize>,

    /// Append all that is said to and by the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut config = file::read(&args.file)?;
    config.rules = args.rules.over(config.rules);
    match (args.game, args.out.as_deref()) {
        (Some(number), dir) => play_again(args, &config, number, dir),
        (None, Some(dir)) if args.merge.is_empty() => play(args, &config, dir),
        (None, Some(dir)) => merge(args, &config, dir),
        (None, None) => unreachable!("--out is required without --game"),
    }
}

fn play_again(args: &Args, config: &Config, number: usize, dir: Option<&Path>) -> anyhow::Result<()> {
    let rematch = Rematch { config, number, dir, log: args.log.as_deref(), halt: super::halt_on_signal()? };
    let mut display = LiveTable::new(config);
    let pgn = rematch.play(|event| display.show(&event))?.context("interrupted")?;
    Ok(write!(io::stdout(), "{pgn}")?)
}

fn play(args: &Args, config: &Config, dir: &Path) -> anyhow::Result<()> {
    let halt = super::halt_on_signal()?;
    let run = Run {
        config,
        dir,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        concurrency: args.concurrency.unwrap_or(config.concurrency),
        log: args.log.as_deref(),
        halt,
    };
    let mut display = LiveTable::new(config);
    let finish = run.play(|event| display.show(&event));
    display.bar.finish_and_clear();
    let finish = finish?;
    let printed = print_table(config, &finish.scoreboard);
    ensure!(
        !finish.interrupted,
        "interrupted after {} games; the same command goes on from there",
        finish.scoreboard.games
    );
    Ok(printed?)
}

fn merge(args: &Args, config: &Config, dir: &Path) -> anyhow::Result<()> {
    let scoreboard = runner::merge(config, dir, &args.merge)?;
    let printed = print_table(config, &scoreboard);
    ensure!(
        scoreboard.is_complete(),
        "{} games are missing: merge the other shards, or leave out --merge to play them here",
        scoreboard.schedule().games() - scoreboard.games
    );
    Ok(printed?)
}

fn print_table(config: &Config, scoreboard: &Scoreboard) -> io::Result<()> {
    writeln!(io::stdout(), "{}", report::text(config, scoreboard))?;
    report::books(config).map_or(Ok(()), |books| writeln!(io::stdout(), "{books}"))
}

/// The standings under a bar on a terminal, and now and then a line anywhere else.
struct LiveTable<'a> {
    config: &'a Config,
    bar: ProgressBar,
    last_line: Instant,
}

impl<'a> LiveTable<'a> {
    fn new(config: &'a Config) -> Self {
        // An SPRT seldom plays all its games, so their share would mislead.
        let template = match config.sprt {
            Some(_) => "{msg}\n{pos} games in this run, {elapsed} gone",
            None => "{msg}\n{bar:30} {pos}/{len} games, {elapsed} gone, {eta} to go",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        Self { config, bar: ProgressBar::no_length().with_style(style), last_line: Instant::now() }
    }

    fn show(&mut self, event: &MatchEvent<'_>) {
        match *event {
            MatchEvent::Notice(text) if self.bar.length().is_none() => note(text),
            MatchEvent::Notice(text) => self.bar.suspend(|| note(text)),
            MatchEvent::Progress { scoreboard, played, to_play } if !self.bar.is_hidden() => {
                self.bar.set_message(report::text(self.config, scoreboard));
                self.bar.set_length(to_play as u64);
                self.bar.set_position(played as u64);
            }
            MatchEvent::Progress { scoreboard, .. } if self.last_line.elapsed() >= LINE_EVERY => {
                self.last_line = Instant::now();
                note(report::one_line(self.config, scoreboard));
            }
            MatchEvent::Progress { .. } => {}
        }
    }
}
