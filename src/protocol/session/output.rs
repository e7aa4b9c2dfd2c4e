//! Where a session's replies go.

use std::io;

use crate::engine::{Limits, Signals};

pub(crate) trait Output {
    /// Sends one or more lines, without the last one's end, so that nothing comes between them.
    fn send(&mut self, text: String) -> io::Result<()>;

    /// Told when a `go` has passed its checks, and the search is about to start.
    fn begin_search(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Told when the search has returned, before its `bestmove`.
    fn end_search(&mut self, _limits: &Limits, _signals: &Signals) {}
}

/// Hands each line to a function.
pub(super) struct EachLine<F>(pub F);

impl<F: FnMut(&str)> Output for EachLine<F> {
    fn send(&mut self, text: String) -> io::Result<()> {
        text.lines().for_each(&mut self.0);
        Ok(())
    }
}
