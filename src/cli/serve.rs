//! `merels serve`

use std::io::{self, Write};

use anyhow::Context;

use super::note;
use super::options::EngineArgs;
use super::rules::RuleArgs;
use crate::server::Server;

/// A browser keeps a page's games by its address, so the address should not change.
const DEFAULT_PORT: u16 = 9639;

/// Play and analyse on a board in your browser
///
/// Prints the board's address, which only this machine can reach. The rule flags give the rules of
/// the first game; any others can be chosen on the page.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels serve
  merels serve --variant six --tables tables/")]
pub(super) struct Args {
    /// The port; 0 for any free one [default: 9639, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let config = args.engine.config();
    // A wrong option should fail here, and not at the first move.
    let (mut engine, notices) = config.build()?;
    notices.into_iter().chain(engine.oracle(&args.rules.rules()).take_advice()).for_each(note);

    let port = args.port.unwrap_or(DEFAULT_PORT);
    let server = match Server::bind(port) {
        Err(error) if args.port.is_none() && error.kind() == io::ErrorKind::AddrInUse => Server::bind(0),
        bound => bound,
    };
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    writeln!(io::stdout(), "http://{}/", server.address()?)?;
    note("Open this address in a browser. Ctrl-C ends the server.");
    Ok(server.run(args.rules.rules(), config)?)
}
