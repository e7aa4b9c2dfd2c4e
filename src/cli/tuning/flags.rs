//! The flags that the tuning subcommands share.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Context;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::{note, threads_or_all};
use crate::native::tune::exclude;
use crate::native::weights;
use crate::params::Overrides;
use crate::rules::Rules;

#[derive(Debug, clap::Args)]
pub(super) struct OutputArgs {
    /// The weights file to write
    #[arg(long = "out", value_name = "FILE")]
    pub weights_out: PathBuf,

    /// The chart of the run [default: as --out, ending in .svg]
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl OutputArgs {
    pub fn plot(&self) -> PathBuf {
        self.plot.clone().unwrap_or_else(|| self.weights_out.with_extension("svg"))
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct StartArgs {
    /// Start from the tunables in this file, and not from the variant's defaults
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,

    /// Start from weights that count men and nothing else
    #[arg(long, conflicts_with = "weights")]
    men_only: bool,
}

impl StartArgs {
    pub fn read(&self) -> anyhow::Result<Overrides> {
        let Some(path) = &self.weights else {
            return Ok(if self.men_only { Overrides::men_only() } else { Overrides::default() });
        };
        let file = weights::read(path)?;
        file.notices.iter().for_each(note);
        Ok(file.values)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct ExcludeArgs {
    /// Keep the positions of this file, and their mirror images, out of the data; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
}

impl ExcludeArgs {
    pub fn classes(&self, rules: Rules) -> anyhow::Result<BTreeSet<u64>> {
        let mut classes = BTreeSet::new();
        for path in &self.exclude {
            let warn = |warning| note(format_args!("{}: warning: {warning}", path.display()));
            classes
                .extend(exclude::classes_in(path, rules, warn).with_context(|| path.display().to_string())?);
        }
        Ok(classes)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct SeedArgs {
    /// Decides all that is random
    #[arg(long = "seed", value_name = "N", default_value_t = 1)]
    pub value: u64,
}

#[derive(Debug, clap::Args)]
pub(super) struct ThreadArgs {
    /// The threads to work on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        threads_or_all(self.threads)
    }

    pub fn pool(&self) -> anyhow::Result<ThreadPool> {
        Ok(ThreadPoolBuilder::new().num_threads(self.count()).build()?)
    }
}

/// A parser for a finite number within `range`.
pub(super) fn number_in(
    range: std::ops::RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
    }
}
