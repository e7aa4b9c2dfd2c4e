//! The text protocol: UCI, UGI and GBGP as three spellings of one [`Command`] and one [`Reply`].
//!
//! Both can be read and written, so the engine and a client of other engines share one codec.
//! `protocol.md` is the reference for users.

mod command;
mod dialect;
mod go;
mod info;
mod reply;
mod session;
#[cfg(test)]
mod tests;
mod words;

pub use command::{Command, Query, Setup};
pub use dialect::Dialect;
pub use go::Go;
pub use info::Info;
pub use reply::{OptionLine, Reply};
pub use session::serve;
