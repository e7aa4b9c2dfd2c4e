//! Starting an engine, and making sure that it will play as it is meant to.

use std::io;
use std::time::Duration;

use thiserror::Error;

use super::conversation::{Conversation, READY_TIMEOUT, Silence};
use super::process::{NoReply, Process, ProcessContext};
use super::program::{OptionSetting, Program};
use super::protocol::Protocol;
use super::transcript::printable;
use super::{sanmill_rules, standard};
use crate::arena::spelling::nearest;
use crate::protocol::{Command, OptionLine, Reply};
use crate::rules::{Rules, Variant};

/// What is asked when an engine says nothing at all.
pub(super) const FLUSH_HINT: &str = "does it flush its output after each line?";

/// Why an engine cannot take part.
#[derive(Debug, Error)]
pub enum StartError {
    #[error("cannot start `{0}`: {1}")]
    Spawn(String, io::Error),
    #[error("{}{}", .0, if .0.is_timeout() { format!("; {FLUSH_HINT}") } else { String::new() })]
    Silent(Silence),
    #[error("it cannot play {0} by these rules: {1}")]
    Rules(Variant, String),
    #[error("{0}")]
    Refused(String),
}

impl StartError {
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Silent(Silence { cause: NoReply::Halt, .. }))
    }
}

/// What an engine says of itself, and what is doubtful about the options that it was given.
#[derive(Default)]
pub struct Introduction {
    name: String,
    options: Vec<OptionLine>,
    pub warnings: Vec<String>,
}

impl Introduction {
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase().starts_with(name)
    }

    /// For an option that the engine does not list, a remark on what may have been meant.
    fn unlisted(&self, name: &str) -> Option<String> {
        let listed = || self.options.iter().map(|option| option.name.as_str());
        if listed().any(|listed| listed.eq_ignore_ascii_case(name)) {
            return None;
        }
        let hint = nearest(name, listed()).map(|right| format!(", and the nearest is `{right}`"));
        Some(format!("it lists no option `{name}`{}", hint.unwrap_or_default()))
    }
}

pub fn start(program: &Program, context: ProcessContext) -> Result<Conversation, StartError> {
    match program.command().and_then(|command| Process::spawn(command, context)) {
        Ok(process) => Ok(Conversation::new(process, program.protocol)),
        Err(error) => {
            Err(StartError::Spawn(program.words.first().cloned().unwrap_or("merels".into()), error))
        }
    }
}

/// Shakes hands, and gives the engine the rules and its own options. Setting one of those may take
/// `timeout`, since an engine may load large files then.
pub fn introduce(
    engine: &mut Conversation,
    program: &Program,
    rules: &Rules,
    timeout: Duration,
) -> Result<Introduction, StartError> {
    let mut introduction = shake_hands(engine).map_err(StartError::Silent)?;
    let rule_options = match program.protocol {
        Protocol::Sanmill => sanmill_rules::rule_options(rules),
        // It would forfeit every game.
        _ if introduction.is_called("tgf mill") => {
            return Err(StartError::Refused("it is Sanmill, which needs protocol = \"sanmill\"".to_owned()));
        }
        protocol => standard::rule_options(rules, protocol, &introduction.options),
    };
    let unable = |cause| StartError::Rules(rules.variant(), cause);
    for (name, value) in rule_options.map_err(unable)? {
        set_option(engine, &name, &value, READY_TIMEOUT)?.map_err(unable)?;
    }
    for OptionSetting { name, value, line } in &program.options {
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let unlisted = introduction.unlisted(name);
        if let Err(refusal) = set_option(engine, name, value, timeout.max(READY_TIMEOUT))? {
            let hint = unlisted.map(|hint| format!("; {hint}")).unwrap_or_default();
            return Err(StartError::Refused(format!("{place}{refusal}{hint}")));
        }
        // Merels lists none of its tunables, and refuses a name that it does not know.
        if !introduction.is_called("merels") {
            introduction.warnings.extend(unlisted.map(|hint| format!("{place}{hint}")));
        }
    }
    Ok(introduction)
}

fn shake_hands(engine: &mut Conversation) -> Result<Introduction, Silence> {
    let (dialect, mut introduction) = (engine.protocol.dialect(), Introduction::default());
    engine.send(&[Command::Handshake(dialect)]);
    engine.await_line(dialect.handshake_ok(), READY_TIMEOUT)?;
    for reply in engine.replies() {
        match reply {
            Reply::Name(name) => introduction.name = name,
            Reply::Option(option) => introduction.options.push(option),
            _ => {}
        }
    }
    Ok(introduction)
}

/// The inner error is the engine's refusal.
fn set_option(
    engine: &mut Conversation,
    name: &str,
    value: &str,
    timeout: Duration,
) -> Result<Result<(), String>, StartError> {
    engine.send(&[Command::SetOption { name: name.to_owned(), value: value.to_owned() }]);
    let sent = engine.sent();
    if let Err(mut silence) = engine.synchronise(timeout) {
        silence.sent = sent;
        return Err(StartError::Silent(silence));
    }
    Ok(engine
        .complaint()
        .map_or(Ok(()), |cause| Err(format!("it refused `{sent}`: {:.300}", printable(&cause)))))
}
