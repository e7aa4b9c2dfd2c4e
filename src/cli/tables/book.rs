//! `merels tables book`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use indicatif::DecimalBytes;

use super::folder::FolderArgs;
use crate::engine::Engine;
use crate::packing::book;
use crate::system::output::Output;
use crate::system::{clash, tables};
use crate::tables::book::solved_game;

/// Make one of the opening books that are built into Merels again, after its network has changed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  merels tables book --dir tables --variant nine --out assets/nine.book")]
pub(super) struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    folder: FolderArgs,
}

pub(super) fn run(Args { out, folder }: &Args) -> anyhow::Result<()> {
    let (dir, rules) = (folder.dir(), folder.rules());
    let network = solved_game(&rules).and_then(|_| Engine::new().shipped_network(&rules));
    let network = network.context("Merels has no opening book for these rules")?;
    clash::check(
        tables::list(dir).with_context(|| format!("cannot read the folder {}", dir.display()))?,
        [out],
    )?;
    let bytes = book::make(dir, rules, &network)?;
    let write = || {
        let mut file = Output::create(out)?;
        file.write_all(&bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", out.display()))?;
    Ok(writeln!(io::stdout(), "wrote {}: {}", out.display(), DecimalBytes(bytes.len() as u64))?)
}
