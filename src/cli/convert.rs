//! `merels convert`

use std::io::{self, BufWriter, Write};

use anyhow::ensure;

use super::input::RecordInput;
use super::{counted, note};
use crate::record::{Entry, Notation};

/// Write games as PGN, with the points by name or by PlayOK's numbers
///
/// Reads all that `merels analyse` reads, and keeps tags, comments and variations. A bad record is
/// reported with its line, the others are still written, and the exit status is 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  echo '1. 20 5 2. 21 1 3. 19x5' | merels convert -
  merels convert games.pgn --to playok")]
pub(super) struct Args {
    /// The notation to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = Target::Pgn)]
    to: Target,

    #[command(flatten)]
    input: RecordInput,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    /// Points by file and rank: d6
    Pgn,
    /// Points by number: 5
    Playok,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let notation = match args.to {
        Target::Pgn => Notation::Algebraic,
        Target::Playok => Notation::PlayOk,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut written, mut faults) = (0, 0);
    for entry in args.input.reader()?.without_set_ups() {
        let record = match entry.map(Entry::into_record) {
            Ok(Ok((_, record))) => record,
            Ok(Err(warning)) => {
                note(format_args!("warning: {warning}"));
                continue;
            }
            Err(error) => {
                note(format_args!("error: {error}"));
                faults += 1;
                continue;
            }
        };
        out.write_all(record.to_pgn(notation).as_bytes())?;
        written += 1;
    }
    out.flush()?;
    ensure!(faults == 0, "{} could not be read", counted(faults, "record"));
    ensure!(written > 0, "the input holds no position and no game");
    Ok(())
}
