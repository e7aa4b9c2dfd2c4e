//! Another engine as a child process: the one client of matches, exams and checks.

mod conversation;
mod group;
mod handshake;
mod log;
mod pipes;
mod player;
mod pool;
mod process;
mod program;
mod protocol;
mod sanmill;
mod sanmill_rules;
mod script;
pub mod standard;
mod transcript;

pub use conversation::{Answer, Conversation, READY_TIMEOUT, Silence};
pub use handshake::{StartError, introduce, start};
pub use log::{EngineLog, LogError};
pub use player::{Client, EngineSpec};
pub use pool::EnginePool;
pub use process::{NoReply, ProcessContext};
pub use program::{OptionSetting, Program, split_command};
pub use protocol::Protocol;
pub use transcript::{Evidence, printable};
