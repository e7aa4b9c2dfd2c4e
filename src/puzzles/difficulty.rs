//! How hard a puzzle is and how good its solver, both on the scale of `UCI_Elo`.

use serde::{Deserialize, Serialize};

use crate::engine::{Engine, EngineOption, Limits, Signals};
use crate::rules::{Game, Move};
use crate::search::Skill;

/// Few levels reach this before their own depth.
const NODES: u64 = 30_000;
const HARDEST: u32 = 3000;

/// The chance that a player with this rating solves a puzzle.
fn chance(rating: u32, difficulty: u32) -> f64 {
    1.0 / (1.0 + 10_f64.powf((f64::from(difficulty) - f64::from(rating)) / 400.0))
}

/// Lets each `Skill` below the top try once, and gives the difficulty at which so many are expected
/// to succeed. It leaves the engine at full strength.
pub(super) fn measure(engine: &mut Engine, game: &Game, solution: Move, signals: &Signals) -> u32 {
    let mut choice_at = |level| {
        for option in [EngineOption::Skill(level), EngineOption::Seed(u64::from(Skill::MAX - level))] {
            engine.set(option).expect("a level and a seed are always taken");
        }
        engine.new_game();
        (level < Skill::MAX).then(|| engine.search(game, &Limits::nodes(NODES), signals, drop).best)?
    };
    let solved = (0..=Skill::MAX).filter(|&level| choice_at(level) == Some(solution)).count();
    let expected = |difficulty| Skill::RATINGS.iter().map(|&rating| chance(rating, difficulty)).sum::<f64>();
    // A half either way keeps the puzzles that all solve, or none, on the scale.
    let solved = (solved as f64).clamp(0.5, Skill::RATINGS.len() as f64 - 0.5);
    (0..HARDEST).step_by(10).find(|&difficulty| expected(difficulty) <= solved).unwrap_or(HARDEST)
}

/// A user's rating at puzzles.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rating {
    pub rating: u32,
    /// The puzzles that it rests on.
    pub count: u32,
}

impl Default for Rating {
    fn default() -> Self {
        Self { rating: 1000, count: 0 }
    }
}

impl Rating {
    /// The first puzzles move it most, so that it soon finds its level.
    pub fn after(self, difficulty: u32, is_solved: bool) -> Self {
        let step = (1200.0 / (f64::from(self.count) + 6.0)).max(30.0);
        let rating = f64::from(self.rating) + step * (f64::from(is_solved) - chance(self.rating, difficulty));
        Self { rating: (rating.round() as u32).min(HARDEST), count: self.count.saturating_add(1) }
    }
}
