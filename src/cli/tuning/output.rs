//! What a tuning run leaves behind: its files, and its table of changes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::native::weights;
use crate::params::{Overrides, Param, Params, WeightsFile};
use crate::rules::Variant;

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
