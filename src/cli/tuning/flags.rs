//! The flags that the tuning subcommands share.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::ThreadPool;

use super::output;
use crate::cli::{note, threads_or_all};
use crate::params::{Overrides, Params};
use crate::rules::Rules;
use crate::system::output::is_stream;
use crate::system::weights;
use crate::tune::{exclude, match_file, players};

#[derive(Debug, clap::Args)]
pub(super) struct OutputArgs {
    /// The weights file to write
    #[arg(long = "out", value_name = "FILE")]
    pub weights_out: PathBuf,

    /// The chart of the run [default: as --out, ending in .svg]
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Also write a file for `merels match`: an SPRT of the new values against the old
    #[arg(long = "match", value_name = "FILE")]
    match_file: Option<PathBuf>,
}

impl OutputArgs {
    pub fn plot(&self) -> Option<PathBuf> {
        self.plot.clone().or_else(|| self.beside("svg"))
    }

    /// The path of --out with another ending. Nothing belongs beside a stream such as /dev/stdout.
    pub fn beside(&self, extension: &str) -> Option<PathBuf> {
        (!is_stream(&self.weights_out)).then(|| self.weights_out.with_extension(extension))
    }

    /// Looks at these outputs, and at a `state` file, before any work is done.
    pub fn check(
        &self,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
        state: Option<&PathBuf>,
    ) -> anyhow::Result<()> {
        let plot = self.plot();
        let outputs = [Some(&self.weights_out), state, plot.as_ref(), self.match_file.as_ref()];
        output::check_outputs(inputs, outputs.into_iter().flatten())?;
        if self.match_file.is_some() {
            self.weights_for_match()?;
        }
        Ok(())
    }

    /// Writes the match that --match asks for, unless the run has left the values as they were.
    pub fn save_match(&self, test: &match_file::Test, new: &Params) -> anyhow::Result<()> {
        let is_changed = *new != test.old.over_defaults(test.rules.variant());
        match &self.match_file {
            Some(path) if is_changed => {
                return output::save(path, test.to_toml(&self.weights_for_match()?, threads_or_all(None)));
            }
            Some(path) => {
                note(format_args!("no improvement was found, so {} is not written", path.display()))
            }
            None if is_changed => {}
            None => note("no improvement was found: the values are the old ones"),
        }
        Ok(())
    }

    /// The path of the weights as a match file names it.
    fn weights_for_match(&self) -> anyhow::Result<String> {
        ensure!(
            !is_stream(&self.weights_out),
            "--match needs an --out that the match can read, not a stream"
        );
        let path = std::path::absolute(&self.weights_out)?;
        Ok(path.to_str().context("a match file cannot name a path that is not UTF-8")?.to_owned())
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
        Ok(weights::read(path)?.values)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct ExcludeArgs {
    /// Keep the positions of this file, and their mirror images, out of the data; may be repeated
    #[arg(long = "exclude", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl ExcludeArgs {
    pub fn classes(&self, rules: Rules) -> anyhow::Result<BTreeSet<u64>> {
        let mut classes = BTreeSet::new();
        for path in &self.files {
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
        Ok(players::thread_pool(self.count())?)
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
