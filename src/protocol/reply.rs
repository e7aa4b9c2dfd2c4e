//! What an engine says back.

use super::dialect::Dialect;
use super::info::Info;
use crate::engine::{OptionKind, OptionSpec};
use crate::rules::Color;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    Author(String),
    Option(OptionLine),
    HandshakeOk,
    ReadyOk,
    Info(Info),
    Notice(String),
    Error(String),
    /// `best` is `None` when there is no move to give.
    BestMove {
        best: Option<String>,
        ponder: Option<String>,
    },
    Response(String),
}

/// An option as the handshake declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionLine {
    pub name: String,
    /// What follows `type`, such as `spin default 1 min 1 max 8`.
    pub declaration: String,
}

impl From<&OptionSpec> for OptionLine {
    fn from(spec: &OptionSpec) -> Self {
        let declaration = match spec.kind {
            OptionKind::Check { default } => format!("check default {default}"),
            OptionKind::Spin { default, min, max } => {
                format!("spin default {default} min {min} max {max}")
            }
            OptionKind::Text { default: "" } => "string default <empty>".to_owned(),
            OptionKind::Text { default } => format!("string default {default}"),
            OptionKind::Choice { default, choices } => {
                format!("combo default {default} var {}", choices.join(" var "))
            }
            OptionKind::Button => "button".to_owned(),
        };
        Self { name: spec.name.to_owned(), declaration }
    }
}

impl Reply {
    /// The answer to a `go` that has no move.
    pub const NO_MOVE: Self = Self::BestMove { best: None, ponder: None };

    /// The reply as a line of `dialect`, without the line's end.
    pub fn spell(&self, dialect: Dialect, mover: Color) -> String {
        match self {
            Self::Name(name) => format!("id name {name}"),
            Self::Author(author) => format!("id author {author}"),
            Self::Option(OptionLine { name, declaration }) => {
                format!("option name {name} type {declaration}")
            }
            Self::HandshakeOk => dialect.handshake_ok().to_owned(),
            Self::ReadyOk => "readyok".to_owned(),
            Self::Info(info) => info.spell(dialect, mover),
            Self::Notice(text) => format!("info string {}", one_line(text)),
            Self::Error(cause) => format!("info string error: {}", one_line(cause)),
            Self::BestMove { best: None, .. } => "bestmove none".to_owned(),
            // cutegames waits for ever on a `bestmove` of more than two words.
            Self::BestMove { best: Some(best), ponder: Some(ponder) } if dialect != Dialect::Ugi => {
                format!("bestmove {best} ponder {ponder}")
            }
            Self::BestMove { best: Some(best), .. } => format!("bestmove {best}"),
            Self::Response(answer) => format!("response {answer}"),
        }
    }
}

/// Text that cannot end its line early and so pass for another reply.
fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}
