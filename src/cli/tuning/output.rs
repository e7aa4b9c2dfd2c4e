//! What a tuning run leaves behind: its files, and its table of changes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use crate::params::{Overrides, Param, Params, WeightsFile};
use crate::rules::Variant;
use crate::system::output::{self, Output};
use crate::system::{clash, tables, weights};

/// Refuses, before any work is done, outputs that cannot be written or would replace an input or
/// each other.
pub(super) fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = &'a PathBuf> + Clone,
) -> anyhow::Result<()> {
    clash::check(inputs, outputs.clone())?;
    // A stream is not tried, as the reader of a FIFO would take that for the end.
    let mut files = outputs.into_iter().filter(|path| !output::is_stream(path));
    files.try_for_each(|path| Output::create(path).map(drop).map_err(cannot_write(path)))
}

/// The files that a folder of tables stands for as an input. What is wrong with the folder shows
/// when it is opened.
pub(super) fn table_files(dir: impl AsRef<Path>) -> Vec<PathBuf> {
    tables::list(dir.as_ref()).unwrap_or_default()
}

/// The cause is kept as text, or a FIFO that was closed would pass for the harmless end of `| head`.
pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> anyhow::Error {
    move |cause| anyhow!("cannot write {}: {cause}", path.display())
}

pub(super) fn save(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    output::replace(path, |file| file.write_all(contents.as_ref())).map_err(cannot_write(path))
}

pub(super) fn weights_text(variant: Variant, values: Overrides) -> String {
    weights::to_toml(&WeightsFile { variant: Some(variant), values })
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
