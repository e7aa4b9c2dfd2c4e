//! `merels` with no subcommand: the engine on standard input and output.

use std::io::{self, BufReader};

use crate::stdio;

pub(super) fn run() -> anyhow::Result<()> {
    Ok(stdio::serve(BufReader::new(io::stdin()), io::stdout())?)
}
