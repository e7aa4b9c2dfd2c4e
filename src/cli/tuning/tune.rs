//! `merels tune`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::flags::{OutputArgs, StartArgs, ThreadArgs, number_in};
use super::output;
use super::selection::{Selection, selection};
use crate::arena::limit::Limit;
use crate::cli::note;
use crate::cli::rules::RuleArgs;
use crate::params::Param;
use crate::plot::Chart;
use crate::rules::{RuleOption, Rules, Variant};
use crate::tune::data::{DataError, Samples};
use crate::tune::fit::{self, Corpus, Fit, Loss, Settings};
use crate::tune::match_file;

/// The bad rows of a file that are shown before reading gives up.
const MAX_FAULTS: usize = 20;
/// What the match that tests the new weights is played under.
const MATCH_LIMIT: Limit = Limit::Nodes(10_000);

/// Fit the weights of the hand-written evaluation to labelled positions or to games
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  merels tune six.csv --freeze '*_men' --out six.toml")]
pub(in crate::cli) struct Args {
    /// Data from `merels datagen`, PGN, or CSV with a position and a result in each row
    #[arg(required = true, value_name = "FILE")]
    data: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,

    /// Weights to leave as they are, with commas between them; a * stands for any text
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = selection)]
    freeze: Vec<Selection>,

    /// The share of the games that is held out to tell when to stop
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = number_in(0.0..=0.9))]
    holdout: f64,

    /// How much a search's score counts where a position has a result too
    #[arg(long, value_name = "SHARE", default_value_t = 0.25, value_parser = number_in(0.0..=1.0))]
    score_share: f64,

    /// The evaluation at which the expected result is 73% [default: what suits the old weights]
    #[arg(long, value_name = "CP", value_parser = number_in(1.0..=10_000.0))]
    scale: Option<f64>,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(in crate::cli) fn run(args: Args) -> anyhow::Result<()> {
    args.output.check(args.data.iter().chain(&args.start.weights), None)?;
    let old = args.start.read()?;
    let (rules, corpus) = load(&args)?;

    let is_frozen = |param: &_| args.freeze.iter().any(|selection| selection.0.contains(param));
    let settings = Settings {
        start: old.over_defaults(rules.variant()),
        free: Param::weights().filter(|param| !is_frozen(param)).collect(),
        scale: args.scale,
        score_share: args.score_share,
    };
    let pool = args.threads.pool()?;
    let fit = pool.install(|| fit::fit(&corpus, &settings, report_step));
    note(format_args!("keeping step {}, at a scale of {}", fit.best_step, fit.scale));

    let mut values = old.clone();
    Param::weights().for_each(|param| _ = values.set(param, fit.params[param]));
    output::save(&args.output.weights_out, output::weights_text(rules.variant(), values))?;
    args.output.plot().map_or(Ok(()), |plot| output::save(&plot, chart(&fit).to_string()))?;
    let test = match_file::Test { rules, limit: MATCH_LIMIT, old: &old, sets_weights: true };
    args.output.save_match(&test, &fit.params)?;
    let remark = |param| {
        if is_frozen(&param) { "frozen".to_owned() } else { fit.occurrences[param as usize].to_string() }
    };
    let rows = Param::weights().map(|param| (param, remark(param)));
    Ok(output::print_changes(&settings.start, &fit.params, "positions", rows)?)
}

/// Reads all files. The rules are those of the first sample.
fn load(args: &Args) -> anyhow::Result<(Rules, Corpus)> {
    let (mut rules, mut corpus) = (None, Corpus::new(args.holdout));
    for path in &args.data {
        load_file(path, &args.rules, &mut rules, &mut corpus).with_context(|| path.display().to_string())?;
    }
    let (training, held_out, unquiet) = (corpus.training.len(), corpus.held_out.len(), corpus.unquiet);
    note(format_args!(
        "{training} positions to fit and {held_out} held out; {unquiet} left out as finished or not quiet"
    ));
    match rules {
        Some(rules) if training > 0 => Ok((rules, corpus)),
        _ => bail!("there is no position to fit"),
    }
}

fn load_file(
    path: &Path,
    flags: &RuleArgs,
    rules: &mut Option<Rules>,
    corpus: &mut Corpus,
) -> anyhow::Result<()> {
    let mut samples = Samples::open(path, flags.over(rules.unwrap_or_default().inherited()))?;
    let (mut faults, mut checked) = (Vec::new(), None);
    while let Some(sample) = samples.next().filter(|_| faults.len() < MAX_FAULTS) {
        match sample {
            Ok(sample) => {
                if checked.replace(sample.rules) != Some(sample.rules) {
                    let variant = rules.get_or_insert(sample.rules).variant();
                    check_rules(sample.rules, variant, flags)
                        .with_context(|| format!("line {}", samples.line()))?;
                }
                corpus.add(&sample);
            }
            Err(DataError::Io(error)) => return Err(error.into()),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    for warning in samples.take_warnings() {
        note(format_args!("{}: warning: {warning}", path.display()));
    }
    ensure!(faults.is_empty(), faults.join("\n  "));
    let left_out = [
        ("games left out for want of a result", samples.unfinished_games()),
        ("rows left out because they begin with #", samples.commented_rows()),
    ];
    for (what, count) in left_out.into_iter().filter(|&(_, count)| count > 0) {
        note(format_args!("{}: {what}: {count}", path.display()));
    }
    Ok(())
}

/// Weights are for one variant, and a flag does not change the rules that positions were played by.
fn check_rules(found: Rules, variant: Variant, flags: &RuleArgs) -> anyhow::Result<()> {
    let wanted = flags.over(found.with_variant(variant).inherited());
    for &option in RuleOption::ALL.iter().filter(|&&option| option != RuleOption::RuleSet) {
        let (name, found, wanted) = (option.name(), found.get(option), wanted.get(option));
        ensure!(found == wanted, "this is for {name} {found}, and the weights are for {name} {wanted}");
    }
    Ok(())
}

fn report_step(step: usize, Loss { training, held_out }: Loss) {
    let held_out = held_out.map(|loss| format!(", held out {loss:.6}")).unwrap_or_default();
    note(format_args!("step {step}: loss {training:.6}{held_out}"));
}

fn chart(fit: &Fit) -> Chart {
    let steps = || (0..).map(f64::from).zip(&fit.losses);
    let chart = Chart::new("Loss while fitting", "step", "cross-entropy")
        .series("training", steps().map(|(step, loss)| (step, loss.training)));
    match steps().map(|(step, loss)| Some((step, loss.held_out?))).collect::<Option<Vec<_>>>() {
        Some(held_out) => chart.series("held out", held_out),
        None => chart,
    }
}
