//! Starting an engine, and making sure that it will play the match as it is meant.

use std::time::Duration;
use std::{env, io, process};

use thiserror::Error;

use super::process::{Process, Silence, Stopwatch, Surroundings};
use super::{Client, PATIENCE, Protocol, sanmill, standard};
use crate::native::tournament::Limit;
use crate::native::tournament::config::{EngineOption, EngineSpec, nearest};
use crate::protocol::{Command, OptionLine, Reply};
use crate::rules::{Color, Rules, Variant};

/// Why an engine cannot take part.
#[derive(Debug, Error)]
pub enum StartError {
    #[error("cannot start `{0}`")]
    Spawn(String, #[source] io::Error),
    #[error("it was sent `{sent}` and {silence}")]
    Silent { sent: String, silence: Silence },
    #[error("it cannot play {0} by the match's rules: {1}")]
    Rules(Variant, String),
    #[error("{0}")]
    Refused(String),
}

impl StartError {
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Silent { silence: Silence::Halt, .. })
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
    fn doubt(&self, name: &str) -> Option<String> {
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
    /// take `patience`, since an engine may load large files then.
    pub(super) fn start(
        spec: &EngineSpec,
        rules: &Rules,
        patience: Duration,
        surroundings: Surroundings,
    ) -> Result<(Self, Vec<String>), StartError> {
        let process = command(spec).and_then(|command| Process::spawn(command, surroundings));
        let program = || spec.command.first().map_or("merels", String::as_str).to_owned();
        let process = process.map_err(|error| StartError::Spawn(program(), error))?;
        let mut client = Self { process, protocol: spec.protocol, told: None };
        let identity = client.shake_hands()?;
        refuse_known_mismatch(spec, &identity)?;

        let rule_options = match spec.protocol {
            Protocol::Sanmill => sanmill::rule_options(rules),
            protocol => standard::rule_options(rules, protocol, &identity.options),
        };
        let unable = |cause| StartError::Rules(rules.variant(), cause);
        for (name, value) in rule_options.map_err(unable)? {
            if let Some(refusal) = client.set_option(&name, &value, PATIENCE)? {
                return Err(unable(refusal));
            }
        }
        let mut warnings = Vec::new();
        for EngineOption { name, value, line } in &spec.options {
            match (client.set_option(name, value, patience.max(PATIENCE))?, identity.doubt(name)) {
                (Some(refusal), doubt) => {
                    let doubt = doubt.map(|doubt| format!("; {doubt}")).unwrap_or_default();
                    return Err(StartError::Refused(format!("line {line}: {refusal}{doubt}")));
                }
                // Merels lists none of its tunables, and refuses a name that it does not know.
                (None, Some(doubt)) if !identity.is_called("merels") => {
                    warnings.push(format!("line {line}: {doubt}"));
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
            match self.reply(Color::White, &mut watch, PATIENCE) {
                Ok(Reply::Name(name)) => identity.name = name,
                Ok(Reply::Option(option)) => identity.options.push(option),
                Ok(Reply::HandshakeOk) => return Ok(identity),
                Ok(_) => {}
                Err(silence) => return Err(StartError::Silent { sent: dialect.handshake().into(), silence }),
            }
        }
    }

    /// Sets an option, and gives the engine's refusal if there is one.
    fn set_option(
        &mut self,
        name: &str,
        value: &str,
        patience: Duration,
    ) -> Result<Option<String>, StartError> {
        let command = Command::SetOption { name: name.to_owned(), value: value.to_owned() };
        let sent = command.spell(self.protocol.dialect());
        let mut refusal = None;
        let hear = |reply| match reply {
            Reply::Error(cause) => refusal = Some(cause),
            Reply::Notice(text) if text.starts_with("unsupported setoption") => refusal = Some(text),
            _ => {}
        };
        self.synchronise(Some(command), patience, hear)
            .map_err(|silence| StartError::Silent { sent, silence })?;
        Ok(refusal)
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
