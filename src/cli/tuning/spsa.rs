//! `merels spsa`

use std::time::{Duration, Instant};

use anyhow::Context;
use clap::value_parser;

use super::flags::{OutputArgs, SeedArgs, StartArgs, ThreadArgs, number_in};
use super::output;
use super::selection::{Selection, selection};
use crate::cli::rules::RuleArgs;
use crate::cli::{note, progress};
use crate::native::tournament::Limit;
use crate::native::tune::spsa::{Plan, Spsa, State, TunedParam};
use crate::params::{Param, Params};

/// The most work that is lost if the run is broken off, a batch aside.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// Tune search parameters and weights by playing games
///
/// Run the same command again to continue. The state is kept beside --out, ending in .state.json.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  merels spsa --tune 'moving_mobility=3,*_men' --games 20000 --out spsa.toml"
)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    output: OutputArgs,

    /// What to tune, with commas between; a * stands for any text, and STEP is how far the
    /// players' values are pushed [default: the search parameters]
    #[arg(long, value_name = "NAME[=STEP]", value_delimiter = ',', value_parser = choice)]
    tune: Vec<Choice>,

    /// The games to play, in pairs
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(2..))]
    games: u32,

    /// "nodes N", "depth N", "movetime MS", or seconds and increment as in "1+0.01"
    #[arg(long, default_value = "nodes 5000")]
    limit: Limit,

    /// The steps that a value moves for a game won, at the end [default: 0.4 / sqrt(games / 2)]
    #[arg(long, value_parser = number_in(0.0..=10.0))]
    rate: Option<f64>,

    /// The pairs of games between two updates, and so the most threads that are of use
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u64).range(1..=65_536))]
    batch: u64,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Debug)]
struct Choice {
    selection: Selection,
    step: Option<f64>,
}

fn choice(text: &str) -> Result<Choice, String> {
    let (pattern, step) = text.split_once('=').map_or((text, None), |(pattern, step)| (pattern, Some(step)));
    Ok(Choice { selection: selection(pattern)?, step: step.map(number_in(0.1..=100_000.0)).transpose()? })
}

impl Args {
    /// The last choice that names a tunable gives its step.
    fn tuned_params(&self, start: &Params) -> Vec<TunedParam> {
        let tuned = |&param: &Param| {
            let step = match self.tune.iter().rfind(|choice| choice.selection.0.contains(&param)) {
                Some(choice) => choice.step,
                None if self.tune.is_empty() && !param.is_weight() => None,
                None => return None,
            };
            Some(TunedParam::new(param, start[param], step))
        };
        Param::ALL.iter().filter_map(tuned).collect()
    }
}

pub(in crate::cli) fn run(args: Args) -> anyhow::Result<()> {
    let (out, plot) = (&args.output.weights_out, args.output.plot());
    let state_path = out.with_extension("state.json");
    // To continue, the run needs the file that it started from.
    output::check_outputs(&args.start.weights, [out, &plot, &state_path])?;
    let (rules, base) = (args.rules.rules(), args.start.read()?);
    let old = base.over_defaults(rules.variant());
    let pairs = u64::from(args.games.div_ceil(2));
    let Args { limit, seed: SeedArgs { value: seed }, batch, .. } = args;
    let rate = args.rate.unwrap_or(Plan::default_rate(pairs));
    let plan = Plan { rules, limit, seed, pairs, batch, rate, params: args.tuned_params(&old), base };

    let mut state = State::open(&state_path, &plan).with_context(|| state_path.display().to_string())?;
    if state.pairs() > 0 {
        note(format_args!("continuing after {} games", 2 * state.pairs()));
    }
    let tunables = |state: &State| plan.tunables(state.values().iter().copied());
    let save = |state: &State| {
        output::save(&state_path, &state.to_json())?;
        output::save_weights(out, rules.variant(), tunables(state))?;
        output::save(&plot, &state.chart(&plan).to_string())
    };
    let spsa = Spsa::new(&plan, args.threads.count())?;
    let bar = progress::bar(pairs).with_position(state.pairs());
    let mut last_saved: Option<Instant> = None;
    while state.pairs() < pairs {
        spsa.advance(&mut state)?;
        bar.set_position(state.pairs());
        if last_saved.is_none_or(|time| time.elapsed() >= SAVE_INTERVAL) {
            save(&state)?;
            last_saved = Some(Instant::now());
        }
    }
    bar.finish_and_clear();
    save(&state)?;

    let new = tunables(&state).over_defaults(rules.variant());
    let rows = plan.params.iter().map(|tuned| (tuned.param, tuned.step.to_string()));
    Ok(output::print_changes(&old, &new, "step", rows)?)
}
