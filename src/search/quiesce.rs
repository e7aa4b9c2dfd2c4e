//! The quiescence search, which plays out mills and forced blocks at the horizon.

use super::generate::likeliest_mill;
use super::glance::{Glance, State, block};
use super::node::Window;
use super::score::{INFINITE, Value};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Survey};
use crate::rules::{Move, Position};

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The value of an unfinished position once it has calmed down.
    #[inline(always)]
    pub fn quiesce(
        &mut self,
        position: &Position,
        glance: Glance,
        ply: usize,
        window: Window,
    ) -> Result<Value, Stopped> {
        let standing = match glance.state() {
            State::Block => -INFINITE,
            State::Mill if glance.evaluation() < window.beta => glance.evaluation(),
            _ => return Ok(glance.evaluation()),
        };
        self.cpu.run(
            #[inline(always)]
            move || self.resolve(position, ply, window, standing),
        )
    }

    /// The better of `standing` and one mill or block: in matches, more were not worth their nodes.
    #[inline(always)]
    fn resolve(
        &mut self,
        position: &Position,
        ply: usize,
        window: Window,
        standing: Value,
    ) -> Result<Value, Stopped> {
        let survey = Survey::new(self.terrain, position);
        let mv = if standing == -INFINITE {
            block(&survey).map(|to| Move::new(None, to))
        } else {
            likeliest_mill(&self.rules, &survey)
        };
        let Some(mv) = mv else { return Ok(standing) };
        let child = self.step(ply, position, mv)?;
        let window = Window { alpha: window.alpha.max(standing), ..window };
        Ok(standing.max(-self.search::<false>(&child, ply + 1, 0, window.flip())?))
    }
}
