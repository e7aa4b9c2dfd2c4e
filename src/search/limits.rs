//! What bounds a search: the limits it starts with, and the signals that reach it later.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::Stats;
use crate::rules::Move;
use crate::sync::lock;

/// When a search ends. The first limit that is reached ends it; with none it is endless.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let limits = Limits { nodes: Some(500), ..Limits::depth(30) };
/// let result = Engine::new().search(&game, &limits, &Signals::new(), drop);
/// assert_eq!(result.stats.nodes, 500);
/// ```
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
    ///
    /// ```
    /// # use merels::engine::Limits;
    /// assert_eq!(Limits::depth(12).depth, Some(12));
    /// ```
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A search of a fixed number of positions.
    ///
    /// ```
    /// # use merels::engine::Limits;
    /// assert_eq!(Limits::nodes(10_000).nodes, Some(10_000));
    /// ```
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A search for a fixed time.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use merels::engine::Limits;
    /// let second = Duration::from_secs(1);
    /// assert_eq!(Limits::movetime(second).movetime, Some(second));
    /// ```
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
    ///
    /// ```
    /// # use merels::engine::Limits;
    /// assert!(Limits::default().is_endless() && !Limits::depth(1).is_endless());
    /// ```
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
///
/// ```
/// # use std::time::Duration;
/// # use merels::engine::{Clock, Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let clock = Clock { remaining: Duration::from_millis(200), ..Clock::default() };
/// let limits = Limits { clock: Some(clock), ..Limits::default() };
/// let result = Engine::new().search(&game, &limits, &Signals::new(), drop);
/// assert!(result.best.is_some());
/// ```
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
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// # let game = merels::rules::Game::new(Default::default());
/// let signals = Signals::new();
/// let handle = signals.clone();
/// let search = std::thread::spawn(move || Engine::new().search(&game, &Limits::default(), &handle, drop));
/// signals.stop();
/// assert!(search.join().unwrap().best.is_some());
/// ```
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
    ///
    /// ```
    /// # use merels::engine::Signals;
    /// assert!(!Signals::new().is_stopped());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search, which answers with the best move so far.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// // Stops at the first report.
    /// let signals = Signals::new();
    /// let result = Engine::new().search(&game, &Limits::default(), &signals, |_| signals.stop());
    /// assert!(result.best.is_some());
    /// ```
    pub fn stop(&self) {
        self.raise(&self.0.stop);
    }

    /// Tells a ponder search that the expected move was played, and so starts its clock.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # let game = merels::rules::Game::new(Default::default());
    /// let (limits, signals) = (Limits { ponder: true, ..Limits::depth(3) }, Signals::new());
    /// let result = Engine::new().search(&game, &limits, &signals, |_| signals.ponderhit());
    /// assert_eq!(result.lines[0].depth, 3);
    /// ```
    pub fn ponderhit(&self) {
        self.raise(&self.0.ponderhit);
    }

    /// Whether [`stop`](Self::stop) has been called.
    ///
    /// ```
    /// # use merels::engine::Signals;
    /// let signals = Signals::new();
    /// signals.clone().stop();
    /// assert!(signals.is_stopped());
    /// ```
    pub fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }

    pub(super) fn is_ponderhit(&self) -> bool {
        self.0.ponderhit.load(Ordering::Relaxed)
    }

    /// Whether a search with these limits may not answer yet.
    pub(crate) fn holds(&self, limits: &Limits) -> bool {
        let pondering = limits.ponder && !self.is_ponderhit();
        !self.is_stopped() && (limits.is_endless() || pondering)
    }

    /// Sleeps until a search with these limits is allowed to answer.
    pub(super) fn wait_for_release(&self, limits: &Limits) {
        let guard = lock(&self.0.lock);
        drop(self.0.raised.wait_while(guard, |()| self.holds(limits)));
    }

    fn raise(&self, flag: &AtomicBool) {
        // Under the lock, so that the flag cannot rise between a waiter's look and its sleep.
        let _guard = lock(&self.0.lock);
        flag.store(true, Ordering::Relaxed);
        self.0.raised.notify_all();
    }
}
