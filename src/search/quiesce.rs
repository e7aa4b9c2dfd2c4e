//! The quiescence search, which plays out the mills at the horizon.

use super::node::Window;
use super::order::Picker;
use super::score::{MAX_PLY, Value};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::eval::patterns::{mill_points, threats};
use crate::params::Param;
use crate::rules::{Bitboard, Move, Position};

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The better of the evaluation and what the mover gets by closing a mill.
    #[inline(always)]
    pub fn quiesce(&mut self, position: &Position, ply: usize, window: Window) -> Result<Value, Stopped> {
        self.cpu.run(
            #[inline(always)]
            || {
                if let Some(value) = self.settled(ply, position) {
                    return Ok(value);
                }
                let standing = self.evaluate(ply, position);
                if self.params[Param::QuiescenceBlocks] > 0
                    && position.mover_hand() > 0
                    && ply < MAX_PLY - 1
                    && mill_points(&self.rules, position).is_empty()
                {
                    let threats = threats(&self.rules, position);
                    if threats.len() == 1
                        && (self.params[Param::QuiescenceBlocks] == 1 || (standing - window.alpha).abs() < 40)
                    {
                        let mv = Move::new(None, threats.into_iter().next().unwrap());
                        let child = self.step(ply, position, Some(mv))?;
                        return Ok(-self.quiesce_again(&child, ply + 1, window.flip())?);
                    }
                }
                if standing >= window.beta
                    || mill_points(&self.rules, position).is_empty()
                    || ply >= MAX_PLY - 1
                {
                    return Ok(standing);
                }
                self.cpu.run(
                    #[inline(always)]
                    || self.close_mills(position, ply, window, standing),
                )
            },
        )
    }

    #[inline(always)]
    fn quiesce_again(&mut self, position: &Position, ply: usize, window: Window) -> Result<Value, Stopped> {
        self.quiesce(position, ply, window)
    }

    #[inline(always)]
    fn close_mills(
        &mut self,
        position: &Position,
        ply: usize,
        mut window: Window,
        mut best: Value,
    ) -> Result<Value, Stopped> {
        let (stack, clues) = self.ordering(ply, position, Bitboard::EMPTY);
        let mut picker = Picker::mills(stack, &clues);
        for _ in 0..self.params[Param::QuiescenceMoves] {
            let Some(mv) = picker.next_generated(&mut self.space.moves) else { break };
            window.alpha = window.alpha.max(best);
            let child = self.step(ply, position, Some(mv))?;
            best = best.max(-self.quiesce(&child, ply + 1, window.flip())?);
            if best >= window.beta {
                break;
            }
        }
        picker.finish(&mut self.space.moves);
        Ok(best)
    }
}
