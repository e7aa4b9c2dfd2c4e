//! Long work, done without the interpreter's lock and ended by Ctrl+C.
//!
//! Python runs signal handlers only on its main thread. So the work gets a thread of its own, and
//! the caller's wakes now and then to run them, and to pass on what the work reports.

use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use merels::engine::Signals;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// A search recurses deeply, and the default differs from system to system.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work`, which must end soon after `signals` are stopped.
pub fn run<T: Send>(py: Python, signals: &Signals, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    run_reporting(py, signals, |_: &Sender<Infallible>| work(), |_| Ok(()))
}

/// The same, with `listen` called on this thread for all that `work` sends. If it raises, the work
/// is stopped.
pub fn run_reporting<T: Send, News: Send>(
    py: Python,
    signals: &Signals,
    work: impl FnOnce(&Sender<News>) -> T + Send,
    listen: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(&sender))?;
        let watched = watch(py, &mut receiver, listen).inspect_err(|_| signals.stop());
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
        watched.map(|()| result)
    })
}

/// Returns when the work has ended, or a signal handler or `listen` raises.
fn watch<News: Send>(
    py: Python,
    receiver: &mut Receiver<News>,
    mut listen: impl FnMut(News) -> PyResult<()>,
) -> PyResult<()> {
    loop {
        // A receiver may be lent to one thread only, which takes `&mut`.
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(news) => listen(news)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}
