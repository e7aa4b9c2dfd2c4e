//! The flags that name a file of records and say how to read it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::note;
use super::rules::RuleArgs;
use crate::record::{Entry, Reader, Record};
use crate::rules::{Color, Game, Rules};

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

/// Hands `take` each record with its line, until it returns `false`. Returns the number of bad
/// records, which it has named.
pub(super) fn for_each_record(
    reader: Reader<impl BufRead>,
    mut take: impl FnMut(usize, Record) -> io::Result<bool>,
) -> anyhow::Result<usize> {
    let (mut records, mut faults) = (0, 0);
    for entry in reader {
        match entry.map(Entry::into_record) {
            Ok(Ok((line, record))) => {
                records += 1;
                if !take(line, record)? {
                    break;
                }
            }
            Ok(Err(warning)) => note(format_args!("warning: {warning}")),
            Err(error) => {
                note(format_args!("error: {error}"));
                faults += 1;
            }
        }
    }
    ensure!(records + faults > 0, "the input holds no position and no game");
    Ok(faults)
}

/// Whether a side's player has this name, in any letter case.
pub(super) fn is_played_by(record: &Record, side: Color, name: &str) -> bool {
    record.player(side).is_some_and(|player| player.trim().to_lowercase() == name.trim().to_lowercase())
}

/// The game of a position given in words, or of the start if there are none, and some moves.
pub(super) fn game_of(rules: Rules, position: &[String], moves: Option<&str>) -> anyhow::Result<Game> {
    let start = match position.join(" ").as_str() {
        "" | "startpos" => rules.start(),
        text => rules.parse_position(text)?,
    };
    let mut game = Game::from_position(rules, start);
    game.play_all(moves.iter().flat_map(|moves| moves.split_whitespace()))?;
    Ok(game)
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
