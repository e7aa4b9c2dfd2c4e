//! `merels tables`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use super::{counted, note, progress};
use crate::rules::Variant;
use crate::tables::{Stats, folder};

/// Look over the tables that `merels solve` has made
#[derive(clap::Args)]
#[command(after_help = "Example:\n  merels tables verify --dir tables")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print each table's wins, losses, draws and longest results, tab-separated
    #[command(after_help = "Example:\n  merels tables stats --dir tables")]
    Stats(Folder),
    /// Check every byte against its checksum, and name each damaged file
    #[command(after_help = "Example:\n  merels tables verify --dir tables")]
    Verify(Folder),
}

#[derive(clap::Args)]
struct Folder {
    /// The folder of the tables
    #[arg(long)]
    dir: PathBuf,

    /// Only this variant's tables, where the folder holds several
    #[arg(long)]
    variant: Option<Variant>,
}

impl Folder {
    fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let dir = self.dir.display();
        let mut files = folder::list(&self.dir).with_context(|| format!("cannot read the folder {dir}"))?;
        if let Some(variant) = self.variant {
            files.retain(|file| {
                file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(variant.name()))
            });
        }
        ensure!(!files.is_empty(), "{dir} holds no such tables: make them with `merels solve`");
        Ok(files)
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    match &args.action {
        Action::Stats(folder) => print_stats(&folder.files()?),
        Action::Verify(folder) => verify(&folder.files()?),
    }
}

fn print_stats(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut tables =
        files.iter().filter_map(|file| folder::stats(file).transpose()).collect::<Result<Vec<_>, _>>()?;
    if let Some([(one, _), (other, _)]) = tables.windows(2).find(|pair| pair[0].0 != pair[1].0) {
        bail!("the folder holds tables of {one} and of {other}: choose with --variant");
    }
    tables.sort_by_key(|(_, stats)| stats.material);
    let mut out = io::stdout().lock();
    writeln!(out, "mover\tother\twins\tlosses\tdraws\tlongest_win\tlongest_loss")?;
    for (_, Stats { material, wins, losses, draws, longest_win, longest_loss }) in tables {
        writeln!(
            out,
            "{}\t{}\t{wins}\t{losses}\t{draws}\t{longest_win}\t{longest_loss}",
            material.mover, material.other
        )?;
    }
    Ok(())
}

fn verify(files: &[PathBuf]) -> anyhow::Result<()> {
    let bar = progress::bar(files.len() as u64);
    let checked = files.par_iter().map(|file| folder::verify(file)).inspect(|_| bar.inc(1));
    let errors: Vec<_> = checked.filter_map(Result::err).collect();
    bar.finish_and_clear();
    errors.iter().for_each(note);
    ensure!(
        errors.is_empty(),
        "{} of {} cannot be used: `merels solve` makes them again",
        errors.len(),
        counted(files.len(), "file")
    );
    Ok(writeln!(io::stdout(), "{} verified", counted(files.len(), "file"))?)
}
