//! Ending a game early when both engines' scores agree on its result.

use std::num::NonZeroUsize;

use serde::Deserialize;

use super::player::{Bound, Turn};
use crate::engine::Score;

/// A draw, once the last `plies` scores are all within `score` of zero.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DrawRule {
    /// The plies that a game lasts at least.
    pub after: usize,
    pub plies: NonZeroUsize,
    pub score: u32,
}

impl Default for DrawRule {
    fn default() -> Self {
        Self { after: 40, plies: const { NonZeroUsize::new(20).unwrap() }, score: 10 }
    }
}

impl DrawRule {
    pub(super) fn applies(&self, turns: &[Turn], plies_played: usize) -> bool {
        let is_level = |span: Span| span.most.max(-span.least) <= self.score.into();
        plies_played >= self.after
            && last_movers_scores(turns, self.plies).is_some_and(|mut scores| scores.all(is_level))
    }
}

/// A resignation, once the last `plies` scores all put the same side `score` or more behind.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ResignRule {
    pub plies: NonZeroUsize,
    pub score: u32,
}

impl Default for ResignRule {
    fn default() -> Self {
        Self { plies: const { NonZeroUsize::new(8).unwrap() }, score: 400 }
    }
}

impl ResignRule {
    /// Whether the side that moved last resigns.
    pub(super) fn applies(&self, turns: &[Turn]) -> bool {
        let is_lost = |span: Span| -span.most >= self.score.into();
        last_movers_scores(turns, self.plies).is_some_and(|mut scores| scores.all(is_lost))
    }
}

/// The least and the most that a score allows. A mate is beyond any number.
struct Span {
    least: i64,
    most: i64,
}

impl Span {
    const ANY: Self = Self { least: -i64::MAX, most: i64::MAX };

    /// For the side that played the turn.
    fn of(turn: &Turn) -> Self {
        let score = match turn.score {
            None => return Self::ANY,
            Some(Score::Cp(cp)) => i64::from(cp),
            Some(Score::Mate(1..)) => i64::MAX,
            Some(Score::Mate(_)) => -i64::MAX,
        };
        match turn.bound {
            None => Self { least: score, most: score },
            Some(Bound::Lower) => Self { least: score, ..Self::ANY },
            Some(Bound::Upper) => Self { most: score, ..Self::ANY },
        }
    }

    fn for_opponent(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

/// The scores of the last `plies` turns as the last mover sees them, if so many were played.
fn last_movers_scores(turns: &[Turn], plies: NonZeroUsize) -> Option<impl Iterator<Item = Span>> {
    let recent = turns[turns.len().checked_sub(plies.get())?..].iter().rev().map(Span::of);
    Some(recent.enumerate().map(|(ago, span)| if ago % 2 == 0 { span } else { span.for_opponent() }))
}
