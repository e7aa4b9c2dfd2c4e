//! `merels spsa`

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use clap::value_parser;

use super::flags::{OutputArgs, SeedArgs, StartArgs, ThreadArgs, number_in};
use super::output;
use super::selection::{Selection, selection};
use crate::arena::limit::Limit;
use crate::cli::rules::RuleArgs;
use crate::cli::{note, progress};
use crate::params::{Param, Params};
use crate::system::output::{Lock, is_stream};
use crate::tune::match_file::Test;
use crate::tune::spsa::{Plan, Spsa, State, StateError, TunedParam};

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
    fn plan(&self) -> anyhow::Result<Plan> {
        let (rules, base) = (self.rules.rules(), self.start.read()?);
        let params = self.tuned_params(&base.over_defaults(rules.variant()));
        let pairs = u64::from(self.games.div_ceil(2));
        let rate = self.rate.unwrap_or(Plan::default_rate(pairs));
        Ok(Plan {
            rules,
            limit: self.limit,
            seed: self.seed.value,
            pairs,
            batch: self.batch,
            rate,
            params,
            base,
        })
    }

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
    let state_path = args.output.beside("state.json");
    args.output.check(&args.start.weights, state_path.as_ref())?;
    let plan = args.plan()?;
    let (mut state, _lock) = match &state_path {
        Some(path) => {
            resume(path, &plan, args.start.weights.as_deref()).with_context(|| path.display().to_string())?
        }
        None => (State::new(&plan), None),
    };
    let save = |state: &State, is_final: bool| {
        let files = [
            (state_path.clone(), state.to_json()),
            (
                Some(args.output.weights_out.clone()),
                output::weights_text(plan.rules.variant(), state.tunables(&plan)),
            ),
            (args.output.plot(), state.chart(&plan).to_string()),
        ];
        // A stream cannot take back what it was given, so it gets only the result.
        files.into_iter().try_for_each(|(path, text)| match path {
            Some(path) if is_final || !is_stream(&path) => output::save(&path, text),
            _ => Ok(()),
        })
    };
    play(&plan, &mut state, args.threads.count(), |state| save(state, false))?;
    save(&state, true)?;

    let (Plan { rules, limit, .. }, tunables) = (&plan, state.tunables(&plan));
    let [old, new] = [&plan.base, &tunables].map(|values| values.over_defaults(rules.variant()));
    let sets_weights = tunables.iter().any(|(param, _)| param.is_weight());
    args.output.save_match(&Test { rules: *rules, limit: *limit, old: &plan.base, sets_weights }, &new)?;
    let rows = plan.params.iter().map(|tuned| (tuned.param, tuned.step.to_string()));
    Ok(output::print_changes(&old, &new, "step", rows)?)
}

/// The state at `path`, and the lock that keeps other runs from it.
fn resume(path: &Path, plan: &Plan, weights: Option<&Path>) -> anyhow::Result<(State, Option<Lock>)> {
    ensure!(!is_stream(path), "the state must be an ordinary file");
    let lock = Lock::beside(path)?.context("another run is writing it; choose another --out")?;
    let state = State::open(path, plan).map_err(|error| match error {
        StateError::OtherStart => {
            let now = weights.map_or("this one's".into(), |file| format!("those now in {}", file.display()));
            anyhow!("{error} than {now}; start from the same values, or choose another --out")
        }
        error => error.into(),
    })?;
    if state.pairs() > 0 {
        note(format_args!("continuing after {} games", 2 * state.pairs()));
    }
    if state.has_other_program() {
        note("the program has changed: another version of it played some or all of those games");
    }
    Ok((state, Some(lock)))
}

/// Plays the games that are left, and calls `save` now and then.
fn play(
    plan: &Plan,
    state: &mut State,
    threads: usize,
    save: impl Fn(&State) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let spsa = Spsa::new(plan, threads)?;
    let bar = progress::bar(plan.pairs).with_position(state.pairs());
    let mut last_saved: Option<Instant> = None;
    while state.pairs() < plan.pairs {
        spsa.advance(state)?;
        bar.set_position(state.pairs());
        if last_saved.is_none_or(|time| time.elapsed() >= SAVE_INTERVAL) {
            save(state)?;
            last_saved = Some(Instant::now());
        }
    }
    bar.finish_and_clear();
    Ok(())
}
