//! Starting an engine, and making sure that it will play the match as it is meant.

use std::time::Duration;
use std::{env, io, process};

use thiserror::Error;

use super::process::{NoReply, Process, ProcessContext, Stopwatch};
use super::{Client, FLUSH_HINT, Protocol, READY_TIMEOUT, printable, sanmill, standard};
use crate::arena::Limit;
use crate::arena::config::{EngineSpec, OptionSetting, nearest};
use crate::protocol::{Command, OptionLine, Reply};
use crate::rules::{Color, Rules, Variant};

/// Why an engine cannot take part.
#[derive(Debug, Error)]
pub enum StartError {
    #[error("cannot start `{0}`")]
    Spawn(String, #[source] io::Error),
    #[error("it was sent `{sent}` and {cause}{}", hint(cause))]
    Silent { sent: String, cause: NoReply },
    #[error("it cannot play {0} by the match's rules: {1}")]
    Rules(Variant, String),
    #[error("{0}")]
    Refused(String),
}

fn hint(cause: &NoReply) -> String {
    if matches!(cause, NoReply::Timeout(_)) { format!("; {FLUSH_HINT}") } else { String::new() }
}

impl StartError {
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Silent { cause: NoReply::Halt, .. })
    }
}

/// What an engine says of itself.
#[derive(Default)]
struct Identity {
    name: String,
    options: Vec<OptionLine>,
}

impl Identity {
    /// For an option that the engine does not list, a remark on what may have been meant.
    fn unlisted_hint(&self, name: &str) -> Option<String> {
        let listed = || self.options.iter().map(|option| option.name.as_str());
        if listed().any(|listed| listed.eq_ignore_ascii_case(name)) {
            return None;
        }
        let hint = nearest(name, listed()).map(|right| format!(", and the nearest is `{right}`"));
        Some(format!("it lists no option `{name}`{}", hint.unwrap_or_default()))
    }

    fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase().starts_with(name)
    }
}

impl Client {
    /// Starts an engine, and gives it with any warnings about its options. Setting one option may
    /// take `timeout`, since an engine may load large files then.
    pub(super) fn start(
        spec: &EngineSpec,
        rules: &Rules,
        timeout: Duration,
        context: ProcessContext,
    ) -> Result<(Self, Vec<String>), StartError> {
        let process = command(spec).and_then(|command| Process::spawn(command, context));
        let program = || spec.command.first().map_or("merels", String::as_str).to_owned();
        let process = process.map_err(|error| StartError::Spawn(program(), error))?;
        let mut client = Self { process, protocol: spec.protocol, sent_game: None };
        let identity = client.shake_hands()?;
        refuse_known_mismatch(spec, &identity)?;

        let rule_options = match spec.protocol {
            Protocol::Sanmill => sanmill::rule_options(rules),
            protocol => standard::rule_options(rules, protocol, &identity.options),
        };
        let unable = |cause| StartError::Rules(rules.variant(), cause);
        for (name, value) in rule_options.map_err(unable)? {
            if let Some(refusal) = client.set_option(&name, &value, READY_TIMEOUT)? {
                return Err(unable(refusal));
            }
        }
        let mut warnings = Vec::new();
        for OptionSetting { name, value, line } in &spec.options {
            let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
            match (client.set_option(name, value, timeout.max(READY_TIMEOUT))?, identity.unlisted_hint(name))
            {
                (Some(refusal), unlisted_hint) => {
                    let unlisted_hint =
                        unlisted_hint.map(|unlisted_hint| format!("; {unlisted_hint}")).unwrap_or_default();
                    return Err(StartError::Refused(format!("{place}{refusal}{unlisted_hint}")));
                }
                // Merels lists none of its tunables, and refuses a name that it does not know.
                (None, Some(unlisted_hint)) if !identity.is_called("merels") => {
                    warnings.push(format!("{place}{unlisted_hint}"));
                }
                (None, _) => {}
            }
        }
        Ok((client, warnings))
    }

    fn shake_hands(&mut self) -> Result<Identity, StartError> {
        let dialect = self.protocol.dialect();
        self.send(&[Command::Handshake(dialect)]);
        let (mut identity, mut watch) = (Identity::default(), Stopwatch::start());
        loop {
            match self.reply(Color::White, &mut watch, READY_TIMEOUT) {
                Ok(Reply::Name(name)) => identity.name = name,
                Ok(Reply::Option(option)) => identity.options.push(option),
                Ok(Reply::HandshakeOk) => return Ok(identity),
                Ok(_) => {}
                Err(cause) => return Err(StartError::Silent { sent: dialect.handshake().into(), cause }),
            }
        }
    }

    /// Sets an option, and gives the engine's refusal if there is one.
    fn set_option(
        &mut self,
        name: &str,
        value: &str,
        timeout: Duration,
    ) -> Result<Option<String>, StartError> {
        let command = Command::SetOption { name: name.to_owned(), value: value.to_owned() };
        let sent = command.spell(self.protocol.dialect());
        let mut refusal = None;
        let on_reply = |reply| match reply {
            Reply::Error(cause) => refusal = Some(cause),
            Reply::Notice(text) if text.starts_with("unsupported setoption") => refusal = Some(text),
            _ => {}
        };
        self.synchronise(Some(command), timeout, on_reply)
            .map_err(|cause| StartError::Silent { sent, cause })?;
        Ok(refusal.as_deref().map(printable))
    }
}

fn command(spec: &EngineSpec) -> io::Result<process::Command> {
    let Some((program, arguments)) = spec.command.split_first() else {
        return env::current_exe().map(process::Command::new);
    };
    let mut command = process::Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// Settings with which a known engine would forfeit every game.
fn refuse_known_mismatch(spec: &EngineSpec, identity: &Identity) -> Result<(), StartError> {
    let refusal = if identity.is_called("tgf mill") && spec.protocol != Protocol::Sanmill {
        "it is Sanmill, which needs protocol = \"sanmill\""
    } else if identity.is_called("muhle intelligence") && matches!(spec.limit, Limit::Nodes(_)) {
        "it is Muhle-Intelligence, which ignores a limit of nodes"
    } else {
        return Ok(());
    };
    Err(StartError::Refused(refusal.to_owned()))
}
