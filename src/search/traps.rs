//! Without tables, in a level game: a small bonus for the moves after which a fallible opponent
//! most likely goes wrong.
//!
//! The hand-written evaluation stands in for that opponent, and the network says which of its
//! replies lose.

use super::root::RootMove;
use super::score::Value;
use super::static_eval::Status;
use super::worker::{Stopped, Worker};
use crate::cpu::{Cpu, Portable};
use crate::eval::{Evaluator, Handwritten};
use crate::params::Param;
use crate::patterns::Patterns;
use crate::rules::Position;

/// The depth after which the game is known to be level, and how far from zero its value may be.
pub const FIRST_DEPTH: i32 = 4;
pub const LEVEL: Value = 45;
/// A reply that looks so much worse than the best is a sixteenth as likely.
const TEMPERATURE: f32 = 60.0;
/// Between these values of ours a reply goes from sound to losing.
const SOUND: Value = 25;
const LOSING: Value = 125;

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The bonus of each move.
    pub fn trap_bonuses(&mut self, moves: &[RootMove]) -> Result<Vec<Value>, Stopped> {
        let (root, opponent) = (self.job.game.position(), Handwritten::new(self.params.clone()));
        let most = self.params[Param::TrapBonus] as f32;
        let bonus = |root_move: &RootMove| {
            Ok((most * self.chance_of_mistake(&root.play(root_move.mv), &opponent)?) as Value)
        };
        moves.iter().map(bonus).collect()
    }

    /// Only plain arithmetic is used, which gives the same floats on every machine.
    fn chance_of_mistake(&mut self, position: &Position, opponent: &Handwritten) -> Result<f32, Stopped> {
        let mut replies = Vec::new();
        for reply in self.rules.moves(position) {
            let child = self.step(1, position, reply)?;
            let eval = self.static_eval(&child);
            if matches!(eval.status(), Status::Lost | Status::Drawn) {
                return Ok(0.0);
            }
            let looks = opponent.evaluate(Portable, &Patterns::new(self.masks, &child));
            replies.push((
                looks,
                (eval.evaluation().clamp(SOUND, LOSING) - SOUND) as f32 / (LOSING - SOUND) as f32,
            ));
        }
        let Some(best) = replies.iter().map(|&(looks, _)| looks).min() else { return Ok(0.0) };
        let (mut mistakes, mut all) = (0.0, 0.0);
        for (looks, danger) in replies {
            let appeal = TEMPERATURE / (TEMPERATURE + (looks - best) as f32);
            let weight = (appeal * appeal) * (appeal * appeal);
            (mistakes, all) = (mistakes + weight * danger, all + weight);
        }
        Ok(mistakes / all)
    }
}
