//! What the tuning subcommands share: the values that they start from, and those that they leave.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

use super::note;
use crate::native::weights;
use crate::params::{self, Overrides, Param, Params, WeightsFile};
use crate::rules::Variant;
use crate::text::excerpt;

const MATERIAL: [Param; 3] = [Param::PlacingMen, Param::MovingMen, Param::FlyingMen];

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
    pub(super) fn read(&self) -> anyhow::Result<WeightsFile> {
        let mut file = self.weights.as_deref().map(weights::read).transpose()?.unwrap_or_default();
        file.notices.iter().for_each(note);
        for param in all_weights().filter(|_| self.men_only) {
            file.values.set(param, if MATERIAL.contains(&param) { 100 } else { 0 });
        }
        Ok(file)
    }
}

pub(super) fn all_weights() -> impl Iterator<Item = Param> {
    Param::ALL.iter().copied().filter(|param| param.is_weight())
}

pub(super) fn resolve(values: &Overrides, variant: Variant) -> Params {
    let mut params = Params::defaults(variant);
    values.apply(&mut params);
    params
}

/// The tunables that a name on the command line stands for.
#[derive(Clone, Debug)]
pub(super) struct Selection(pub Vec<Param>);

/// Reads a name, in which one `*` may stand for any text.
pub(super) fn selection(pattern: &str) -> Result<Selection, String> {
    let pattern = pattern.trim().to_lowercase();
    let is_meant = |param: &Param| match pattern.split_once('*') {
        Some((head, tail)) => param.name().strip_prefix(head).is_some_and(|rest| rest.ends_with(tail)),
        None => param.name() == pattern,
    };
    let meant: Vec<_> = Param::ALL.iter().copied().filter(is_meant).collect();
    if meant.is_empty() && params::retirement_notice(&pattern).inspect(|notice| note(notice)).is_none() {
        let names = Param::ALL.iter().map(|param| param.name());
        return Err(format!(
            "unknown tunable '{}'{}",
            excerpt(&pattern),
            params::suggestion(&pattern, names)
        ));
    }
    Ok(Selection(meant))
}

/// Refuses, before any work is done, outputs that would replace an input or each other.
pub(super) fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|input| input.canonicalize().ok()).collect();
    for output in outputs {
        let context = || format!("cannot write {}", output.display());
        let absolute = std::path::absolute(output).with_context(context)?;
        let folder = absolute.parent().unwrap_or(&absolute).canonicalize().with_context(context)?;
        let real =
            absolute.canonicalize().unwrap_or_else(|_| folder.join(absolute.file_name().unwrap_or_default()));
        ensure!(!real.is_dir(), "{}: it is a folder", context());
        ensure!(!taken.contains(&real), "{}: this run needs that file for something else", context());
        taken.push(real);
    }
    Ok(())
}

/// Replaces a file whole, or not at all.
pub(super) fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub(super) fn save_weights(path: &Path, variant: Variant, values: Overrides) -> anyhow::Result<()> {
    save(path, &weights::to_toml(&WeightsFile { variant: Some(variant), values, ..WeightsFile::default() }))
}

/// Prints old and new values side by side, with a last column under `heading`.
pub(super) fn print_changes(
    old: &Params,
    new: &Params,
    heading: &str,
    rows: impl IntoIterator<Item = (Param, String)>,
) -> io::Result<()> {
    let width = Param::ALL.iter().map(|param| param.name().len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    writeln!(out, "{:width$}     old     new  {heading:>9}", "name")?;
    for (param, remark) in rows {
        writeln!(out, "{:width$}  {:6}  {:6}  {remark:>9}", param.name(), old[param], new[param])?;
    }
    Ok(())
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
