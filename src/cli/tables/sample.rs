//! `merels tables exam` and `merels tables openings`.

use std::io::{self, Write};

use anyhow::ensure;

use super::folder::FolderArgs;
use crate::cli::note;
use crate::record::data_file;
use crate::tables::Tables;
use crate::tune::sampler;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many to print [default: 1000 positions, or 200 openings]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,

    /// Decides all that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    folder: FolderArgs,
}

impl Args {
    /// Prints what `make` finds, and fails if that is too little.
    fn print(
        &self,
        (what, usual_count): (&str, u32),
        make: impl FnOnce(&Tables, usize) -> anyhow::Result<Vec<String>>,
    ) -> anyhow::Result<()> {
        let (rules, count) = (self.folder.rules(), self.count.unwrap_or(usual_count) as usize);
        let tables = self.folder.tables(&rules)?;
        tables.take_advice().inspect(|advice| note(advice));
        let lines = make(&tables, count)?;
        let mut out = io::stdout().lock();
        writeln!(out, "{}\n# {what}", data_file::rules_line(&rules))?;
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        ensure!(
            lines.len() == count,
            "found only {} of {count}: the game has no more, or the tables do not reach them",
            lines.len()
        );
        Ok(())
    }
}

pub(super) fn exam(args: &Args) -> anyhow::Result<()> {
    let what =
        "position; its value for the mover, with the plies of a win where known; the moves that keep it";
    args.print((what, 1000), |tables, count| Ok(sampler::exam(tables, count, args.seed)?))
}

pub(super) fn openings(args: &Args, plies: u8) -> anyhow::Result<()> {
    let what = "openings that are exact draws, distinct under symmetry";
    args.print((what, 200), |tables, count| {
        Ok(sampler::drawn_openings(tables, count, plies.into(), args.seed)?)
    })
}
