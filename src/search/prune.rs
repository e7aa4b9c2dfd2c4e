//! Where the search spends less than the full depth, or more.

use super::history::HISTORY_LIMIT;
use super::node::{Node, Window};
use super::score::{MIN_WIN, Value, is_decisive};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::eval::patterns::{any, two_makers};
use crate::params::Param;
use crate::rules::Move;

/// Reductions are reckoned in this fraction of a ply.
const SIXTEENTHS: i32 = 16;

/// Sixteen times the binary logarithm, straight between the powers of two. Floating point could
/// make node counts differ between machines.
const LOG: [u8; 64] = {
    let mut table = [0; 64];
    let mut n = 1_usize;
    while n < table.len() {
        table[n] = (16 * n.ilog2() as usize + (16 * n >> n.ilog2()) - 16) as u8;
        n += 1;
    }
    table
};

#[inline(always)]
fn log(n: i32) -> i32 {
    LOG[(n as usize).min(LOG.len() - 1)].into()
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// A node that no earlier iteration found a move for is unlikely to matter, and slow to search.
    #[inline(always)]
    pub fn affordable_depth(&self, depth: i32, hash_move: Option<Move>) -> i32 {
        depth
            - i32::from(!self.exhaustive & hash_move.is_none() & (depth >= self.params[Param::UnhashedDepth]))
    }

    /// A value of at least beta, if the mover stands so well that no move needs to be tried.
    #[inline(always)]
    pub fn holds_without_moving(&mut self, node: &Node) -> Result<Option<Value>, Stopped> {
        let &Node { position, ply, depth, estimate, window: Window { beta, .. }, .. } = node;
        if self.exhaustive || estimate < beta || is_decisive(beta) || is_decisive(estimate) {
            return Ok(None);
        }
        let margin = self.params[Param::StandingMargin] * depth;
        if depth <= self.params[Param::StandingDepth] && estimate - margin >= beta {
            return Ok(Some(estimate - margin));
        }
        // Once the men are placed, having to move is too often what loses.
        let reduction = self.params[Param::PassReduction];
        let may_pass =
            position.mover_hand() > 1 && node.threats.is_empty() && self.context(ply, position).last != 0;
        if reduction == 0 || depth < 2 || !may_pass {
            return Ok(None);
        }
        let child = self.step(ply, position, None)?;
        let value =
            -self.search::<false>(&child, ply + 1, depth - 1 - reduction - depth / 4, node.window.flip())?;
        Ok((value >= beta).then_some(if is_decisive(value) { beta } else { value }))
    }

    /// Whether to give up on this move and on all that come after it.
    #[inline(always)]
    pub fn is_hopeless(&self, node: &Node, mv: Move) -> bool {
        // A loss is never declared with a move untried.
        if node.best_value <= -MIN_WIN || self.exhaustive || self.is_forcing(node, mv) {
            return false;
        }
        let (depth, params) = (node.depth, &self.params);
        let late = depth <= params[Param::LateMoveDepth]
            && node.searched >= params[Param::LateMoveCount] + depth * depth;
        let futile = depth <= params[Param::FutilityDepth]
            && node.estimate + params[Param::FutilityMargin] * depth <= node.window.alpha;
        (late || futile) && node.window.alpha < MIN_WIN
    }

    #[inline(always)]
    fn is_forcing(&self, node: &Node, mv: Move) -> bool {
        mv.is_capture() | node.threats.contains(mv.to())
    }

    #[inline(always)]
    pub fn extension<const PV: bool>(&self, node: &Node, mv: Move) -> i32 {
        let mode = self.params[Param::BlockExtension];
        i32::from(
            !self.exhaustive
                && (mode == 2 || mode == 1 && PV)
                && node.position.mover_hand() > 0
                && node.threats == mv.to().bit()
                && !mv.is_capture(),
        )
    }

    /// The plies by which a move's first search is shortened.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&self, node: &Node, mv: Move) -> i32 {
        if node.searched == 0 || node.depth < 3 || self.exhaustive {
            return 0;
        }
        let params = &self.params;
        let mut amount = params[Param::ReductionScale] * log(node.depth) * log(node.searched + 1) / 4096;
        if mv.is_capture() {
            amount += params[Param::ReductionCapture] - SIXTEENTHS;
        } else {
            let history = self.space.history.quiet(self.context(node.ply, node.position), mv);
            amount +=
                params[Param::ReductionBase] - params[Param::ReductionHistory] * history / HISTORY_LIMIT;
            if !node.threats.is_empty() && !node.threats.contains(mv.to()) {
                amount += params[Param::ReductionIgnoredThreat];
            }
            if params[Param::ReductionTwo] != 0
                && mv.from().is_none()
                && any(two_makers(self.rules.board(), node.position.mover(), self.rules.empty(node.position)))
                    .contains(mv.to())
            {
                amount -= params[Param::ReductionTwo];
            }
        }
        if node.estimate <= node.window.alpha {
            amount += params[Param::ReductionCut];
        }
        (amount / SIXTEENTHS - i32::from(PV)).clamp(0, node.depth - 2)
    }
}
