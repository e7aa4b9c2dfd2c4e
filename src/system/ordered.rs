//! A parallel map that streams its results in order, in bounded memory.
//!
//! Each worker fetches its own job and delivers whatever results are due, so no thread only
//! passes things on, and one that waits for input holds up no result. The crates for this
//! job fetch on the thread that delivers, so an open pipe would delay the answers before it.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::sync::lock;

/// How far the workers may run ahead of a slow job.
const WINDOW: usize = 1024;

struct Outlet<T, D> {
    deliver: D,
    /// The number of the next result to deliver.
    due: usize,
    early: BTreeMap<usize, T>,
    failure: Option<io::Error>,
    /// Something has failed, or a worker has panicked.
    closed: bool,
}

struct Shared<J, T, D> {
    jobs: Mutex<J>,
    outlet: Mutex<Outlet<T, D>>,
    has_room: Condvar,
}

/// Gives each job to one of `workers`, and the results to `deliver` until that fails.
pub(crate) fn map<Job, T: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    workers: impl IntoIterator<Item = impl FnMut(Job) -> T + Send>,
    deliver: impl FnMut(T) -> io::Result<()> + Send,
) -> io::Result<()> {
    let shared = Shared {
        jobs: Mutex::new(jobs.fuse().enumerate()),
        outlet: Mutex::new(Outlet { deliver, due: 0, early: BTreeMap::new(), failure: None, closed: false }),
        has_room: Condvar::new(),
    };
    thread::scope(|scope| {
        // No worker begins before all have a thread.
        let mut outlet = lock(&shared.outlet);
        outlet.failure = workers.into_iter().zip(1..).find_map(|(worker, number)| {
            let cause = thread::Builder::new().spawn_scoped(scope, || shared.serve(worker)).err()?;
            Some(io::Error::new(cause.kind(), format!("cannot start thread {number}: {cause}")))
        });
        outlet.closed = outlet.failure.is_some();
    });
    lock(&shared.outlet).failure.take().map_or(Ok(()), Err)
}

impl<Job, J, T, D> Shared<J, T, D>
where
    J: Iterator<Item = (usize, Job)>,
    D: FnMut(T) -> io::Result<()>,
{
    fn serve(&self, mut work: impl FnMut(Job) -> T) {
        let _guard = CloseOnPanic(self);
        while let Some((number, job)) = self.next_job() {
            let result = work(job);
            self.hand_in(number, result);
        }
    }

    fn next_job(&self) -> Option<(usize, Job)> {
        let is_full = |outlet: &mut Outlet<T, D>| outlet.early.len() >= WINDOW && !outlet.closed;
        if self.has_room.wait_while(lock(&self.outlet), is_full).ok()?.closed {
            return None;
        }
        lock(&self.jobs).next()
    }

    fn hand_in(&self, number: usize, result: T) {
        let outlet = &mut *lock(&self.outlet);
        let was_full = outlet.early.len() >= WINDOW;
        outlet.early.insert(number, result);
        while !outlet.closed
            && let Some(result) = outlet.early.remove(&outlet.due)
        {
            outlet.due += 1;
            outlet.failure = (outlet.deliver)(result).err();
            outlet.closed = outlet.failure.is_some();
        }
        if was_full {
            self.has_room.notify_all();
        }
    }
}

/// Without this, the others would wait for ever for the result that a panic has lost.
struct CloseOnPanic<'a, J, T, D>(&'a Shared<J, T, D>);

impl<J, T, D> Drop for CloseOnPanic<'_, J, T, D> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.outlet).closed = true;
            self.0.has_room.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_slow_job_keeps_its_place_and_bounds_the_run_ahead() {
        let fetched = AtomicUsize::new(0);
        let jobs = (0..).inspect(|_| _ = fetched.fetch_add(1, SeqCst));
        let work = |job: usize| {
            while job == 0 && fetched.load(SeqCst) <= WINDOW {
                thread::yield_now();
            }
            job
        };
        let mut due = 0;
        let stopped = map(jobs, [work; 3], |result| {
            assert_eq!(result, due);
            assert!(fetched.load(SeqCst) <= due + WINDOW + 3);
            due += 1;
            if due < 3 * WINDOW { Ok(()) } else { Err(io::Error::other("enough")) }
        });
        assert_eq!((stopped.unwrap_err().to_string(), due), ("enough".into(), 3 * WINDOW));
    }
}
