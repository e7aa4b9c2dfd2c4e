//! The native layer: all that needs files, threads, processes or sockets.

pub(crate) mod analyse;
pub(crate) mod check;
pub(crate) mod memory;
pub(crate) mod ordered;
pub(crate) mod output;
pub(crate) mod platform;
pub(crate) mod plot;
pub(crate) mod server;
pub(crate) mod session;
pub(crate) mod solver;
pub(crate) mod stats;
pub(crate) mod tables;
pub(crate) mod text;
pub(crate) mod tournament;
pub(crate) mod tune;
pub(crate) mod weights;
