//! The thread that reads.

use std::io::{self, BufRead};

use super::shared::Shared;
use crate::lines::Lines;
use crate::protocol::Intake;

pub struct Reader<'a>(Intake<&'a Shared>);

impl<'a> Reader<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self(Intake::new(shared))
    }

    pub fn read(mut self, lines: Lines<impl BufRead>) -> io::Result<()> {
        self.read_to_quit(lines).inspect_err(|_| self.0.stop_all())
    }

    fn read_to_quit(&mut self, lines: Lines<impl BufRead>) -> io::Result<()> {
        for line in lines {
            if self.0.read(&line?)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// However reading ends, the other thread must not be left waiting.
impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.0.end_endless_search();
        self.0.queue.backlog.close();
    }
}
