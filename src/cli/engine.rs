//! `merels` with no subcommand: the engine on standard input and output.

use std::io::{self, BufRead, BufReader};

use crate::stdio;
use crate::system::text;

pub(super) fn run() -> anyhow::Result<()> {
    let mut input = BufReader::new(io::stdin());
    // The decoder waits for the three bytes of a byte-order mark, and someone who types `d` gives two.
    if input.fill_buf()?.first().is_none_or(u8::is_ascii) {
        stdio::serve(input, io::stdout())?;
    } else {
        stdio::serve(text::decode(input), io::stdout())?;
    }
    Ok(())
}
