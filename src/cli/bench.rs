//! `merels bench`

use std::io::{self, Write};
use std::time::Duration;

use super::options::EngineArgs;
use super::rules::RuleArgs;
use crate::engine::{Limits, Signals, Stats};
use crate::rules::{Game, Rules};

/// A variant and a position on each line: every phase of some games that the engine has played.
const POSITIONS: &str = include_str!("../../benches/positions.txt");

/// Search a fixed set of positions, and print the nodes and the speed
///
/// On one thread the number of nodes is the same on every machine, so it shows whether a change
/// has altered the search. All variants take part unless --variant names one.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  merels bench --variant nine --depth 16 --threads 2")]
pub(super) struct Args {
    /// The depth of each search, in plies
    #[arg(long, default_value_t = 13, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,

    /// The threads of each search
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    threads: u32,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut config = args.engine.config();
    // The book would leave the search fewer moves.
    config.0.splice(0..0, [("Threads".into(), args.threads.to_string()), ("OwnBook".into(), "false".into())]);
    let (mut engine, notices) = config.build()?;
    notices.iter().for_each(super::note);
    let (mut out, mut nodes, mut time) = (io::stdout().lock(), 0, Duration::ZERO);
    for (variant, fen) in POSITIONS.lines().filter_map(|line| line.split_once(' ')) {
        let variant = variant.parse()?;
        if args.rules.variant.is_some_and(|wanted| wanted != variant) {
            continue;
        }
        let rules = args.rules.over(Rules::new(variant));
        let game = Game::from_position(rules, rules.parse_position(fen)?);
        engine.new_game();
        let result = engine.search(&game, &Limits::depth(args.depth), &Signals::new(), |_| {});
        let best = result.best.map_or("none".into(), |mv| rules.move_text(mv));
        writeln!(out, "{variant:<8}  {fen:<44}  {best:<9} {:>10}", result.stats.nodes)?;
        nodes += result.stats.nodes;
        time += result.stats.time;
    }
    writeln!(out, "{nodes} nodes {} nps", Stats { nodes, time, ..Stats::default() }.nps())?;
    Ok(())
}
