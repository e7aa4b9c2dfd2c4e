//! The quiescence search, which plays out mills and forced blocks at the horizon.

use super::score::{INFINITE, MAX_EVAL, Value, Window};
use super::static_eval::{StaticEval, Status};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::patterns::Patterns;
use crate::patterns::movegen::best_mill;
use crate::rules::{Move, Position};

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The value of an unfinished position once it is quiet.
    #[inline(always)]
    pub fn quiesce(
        &mut self,
        position: &Position,
        eval: StaticEval,
        ply: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let stand_pat = match eval.status() {
            Status::MustBlock | Status::Interlude => -INFINITE,
            Status::CanMill if eval.evaluation() < window.beta => eval.evaluation(),
            _ => return Ok(eval.evaluation()),
        };
        self.cpu.run(
            #[inline(always)]
            move || self.search_forcing_move(position, ply, window, stand_pat),
        )
    }

    /// The better of `stand_pat` and one mill or block: in matches, more were not worth their nodes.
    #[inline(always)]
    fn search_forcing_move(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
        stand_pat: Value,
    ) -> Result<Value, Stopped> {
        let patterns = Patterns::new(self.masks, position);
        let mv = match patterns.forced_block().filter(|_| stand_pat == -INFINITE) {
            Some(to) => Some(Move::new(None, to)),
            None => best_mill(&self.rules, &patterns),
        };
        let Some(mv) = mv else { return Ok(stand_pat) };
        self.count_move(ply, mv)?;
        let child = position.play(mv);
        let window = Window { alpha: window.alpha.max(stand_pat), ..window };
        // A block that loses proves no loss, since the other moves have not been tried.
        Ok(stand_pat.max(-MAX_EVAL).max(-self.search::<false>(&child, ply + 1, 0, window.flip())?))
    }
}
