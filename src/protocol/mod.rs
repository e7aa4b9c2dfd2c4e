//! The text protocol: UCI, UGI and GBGP as three spellings of one set of commands and replies.
//!
//! Both can be read and written, so the engine and a client of other engines share one codec.
//! `protocol.md` is the reference, and a [`Session`] is the engine that speaks it.

#[cfg(feature = "cli")]
mod client;
mod command;
mod dialect;
mod error;
mod go;
mod info;
mod intake;
mod parse;
mod reply;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub use session::Session;
pub use terminal::{Terminal, serve};
#[cfg(feature = "cli")]
pub(crate) use {
    command::{Command, Query, Setup},
    dialect::{Dialect, TWELVE_MENS_MORRIS},
    go::Go,
    intake::{Intake, Queue, Task},
    reply::{OptionLine, Reply},
    session::Output,
};
