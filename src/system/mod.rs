//! What the program needs of the operating system: files, memory and threads.

#[cfg(feature = "cli")]
pub(crate) mod checksum;
#[cfg(feature = "cli")]
pub(crate) mod clash;
pub(crate) mod memory;
#[cfg(feature = "cli")]
pub(crate) mod ordered;
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod own_program;
pub(crate) mod platform;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod weights;
