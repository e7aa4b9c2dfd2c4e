//! The flags that name a file of records and say how to read it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::rules::RuleArgs;
use crate::record::Reader;
use crate::rules::Rules;

#[derive(Debug, clap::Args)]
pub(super) struct RecordInput {
    /// The file to read, or - for standard input
    file: PathBuf,

    /// Take each line of moves for a game of its own
    #[arg(long)]
    game_per_line: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

impl RecordInput {
    pub(super) fn reader(&self) -> anyhow::Result<Reader<impl BufRead + Send + use<>>> {
        let reader = reader(&self.file, self.rules.rules())?;
        Ok(if self.game_per_line { reader.game_per_line() } else { reader })
    }
}

/// The records of a file, or of standard input for `-`.
pub(super) fn reader(file: &Path, rules: Rules) -> anyhow::Result<Reader<impl BufRead + Send + use<>>> {
    let input = open(file).with_context(|| format!("cannot read {}", file.display()))?;
    Ok(Reader::new(BufReader::new(input), rules))
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        Ok(Box::new(File::open(path)?))
    }
}
