//! Where the search spends less than the full depth.

use super::history::HISTORY_LIMIT;
use super::node::{Node, Window};
use super::score::{MIN_WIN, Value};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::params::{Param, Params};
use crate::rules::Move;

/// Reductions are reckoned in this fraction of a ply.
const SIXTEENTHS: i32 = 16;

/// Sixteen times the binary logarithm, straight between the powers of two. Floating point could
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

/// The parameters with every kind of pruning and reduction turned off.
pub fn without_pruning(params: &Params) -> Params {
    use Param::*;
    let mut params = params.clone();
    for param in
        [StandingDepth, FutilityDepth, ReductionBase, ReductionScale, ReductionHistory, ReductionBehind]
    {
        params[param] = 0;
    }
    params
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// A value of at least beta, if the evaluation is too far above it to fall in the plies left.
    #[inline(always)]
    pub fn stands_well(&self, evaluation: Value, depth: i32, window: Window) -> Option<Value> {
        let floor = evaluation - self.params[Param::StandingMargin] * depth;
        let applies = (depth <= self.params[Param::StandingDepth]) & (window.beta > -MIN_WIN);
        (applies & (floor >= window.beta)).then_some(floor)
    }

    /// The most that a move which forces nothing can be worth, if that falls short of alpha.
    #[inline(always)]
    pub fn quiet_ceiling(&self, estimate: Value, depth: i32, window: Window) -> Option<Value> {
        let ceiling = estimate + self.params[Param::FutilityMargin] * depth;
        let undecided = (estimate > -MIN_WIN) & (window.alpha < MIN_WIN);
        let applies = (depth <= self.params[Param::FutilityDepth]) & undecided;
        (applies & (ceiling <= window.alpha)).then_some(ceiling)
    }

    /// The plies by which a move's first search is shortened.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&self, node: &Node, mv: Move) -> i32 {
        if node.searched == 0 || node.depth < 3 {
            return 0;
        }
        let params = &self.params;
        let mut amount = (params[Param::ReductionScale] * log(node.depth) * log(node.searched + 1)) >> 12;
        if !mv.is_capture() {
            let history = self.space.history.quiets(self.context(node.ply, node.position)).of(mv);
            amount += params[Param::ReductionBase]
                - (params[Param::ReductionHistory] * history).div_euclid(HISTORY_LIMIT);
        }
        amount += params[Param::ReductionBehind] * i32::from(node.estimate <= node.window.alpha);
        (amount.div_euclid(SIXTEENTHS) - i32::from(PV)).clamp(0, node.depth - 2)
    }
}
