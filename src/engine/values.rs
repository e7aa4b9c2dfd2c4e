//! The values of the engine's options, and what follows from them.

use std::time::Duration;

use super::options::{DEFAULT_OVERHEAD, Evaluation, TableChoice};
use crate::params::{Overrides, Params, WeightsFile};
use crate::rules::{Position, Variant};
use crate::search::Skill;

/// The values of the options that need no memory of their own.
#[derive(Debug)]
pub(super) struct Options {
    pub multi_pv: usize,
    pub overhead: Duration,
    pub skill: Skill,
    /// Whether `elo` takes the place of the skill's level.
    pub limits_strength: bool,
    pub elo: u32,
    pub shows_chances: bool,
    pub evaluation: Evaluation,
    pub table_choice: TableChoice,
    pub own_book: bool,
    pub weights_file: WeightsFile,
    pub by_name: Overrides,
}

impl Options {
    pub fn new() -> Self {
        Self {
            multi_pv: 1,
            overhead: DEFAULT_OVERHEAD,
            skill: Skill { level: Skill::MAX, seed: 0 },
            limits_strength: false,
            elo: Skill::LEAST_ELO,
            shows_chances: false,
            evaluation: Evaluation::Default,
            table_choice: TableChoice::Traps,
            own_book: true,
            weights_file: WeightsFile::default(),
            by_name: Overrides::default(),
        }
    }

    pub fn params(&self, variant: Variant) -> Params {
        let mut params = self.weights_file.values.over_defaults(variant);
        self.by_name.apply(&mut params);
        params
    }

    pub fn is_full_strength(&self) -> bool {
        self.skill.is_full() && !self.limits_strength
    }

    /// The skill for one move.
    pub fn skill_in(&self, position: &Position) -> Skill {
        if self.limits_strength { Skill::rated(self.elo, self.skill.seed, position) } else { self.skill }
    }

    /// The evaluation in force: whoever sets its weights wants the hand-written one, and the skill
    /// levels below the top are measured on it.
    pub fn evaluation(&self) -> Evaluation {
        let has_weights = self.weights_file.values.has_weights() || self.by_name.has_weights();
        if has_weights || !self.is_full_strength() { Evaluation::Handwritten } else { self.evaluation }
    }
}
