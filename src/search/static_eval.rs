//! A position's static evaluation and status, and the cache that holds them.
//!
//! Most nodes need nothing more, and Morris transposes so freely that most have been seen before.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{MAX_EVAL, Value};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::patterns::Patterns;
use crate::rules::{Ending, FEWEST_MEN, Rules};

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
/// In place of an evaluation that was not needed.
const SKIPPED: Value = i16::MIN as Value;

/// What a node reads of its evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Full,
    /// Nothing if the move is forced, since the quiescence search then plays it.
    Horizon,
}

impl StaticEval {
    #[inline(always)]
    pub fn of(
        cpu: impl Cpu,
        evaluator: &impl Evaluator,
        rules: &Rules,
        patterns: &Patterns,
        need: Need,
    ) -> Self {
        let position = patterns.position;
        let can_slide = !(patterns.near() & patterns.empty).ours().is_empty();
        let surely_goes_on = can_slide && position.mover_total() >= FEWEST_MEN && !rules.line_wins();
        if !surely_goes_on && let Some(outcome) = rules.outcome(position) {
            let status = if outcome.ending == Ending::FullBoard { Status::Drawn } else { Status::Lost };
            return Self::new(status, 0);
        }
        let status = match (patterns.mill_points.ours().is_empty(), patterns.forced_block()) {
            _ if position.has_customs() && rules.is_interlude(position) => Status::Interlude,
            (false, _) => Status::CanMill,
            (true, Some(_)) => Status::MustBlock,
            (true, None) => Status::Quiet,
        };
        if need == Need::Horizon && matches!(status, Status::MustBlock | Status::Interlude) {
            return Self::new(status, SKIPPED);
        }
        Self::new(status, evaluator.evaluate(cpu, patterns).clamp(-MAX_EVAL, MAX_EVAL))
    }

    #[inline(always)]
    fn new(status: Status, evaluation: Value) -> Self {
        Self((status as u64) << 16 | u64::from(evaluation as u16))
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

/// The evaluations of all threads. It holds nothing that a search could not work out again, so it
/// changes no result, and has to be cleared only for other rules or another evaluation.
#[derive(Clone, Copy)]
pub struct EvalCache<'a>(pub &'a [AtomicU64; EVAL_SLOTS]);

/// 2 MiB. Even from the third-level cache a slot comes much sooner than the network's value.
pub const EVAL_SLOTS: usize = 1 << 18;
/// The hand-written terms are so cheap that they gain only from the second-level cache.
const NEAR_SLOTS: usize = 1 << 14;

impl EvalCache<'_> {
    /// The entry of a position, which `compute` makes if the cache lacks it.
    #[inline(always)]
    pub fn get_or_insert_with<E: Evaluator>(
        self,
        key: u64,
        need: Need,
        compute: impl FnOnce() -> StaticEval,
    ) -> StaticEval {
        let slot = &self.0[key as usize % if E::IS_NETWORK { EVAL_SLOTS } else { NEAR_SLOTS }];
        let found = StaticEval(slot.load(Relaxed));
        if (found.0 ^ key) >> KEY_SHIFT == 0 && (need == Need::Horizon || found.evaluation() != SKIPPED) {
            return found;
        }
        let computed = compute();
        slot.store(key >> KEY_SHIFT << KEY_SHIFT | computed.0, Relaxed);
        computed
    }
}
