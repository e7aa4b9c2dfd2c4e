//! Counters that stand for a position which is decided, but has yet to be sent.

use super::key::Key;
use crate::cpu::Cpu;
use crate::solver::batch::for_each_chosen;

/// Far below where the counter of a decided position can count down to.
#[inline(always)]
pub(super) const fn mark(wins: bool) -> i8 {
    if wins { -100 } else { -101 }
}

/// Lists the keys of the `counters` that are `mark`, or of all others if `complement`, and says how
/// many they are. The marks become zeros.
#[inline(always)]
pub(super) fn take(
    cpu: impl Cpu,
    counters: &mut [i8],
    (mark, complement): (i8, bool),
    keys: &mut [Key],
    key: impl Fn(usize) -> Key,
) -> usize {
    let mut count = 0;
    let list = |slot| {
        keys[count] = key(slot);
        count += 1;
    };
    for_each_chosen(cpu, counters, |counter| (counter == mark) != complement, list);
    for counter in counters {
        *counter = if *counter == mark { 0 } else { *counter };
    }
    count
}

/// Whether so many of `counters` are marked that the others are quicker to send. A sample tells.
pub(super) fn are_most(counters: &[i8], mark: i8) -> bool {
    const STRIDE: usize = 61;
    let sample = counters.iter().step_by(STRIDE);
    100 * sample.clone().filter(|&&counter| counter == mark).count() > 55 * sample.len()
}
