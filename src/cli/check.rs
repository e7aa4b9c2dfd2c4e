//! `merels check`

use std::io::{self, Write};

use anyhow::{anyhow, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::options::name_and_value;
use super::rules::RuleArgs;
use super::{counted, halt_on_signal};
use crate::arena::check::{Candidate, Check, Verdict};
use crate::arena::client::{Program, Protocol, split_command};

/// Try an engine against the protocol and the rules, before it plays a match
///
/// It says what failed and how to see it again, and exits with 1 if anything did.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels check python3 examples/engine.py
  merels check 'java -jar entry.jar' --variant twelve --protocol ugi --skip nodes,stop")]
pub(super) struct Args {
    /// The engine's program and arguments: one text, as in a match file, or several words
    #[arg(required = true)]
    command: Vec<String>,

    /// What the engine speaks
    #[arg(long, ignore_case = true, default_value = "uci", value_parser = dialect())]
    protocol: Protocol,

    /// An option of the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,

    /// Checks to leave out, with commas between them
    #[arg(long, value_name = "CHECKS", value_delimiter = ',', ignore_case = true, value_parser = skippable())]
    skip: Vec<Check>,

    #[command(flatten)]
    rules: RuleArgs,
}

/// Sanmill's way is that of one program, and nothing to write an engine for.
fn dialect() -> impl TypedValueParser<Value = Protocol> {
    PossibleValuesParser::new(["uci", "ugi", "gbgp"]).try_map(|name| Protocol::from_str(&name, true))
}

/// The first, the handshake, is part of every check, so it cannot be left out.
fn skippable() -> impl TypedValueParser<Value = Check> {
    let names = Check::ALL[1..].iter().map(|&(_, name, demand)| PossibleValue::new(name).help(demand));
    let find =
        |given: String| Check::ALL.iter().find(|row| row.1.eq_ignore_ascii_case(&given)).map(|row| row.0);
    PossibleValuesParser::new(names).map(move |given| find(given).expect("the parser takes only names"))
}

impl Args {
    fn candidate(&self) -> anyhow::Result<Candidate> {
        let command = match &self.command[..] {
            [text] => split_command(text).map_err(|cause| anyhow!("the command {cause}"))?,
            words => words.to_vec(),
        };
        let program = Program::new(command, self.protocol, &self.option)?;
        Ok(Candidate { program, rules: self.rules.rules(), halt: halt_on_signal()? })
    }
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (mut passed, mut failed, mut printed) = (0, Vec::new(), Ok(()));
    args.candidate()?.check(&args.skip, |check, verdict| {
        match verdict {
            Verdict::Passed(_) => passed += 1,
            Verdict::Failed(_) => failed.push(check.name()),
            Verdict::NotTried(_) => {}
        }
        // The status must tell of a failure even if nobody reads on.
        if printed.is_ok() {
            printed = print(check, verdict);
        }
    })?;
    ensure!(failed.is_empty(), "{} failed: {}", counted(failed.len(), "check"), failed.join(", "));
    printed?;
    Ok(writeln!(io::stdout(), "{} passed", counted(passed, "check"))?)
}

fn print(check: Check, verdict: &Verdict) -> io::Result<()> {
    let (mark, summary, details) = match verdict {
        Verdict::Passed(warnings) if warnings.is_empty() => ("ok", check.demand().to_owned(), String::new()),
        Verdict::Passed(warnings) => ("warn", check.demand().to_owned(), warnings.join("\n")),
        Verdict::Failed(failure) => ("FAIL", check.demand().to_owned(), failure.to_string()),
        Verdict::NotTried(reason) => ("-", format!("not tried: {reason}"), String::new()),
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{mark:4}  {:9}  {summary}", check.name())?;
    details.lines().try_for_each(|line| writeln!(out, "      {line}"))
}
