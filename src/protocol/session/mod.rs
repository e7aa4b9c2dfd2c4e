//! The engine's side of a conversation.
//!
//! Two threads last as long as the session. One reads, and so is never deaf; it also carries out
//! every command that finds the engine idle, which spares a thread switch. The other searches,
//! and works off the commands that came meanwhile.

mod backlog;
mod display;
mod executor;
mod intake;
mod options;
mod output;
mod stage;
mod thinking;

use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use backlog::Backlog;
use executor::Executor;
use intake::Intake;
use output::Output;

use crate::lines::Lines;

/// The search recurses, and some systems give a thread very little.
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// What the two threads share.
struct Session {
    backlog: Backlog,
    executor: Mutex<Executor>,
    output: Output,
}

/// Answers the commands of `input` until `quit` or its end, or until `output` fails.
pub fn serve(input: impl BufRead + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let output = Output::new(output);
    let executor = Mutex::new(Executor::new(output.clone()));
    let session = Arc::new(Session { backlog: Backlog::default(), executor, output });

    let intake = Intake::new(Arc::clone(&session));
    let reader = thread::Builder::new().spawn(move || intake.read(Lines::new(input)))?;
    let searcher =
        thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(move || -> io::Result<()> {
            while let Some(task) = session.backlog.next() {
                lock(&session.executor).run(task, &session.backlog)?;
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

/// A panic is reported by `serve`; the other thread need not add one of its own.
fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
