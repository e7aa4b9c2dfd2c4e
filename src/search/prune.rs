//! Futility pruning and late move reductions.

use super::hash::MAX_DEPTH;
use super::history::HISTORY_LIMIT;
use super::score::{MIN_WIN, Value, Window};
use crate::params::{Param, Params};

/// Reductions are reckoned in this fraction of a ply.
const SIXTEENTHS: i32 = 16;

/// Sixteen times the binary logarithm, interpolated between the powers of two. Floating point could
/// make node counts differ between machines.
const LOG: [u8; 64] = {
    let mut table = [0; 64];
    let mut n = 1_usize;
    while n < table.len() {
        table[n] = (16 * n.ilog2() as usize + ((16 * n) >> n.ilog2()) - 16) as u8;
        n += 1;
    }
    table
};

#[inline(always)]
fn log(n: i32) -> i32 {
    LOG[(n as usize).min(LOG.len() - 1)].into()
}

/// The parameters with every kind of pruning, reduction and extension turned off.
pub fn without_pruning(params: &Params) -> Params {
    use Param::*;
    let mut params = params.clone();
    for param in
        [StandingDepth, FutilityDepth, ReductionBase, ReductionScale, ReductionHistory, ReductionBehind]
    {
        params[param] = 0;
    }
    (params[NetworkReduction], params[SingularDepth]) = (0, MAX_DEPTH + 1);
    params
}

/// A value of at least beta, if the evaluation is too far above it to fall in the plies left.
#[inline(always)]
pub fn reverse_futility(params: &Params, evaluation: Value, depth: i32, window: Window) -> Option<Value> {
    let floor = evaluation - params[Param::StandingMargin] * depth;
    let applies = (depth <= params[Param::StandingDepth]) & (window.beta > -MIN_WIN);
    (applies & (floor >= window.beta)).then_some(floor)
}

/// The most that a move which forces nothing can be worth, if that falls short of alpha.
#[inline(always)]
pub fn futility_bound(params: &Params, estimate: Value, depth: i32, window: Window) -> Option<Value> {
    let ceiling = estimate + params[Param::FutilityMargin] * depth;
    let undecided = (estimate > -MIN_WIN) & (window.alpha < MIN_WIN);
    let applies = (depth <= params[Param::FutilityDepth]) & undecided;
    (applies & (ceiling <= window.alpha)).then_some(ceiling)
}

/// What the reduction of a move depends on.
pub struct LateMove {
    pub depth: i32,
    /// The moves that came before it.
    pub searched: i32,
    /// Its history score, or `None` for a capture.
    pub history: Option<i32>,
    /// Whether the node's evaluation fails to beat alpha.
    pub behind: bool,
    /// By how much the network's value of the move falls short of alpha; 0 without a network.
    pub shortfall: Value,
}

impl LateMove {
    /// In plies, and negative for a move with a very good history.
    #[inline(always)]
    pub fn reduction(&self, params: &Params) -> i32 {
        let mut amount = (params[Param::ReductionScale] * log(self.depth) * log(self.searched + 1)) >> 12;
        if let Some(history) = self.history {
            amount += params[Param::ReductionBase]
                - (params[Param::ReductionHistory] * history).div_euclid(HISTORY_LIMIT);
        }
        amount += params[Param::ReductionBehind] * i32::from(self.behind);
        amount += (params[Param::NetworkReduction] * self.shortfall / 256).clamp(-SIXTEENTHS, 3 * SIXTEENTHS);
        amount.div_euclid(SIXTEENTHS)
    }
}
