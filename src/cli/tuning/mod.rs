//! The subcommands that improve the engine's numbers.

pub(super) mod datagen;
mod flags;
mod output;
mod selection;
pub(super) mod spsa;
pub(super) mod train;
pub(super) mod tune;
