//! Time management: how long to think, and when that time is up.

use std::time::Duration;

use super::{Clock, Limits, Signals};
use crate::host::Platform;
use crate::params::{Param, Params};

/// A share of a clock.
#[derive(Clone, Copy, Debug)]
struct Budget {
    /// No iteration starts after this, give or take how settled the best move is.
    target: Duration,
    /// The search is cut short here.
    cutoff: Duration,
}

impl Budget {
    fn new(clock: Clock, overhead: Duration, params: &Params) -> Self {
        let horizon = params[Param::TimeHorizon] as u32;
        let moves = clock.moves_to_go.filter(|&moves| moves > 0).unwrap_or(horizon).min(horizon);
        // Every move to come loses the overhead too, but a short clock must still allow thought.
        let reserve = (overhead * (moves + 1)).min(clock.remaining / 2).max(overhead);
        let usable = clock.remaining.saturating_sub(reserve);
        // The increment comes after the move, so the cutoff cannot count on it.
        let ceiling = usable / 4 * if moves == 1 { 3 } else { 2 };
        let share = (usable / moves).saturating_add(clock.increment / 4 * 3);
        // An iteration that starts at the target takes about half as long again.
        let target = (share / 3 * 2).min(ceiling);
        Self { target, cutoff: share.saturating_mul(3).min(ceiling) }
    }
}

/// The time of one search. Moments are readings of the platform's clock.
#[derive(Clone, Copy, Debug)]
pub struct Timer<'a> {
    platform: &'a (dyn Platform + 'static),
    start: Duration,
    /// When our own clock began to run; `None` while pondering.
    running_since: Option<Duration>,
    /// Only a game clock has one: time that is saved there is of use later.
    target: Option<Duration>,
    cutoff: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub(super) fn start(
        platform: &'a (dyn Platform + 'static),
        limits: &Limits,
        overhead: Duration,
        params: &Params,
    ) -> Self {
        let start = platform.now().unwrap_or_default();
        let budget = limits.clock.map(|clock| Budget::new(clock, overhead, params));
        let cutoff = budget.map(|budget| budget.cutoff).into_iter().chain(limits.movetime).min();
        Self {
            platform,
            start,
            running_since: (!limits.ponder).then_some(start),
            target: budget.map(|budget| budget.target).filter(|_| !limits.infinite),
            cutoff: cutoff.filter(|_| !limits.infinite),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.since(self.start).unwrap_or_default()
    }

    fn since(&self, moment: Duration) -> Option<Duration> {
        self.platform.now().map(|now| now.saturating_sub(moment))
    }

    /// Whether the search must end now, as it must under any limit of time if there is no clock.
    /// A ponder hit starts the clock here, and the host's wish to stop becomes a signal.
    pub fn is_up(&mut self, signals: &Signals) -> bool {
        if self.platform.should_stop() {
            signals.stop();
            return true;
        }
        if self.running_since.is_none() && signals.is_ponderhit() {
            self.running_since = Some(self.platform.now().unwrap_or_default());
        }
        let running = self.running_since.zip(self.cutoff);
        running.is_some_and(|(since, cutoff)| self.since(since).is_none_or(|spent| spent >= cutoff))
    }

    /// Whether `percent` of the usual time for a move has been spent, pondering included.
    pub fn has_spent(&self, percent: u32) -> bool {
        let running = self.running_since.and(self.target);
        running.is_some_and(|target| self.elapsed() >= (target / 100).saturating_mul(percent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn budget(remaining: Duration, increment: Duration, moves_to_go: Option<u32>) -> Budget {
        let clock = Clock { remaining, increment, moves_to_go };
        Budget::new(clock, OVERHEAD, &Params::defaults(Variant::Nine))
    }

    #[test]
    fn no_budget_reaches_into_the_overhead() {
        let times = [0, 1, 10, 11, 200, 2_000, 3_600_000, u64::MAX].map(Duration::from_millis);
        for remaining in times {
            for increment in times {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(40), Some(u32::MAX)] {
                    let Budget { target, cutoff } = budget(remaining, increment, moves_to_go);
                    assert!(target <= cutoff);
                    assert!(cutoff <= remaining.saturating_sub(OVERHEAD));
                }
            }
        }
    }

    #[test]
    fn a_clock_with_an_increment_outlasts_any_game() {
        let increment = Duration::from_millis(10);
        let mut remaining = Duration::from_millis(500);
        for _ in 0..1_000 {
            let spent = budget(remaining, increment, None).cutoff + OVERHEAD / 2;
            assert!(spent < remaining);
            remaining = remaining - spent + increment;
        }
    }

    #[test]
    fn the_last_move_before_a_refill_uses_most_of_the_clock() {
        let second = Duration::from_secs(1);
        assert!(budget(second, Duration::ZERO, Some(1)).target > second / 2);
        assert!(budget(second, Duration::ZERO, None).cutoff < second / 4);
    }
}
