//! `merels tables`.

mod book;
mod folder;
mod pack;
mod probe;
mod sample;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use super::{counted, note, progress};
use crate::rules::Variant;
use crate::system::tables;
use crate::tables::Material;
use crate::tables::table::Stats;

/// Look up and look over the tables that `merels solve` has made
#[derive(clap::Args)]
#[command(after_help = "Example:\n  merels tables verify --dir tables")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Probe(probe::Args),
    Pack(pack::Args),
    Book(book::Args),
    /// Print an exam for `analyse`: positions in which at most a third of the moves keep the value
    #[command(after_help = "Example:\n  merels tables exam --dir tables --variant twelve > exam.txt")]
    Exam(sample::Args),
    /// Print a book for `match`: openings that are exact draws
    #[command(after_help = "Example:\n  merels tables openings --dir tables --variant twelve > book.txt")]
    Openings {
        /// The moves of each opening
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
        plies: u8,

        #[command(flatten)]
        sample: sample::Args,
    },
    /// Print each table's wins, losses, draws and longest results, tab-separated
    #[command(after_help = "Examples:
  merels tables stats --dir tables
  merels tables stats --dir tables/draw-rules-40")]
    Stats(FileArgs),
    /// Check every byte against its checksum, and name each damaged or missing file
    #[command(after_help = "Examples:
  merels tables verify --dir tables
  merels tables verify --dir nine.pack --against tables")]
    Verify {
        /// Also decode every position of a pack, and compare it with the tables in this folder
        #[arg(long, value_name = "DIR")]
        against: Option<PathBuf>,

        #[command(flatten)]
        files: FileArgs,
    },
}

#[derive(clap::Args)]
struct FileArgs {
    /// The folder of the tables, or a pack
    #[arg(long)]
    dir: PathBuf,

    /// Only this variant's tables, where the folder holds several
    #[arg(long)]
    variant: Option<Variant>,
}

impl FileArgs {
    fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let dir = self.dir.display();
        let mut files = tables::list(&self.dir).with_context(|| format!("cannot read the folder {dir}"))?;
        files.retain(|file| self.variant.is_none_or(|variant| is_of(variant, file)));
        ensure!(!files.is_empty(), "{dir} holds no such tables: make them with `merels solve`");
        Ok(files)
    }

    /// Those in the folder itself, or else those of its only subfolder.
    fn files_of_one_set(&self) -> anyhow::Result<Vec<PathBuf>> {
        let (packs, files): (Vec<_>, _) = self.files()?.into_iter().partition(|file| tables::is_pack(file));
        if files.is_empty() {
            ensure!(
                packs.len() == 1,
                "the folder holds several packs: give --dir one, such as {}",
                packs[0].display()
            );
            return Ok(packs);
        }
        let (own, others): (Vec<_>, _) = files.into_iter().partition(|file| file.parent() == Some(&self.dir));
        if own.is_empty()
            && let Some([one, other]) = others.array_windows().find(|[a, b]| a.parent() != b.parent())
        {
            let [one, other] = [one, other].map(|file| file.parent().unwrap_or(file).display());
            bail!("the folder holds sets for several draw rules: give --dir one, such as {one} or {other}");
        }
        Ok(if own.is_empty() { others } else { own })
    }
}

/// A damaged pack may be of any variant.
fn is_of(variant: Variant, file: &Path) -> bool {
    match tables::is_pack(file) {
        true => tables::open_pack(file).ok().is_none_or(|pack| pack.rules.rules.variant() == variant),
        false => file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(variant.name())),
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    match &args.action {
        Action::Probe(args) => probe::run(args),
        Action::Pack(args) => pack::run(args),
        Action::Book(args) => book::run(args),
        Action::Exam(args) => sample::exam(args),
        Action::Openings { plies, sample } => sample::openings(sample, *plies),
        Action::Stats(folder) => print_stats(&folder.files_of_one_set()?),
        Action::Verify { against: None, files } => verify(&files.files()?),
        Action::Verify { against: Some(tables), files } => {
            ensure!(
                files.dir.is_file(),
                "--against compares a pack with a folder: give the pack's file as --dir"
            );
            verify(&files.files()?)?;
            pack::compare(&files.dir, tables)
        }
    }
}

fn print_stats(files: &[PathBuf]) -> anyhow::Result<()> {
    let mut tables = files.iter().map(|file| tables::stats(file)).collect::<Result<Vec<_>, _>>()?.concat();
    if let Some([(one, _), (other, _)]) = tables.windows(2).find(|pair| pair[0].0 != pair[1].0) {
        bail!("the folder holds tables of {one} and of {other}: choose with --variant");
    }
    tables.sort_by_key(|(_, stats)| stats.material);
    let has_hands = tables.iter().any(|(_, stats)| stats.material.in_hand() > 0);
    let (mut out, hands) = (io::stdout().lock(), if has_hands { "\tmover_hand\tother_hand" } else { "" });
    writeln!(out, "mover\tother\twins\tlosses\tdraws\tlongest_win\tlongest_loss{hands}")?;
    for (_, Stats { material, wins, losses, draws, longest_win, longest_loss }) in tables {
        let Material { mover, other, mover_hand, other_hand } = material;
        let hands = if has_hands { format!("\t{mover_hand}\t{other_hand}") } else { String::new() };
        writeln!(out, "{mover}\t{other}\t{wins}\t{losses}\t{draws}\t{longest_win}\t{longest_loss}{hands}")?;
    }
    Ok(())
}

fn verify(files: &[PathBuf]) -> anyhow::Result<()> {
    let bar = progress::bar(files.len() as u64);
    let checked = files.par_iter().map(|file| tables::verify(file)).inspect(|_| bar.inc(1));
    let mut errors: Vec<_> = checked.filter_map(Result::err).collect();
    errors.extend(tables::gaps(files));
    bar.finish_and_clear();
    errors.iter().for_each(note);
    let advice = match errors.iter().find(|error| error.is_damage()) {
        Some(error) if tables::is_pack(&error.path) => {
            ": fetch the pack again, or make it with `merels tables pack`"
        }
        Some(_) => ": `merels solve` makes damaged and missing files again",
        None => "",
    };
    ensure!(errors.is_empty(), "{} cannot be used{advice}", counted(errors.len(), "file"));
    if let Some([(one, its_rules), (other, others_rules)]) = tables::mixed_rules(files) {
        bail!(
            "the folder mixes rules: {} is for {its_rules}, but {} for {others_rules}",
            one.display(),
            other.display()
        );
    }
    Ok(writeln!(io::stdout(), "{} verified", counted(files.len(), "file"))?)
}
