//! What a position shows without a search, and a small cache of that.
//!
//! Most nodes need nothing more, and Morris transposes so freely that most have been seen before.

use super::score::{MAX_EVAL, Value};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Survey};
use crate::rules::{Ending, FEWEST_MEN, Point, Position};

/// What kind of position it is, its past aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// None of the others: the evaluation can be taken at its word.
    Calm,
    /// The mover can close a mill.
    Mill,
    /// The mover has to place a man against a threat.
    Block,
    /// The mover has lost. No move can end the game the other way round.
    Lost,
    /// The board is full, and that is a draw.
    Drawn,
}

/// From the low end: the evaluation in 16 bits, the state in 3, and the top of the position's key.
#[derive(Clone, Copy, Debug)]
pub struct Glance(u64);

const KEY_SHIFT: u32 = 19;

impl Glance {
    #[inline(always)]
    fn new(key: u64, state: State, evaluation: Value) -> Self {
        Self(key >> KEY_SHIFT << KEY_SHIFT | (state as u64) << 16 | u64::from(evaluation as u16))
    }

    #[inline(always)]
    pub fn evaluation(self) -> Value {
        (self.0 as i16).into()
    }

    #[inline(always)]
    pub fn state(self) -> State {
        match self.0 >> 16 & 7 {
            0 => State::Calm,
            1 => State::Mill,
            2 => State::Block,
            3 => State::Lost,
            _ => State::Drawn,
        }
    }
}

/// 128 KiB, to stay in the processor's second-level cache.
const SLOTS: usize = 1 << 14;

/// It holds nothing that a search could not work out again, so it changes no result, and has to
/// be cleared only for other rules or another evaluation.
#[derive(Debug)]
pub struct Glances(Box<[u64; SLOTS]>);

impl Glances {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the length is right"))
    }
}

/// The point that stops the opponent's only threat, if the mover can place a man there.
#[inline(always)]
pub fn block(survey: &Survey) -> Option<Point> {
    let threats = survey.threats();
    threats.into_iter().next().filter(|_| (threats.len() == 1) & (survey.position.mover_hand() > 0))
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    #[inline(always)]
    pub fn glance(&mut self, position: &Position) -> Glance {
        let (key, slot) = (position.key(), position.key() as usize % SLOTS);
        let cached = self.space.glances.0[slot];
        if (cached ^ key) >> KEY_SHIFT == 0 {
            return Glance(cached);
        }
        let glance = self.cpu.run(
            #[inline(always)]
            || self.look(position),
        );
        self.space.glances.0[slot] = glance.0;
        glance
    }

    #[inline(always)]
    fn look(&self, position: &Position) -> Glance {
        let survey = Survey::new(self.terrain, position);
        let can_slide = !(survey.near() & survey.empty).ours().is_empty();
        let surely_goes_on = can_slide && position.mover_total() >= FEWEST_MEN && !self.rules.line_wins();
        if !surely_goes_on && let Some(outcome) = self.rules.outcome(position) {
            let state = if outcome.ending == Ending::FullBoard { State::Drawn } else { State::Lost };
            return Glance::new(position.key(), state, 0);
        }
        let state = match (survey.mill_points.ours().is_empty(), block(&survey)) {
            (false, _) => State::Mill,
            (true, Some(_)) => State::Block,
            (true, None) => State::Calm,
        };
        Glance::new(
            position.key(),
            state,
            self.evaluator.evaluate(self.cpu, &survey).clamp(-MAX_EVAL, MAX_EVAL),
        )
    }
}
