//! Ending a game early when both engines' scores agree on its result.

use std::num::NonZeroUsize;

use serde::Deserialize;

use super::Turn;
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
        let is_level = |score: Option<i64>| score.is_some_and(|score| score.abs() <= self.score.into());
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
        let is_lost = |score: Option<i64>| score.is_some_and(|score| -score >= self.score.into());
        last_movers_scores(turns, self.plies).is_some_and(|mut scores| scores.all(is_lost))
    }
}

/// The scores of the last `plies` turns as the last mover sees them, if so many were played.
fn last_movers_scores(turns: &[Turn], plies: NonZeroUsize) -> Option<impl Iterator<Item = Option<i64>>> {
    let recent = &turns[turns.len().checked_sub(plies.get())?..];
    Some(recent.iter().rev().zip([1, -1].into_iter().cycle()).map(|(turn, sign)| {
        turn.score.map(|score| match score {
            Score::Cp(cp) => sign * i64::from(cp),
            Score::Mate(moves) if moves > 0 => sign * i64::MAX,
            Score::Mate(_) => -sign * i64::MAX,
        })
    }))
}
