//! What the program needs of the operating system: files, memory and threads.

pub(crate) mod checksum;
pub(crate) mod memory;
pub(crate) mod ordered;
pub(crate) mod output;
pub(crate) mod platform;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod weights;
