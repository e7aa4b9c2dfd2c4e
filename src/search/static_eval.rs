//! A position's static evaluation and status, and the cache that holds them.
//!
//! Most nodes need nothing more, and Morris transposes so freely that most have been seen before.

use super::score::{MAX_EVAL, Value};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::patterns::Patterns;
use crate::rules::{Ending, FEWEST_MEN, Position, Rules};

/// What kind of position it is, its past aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// None of the others: the evaluation can be taken at its word.
    Quiet,
    /// The mover can close a mill.
    CanMill,
    /// The mover has to place a man against a threat.
    MustBlock,
    /// The mover can only pass, or remove a man, so the evaluation means little.
    Interlude,
    /// The mover has lost. No move can end the game the other way round.
    Lost,
    /// The board is full, and that is a draw.
    Drawn,
}

/// From the low end: the evaluation in 16 bits, the status in 3, and the top of the position's key.
#[derive(Clone, Copy, Debug)]
pub struct StaticEval(u64);

const KEY_SHIFT: u32 = 19;

impl StaticEval {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, evaluator: &impl Evaluator, rules: &Rules, patterns: &Patterns) -> Self {
        let position = patterns.position;
        let can_slide = !(patterns.near() & patterns.empty).ours().is_empty();
        let surely_goes_on = can_slide && position.mover_total() >= FEWEST_MEN && !rules.line_wins();
        if !surely_goes_on && let Some(outcome) = rules.outcome(position) {
            let status = if outcome.ending == Ending::FullBoard { Status::Drawn } else { Status::Lost };
            return Self::new(position.key(), status, 0);
        }
        let status = match (patterns.mill_points.ours().is_empty(), patterns.forced_block()) {
            _ if position.has_customs() && rules.is_interlude(position) => Status::Interlude,
            (false, _) => Status::CanMill,
            (true, Some(_)) => Status::MustBlock,
            (true, None) => Status::Quiet,
        };
        Self::new(position.key(), status, evaluator.evaluate(cpu, patterns).clamp(-MAX_EVAL, MAX_EVAL))
    }

    #[inline(always)]
    fn new(key: u64, status: Status, evaluation: Value) -> Self {
        Self(key >> KEY_SHIFT << KEY_SHIFT | (status as u64) << 16 | u64::from(evaluation as u16))
    }

    #[inline(always)]
    pub fn evaluation(self) -> Value {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub fn status(self) -> Status {
        match self.0 >> 16 & 7 {
            0 => Status::Quiet,
            1 => Status::CanMill,
            2 => Status::MustBlock,
            3 => Status::Interlude,
            4 => Status::Lost,
            _ => Status::Drawn,
        }
    }
}

/// 128 KiB, to stay in the processor's second-level cache.
const SLOTS: usize = 1 << 14;

/// It holds nothing that a search could not work out again, so it changes no result, and has to
/// be cleared only for other rules or another evaluation.
#[derive(Debug)]
pub struct EvalCache(Box<[u64; SLOTS]>);

impl EvalCache {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the length is right"))
    }

    /// The entry of a position, which `compute` makes if the cache lacks it.
    #[inline(always)]
    pub fn get_or_insert_with(
        &mut self,
        position: &Position,
        compute: impl FnOnce() -> StaticEval,
    ) -> StaticEval {
        let slot = &mut self.0[position.key() as usize % SLOTS];
        if (*slot ^ position.key()) >> KEY_SHIFT != 0 {
            *slot = compute().0;
        }
        StaticEval(*slot)
    }
}
