//! `merels tables pack`, and the check of a pack against its tables.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use indicatif::DecimalBytes;

use super::folder::FolderArgs;
use crate::cli::{note, progress};
use crate::packing::{Comparison, Packing};
use crate::system::{clash, tables};

/// Pack a solved variant into one small file, which serves wherever its folder does
#[derive(clap::Args)]
#[command(after_help = "Example:
  merels tables pack --dir tables --variant nine --out nine.pack
  printf 'setoption TablesPath nine.pack\\ngo movetime 1000\\n' | merels")]
pub(super) struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(Args { out, folder }: &Args) -> anyhow::Result<()> {
    let (dir, rules, started) = (folder.dir(), folder.rules(), Instant::now());
    ensure!(dir.is_dir(), "{} is no folder: a pack is made from the folder of `merels solve`", dir.display());
    clash::check(tables::list(dir)?.into_iter().filter(|file| !tables::is_pack(file)), [out])?;
    ensure!(tables::is_pack(out), "{} is named like a table: end its name with .pack", out.display());
    let packing = Packing::new(dir, rules)?;
    if !packing.is_whole() {
        note("the folder has only a part of the game, and so will the pack");
    }
    let bar = progress::bar(packing.slots());
    let bytes = packing.write(out, |slots| bar.inc(slots))?;
    bar.finish_and_clear();
    let (variant, size, seconds) = (rules.variant(), DecimalBytes(bytes), started.elapsed().as_secs_f64());
    Ok(writeln!(io::stdout(), "packed {variant} into {} in {seconds:.1} s: {size}", out.display())?)
}

pub(super) fn compare(pack: &Path, dir: &Path) -> anyhow::Result<()> {
    let mut comparison = Comparison::new(tables::open_pack(pack)?, dir);
    let bar = progress::bar(comparison.slots());
    comparison.run(|slots| bar.inc(slots))?;
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "every position is as in {}", dir.display())?)
}
