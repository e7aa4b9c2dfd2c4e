//! What bounds a search: the limits it starts with, and the signals that reach it later.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::Stats;
use crate::rules::Move;

/// When a search ends. The first limit that is reached ends it; with none it is endless.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most positions to enter: exact on one thread, approximate on several.
    pub nodes: Option<u64>,
    /// The time to spend on this move.
    pub movetime: Option<Duration>,
    /// The mover's clock, from which the engine budgets its own time.
    pub clock: Option<Clock>,
    /// Look, without pruning, for a win in at most this many moves.
    pub mate: Option<u32>,
    /// Choose among these moves. Illegal ones are ignored; if none is left, all moves count.
    pub searchmoves: Vec<Move>,
    /// Think on the opponent's time: give no answer before [`Signals::ponderhit`] or a stop.
    pub ponder: bool,
    /// Give no answer before [`Signals::stop`], whatever the other limits.
    pub infinite: bool,
}

impl Limits {
    /// A search to a fixed depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of a fixed number of positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// What is left of these limits after some work.
    pub(crate) fn less(&self, spent: Stats) -> Self {
        self.with_budgets(|nodes| nodes.saturating_sub(spent.nodes), |time| time.saturating_sub(spent.time))
    }

    /// Half of the nodes and of the time.
    pub(crate) fn halved(&self) -> Self {
        self.with_budgets(|nodes| nodes / 2, |time| time / 2)
    }

    fn with_budgets(&self, nodes: impl Fn(u64) -> u64, time: impl Fn(Duration) -> Duration) -> Self {
        let clock = self.clock.map(|clock| Clock { remaining: time(clock.remaining), ..clock });
        Self { nodes: self.nodes.map(nodes), movetime: self.movetime.map(time), clock, ..self.clone() }
    }

    /// Whether only [`Signals::stop`] ends the search, even after a ponder hit.
    pub fn is_endless(&self) -> bool {
        let bounded = self.depth.is_some()
            || self.nodes.is_some()
            || self.movetime.is_some()
            || self.clock.is_some()
            || self.mate.is_some();
        self.infinite || !bounded
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left. At zero the engine moves at once.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before the clock is refilled, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// A handle through which other threads reach one search. Clones share their state.
///
/// A signal is never taken back, so it may be given before the search starts, and each search
/// needs a new handle.
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stop: AtomicBool,
    ponderhit: AtomicBool,
    lock: Mutex<()>,
    raised: Condvar,
}

impl Signals {
    /// A handle with no signal given.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search, which answers with the best move so far.
    pub fn stop(&self) {
        self.raise(&self.0.stop);
    }

    /// Tells a ponder search that the expected move was played, and so starts its clock.
    pub fn ponderhit(&self) {
        self.raise(&self.0.ponderhit);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }

    pub(super) fn is_ponderhit(&self) -> bool {
        self.0.ponderhit.load(Ordering::Relaxed)
    }

    /// Sleeps until a search with these limits is allowed to answer.
    pub(super) fn wait_for_release(&self, limits: &Limits) {
        let held = |_: &mut ()| {
            let pondering = limits.ponder && !self.is_ponderhit();
            !self.is_stopped() && (limits.is_endless() || pondering)
        };
        let guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.0.raised.wait_while(guard, held));
    }

    fn raise(&self, flag: &AtomicBool) {
        // Under the lock, so that the flag cannot rise between a waiter's look and its sleep.
        let _guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
        flag.store(true, Ordering::Relaxed);
        self.0.raised.notify_all();
    }
}
