//! A protocol session over a pair of streams, which listens while it searches.
//!
//! Two threads last as long as the session. One reads, and so is never deaf; it also carries out
//! every command that finds the engine idle, which spares a thread switch. The other searches,
//! and works off the commands that came meanwhile.

mod backlog;
mod reader;
mod shared;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use reader::Reader;
use shared::Shared;

use crate::engine::Engine;
use crate::lines::Lines;
use crate::protocol::Session;

/// The search recurses, and some systems give a thread very little.
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// Answers the commands of `input` until `quit` or its end, or until `output` fails.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let shared = Arc::new(Shared::new(Session::new(Engine::new()), output));
    let for_reader = Arc::clone(&shared);
    let reader = thread::Builder::new().spawn(move || Reader::new(&for_reader).read(Lines::new(input)))?;
    let searcher =
        thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(move || -> io::Result<()> {
            while let Some(task) = shared.backlog.next() {
                shared.run(task)?;
            }
            Ok(())
        })?;
    // After a failed write the reader may be blocked for ever, so it is not waited for.
    join(searcher)?;
    join(reader)
}

fn join<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
