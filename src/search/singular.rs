//! The singular extension: a move on which everything hangs is searched a ply deeper.

use super::blend::Blend;
use super::hash::{Bound, Entry};
use super::node::Node;
use super::order::MovePicker;
use super::score::{Value, Window};
use super::worker::{Stopped, Worker};
use crate::cpu::{Cpu, outlined};
use crate::eval::Evaluator;
use crate::params::Param;
use crate::patterns::Patterns;
use crate::rules::Move;

/// The plies by which the hash's knowledge may fall short of the node's depth.
const DEPTH_SLACK: i32 = 3;
/// No line is extended that is decided, or this long already.
const DECIDED: Value = 1_000;
const LONGEST_LINE: usize = 40;

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The move of the node's `entry`, if a search of half the depth finds no other that comes near it.
    #[inline(always)]
    pub fn singular_move(
        &mut self,
        node: &Node,
        entry: Option<Entry>,
        blend: Blend,
    ) -> Result<Option<Move>, Stopped> {
        if !E::IS_NETWORK || node.depth < self.params[Param::SingularDepth] || node.ply >= LONGEST_LINE {
            return Ok(None);
        }
        let is_telling = |entry: &Entry| {
            entry.is(Bound::Lower)
                && entry.depth() + DEPTH_SLACK >= node.depth
                && entry.value().abs() < DECIDED
        };
        let Some((best, value)) =
            entry.filter(is_telling).and_then(|entry| Some((entry.best()?, entry.value())))
        else {
            return Ok(None);
        };
        let window = blend.window_for_moves(Window::above(value - self.params[Param::SingularMargin]));
        let has_rival = outlined!(self.cpu, self.another_move_beats(node, best, window))?;
        Ok((!has_rival).then_some(best))
    }

    #[inline(always)]
    fn another_move_beats(&mut self, node: &Node, best: Move, window: Window) -> Result<bool, Stopped> {
        let (patterns, mut picker) = (Patterns::new(self.masks, node.position), MovePicker::new(None, false));
        while let Some(mv) = self.pick(&mut picker, node.ply, &patterns) {
            if mv != best {
                self.count_move(node.ply, mv)?;
                let child = node.position.play(mv);
                if -self.search::<false>(&child, node.ply + 1, (node.depth - 3) / 2, window.flip())?
                    > window.alpha
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
