//! The values of the engine's options, and what follows from them.

use std::time::Duration;

use super::options::{DEFAULT_OVERHEAD, Evaluation, TableChoice};
use crate::params::{Overrides, Params, WeightsFile};
use crate::rules::Variant;
use crate::search::Skill;

/// The values of the options that need no memory of their own.
#[derive(Debug)]
pub(super) struct Options {
    pub multi_pv: usize,
    pub overhead: Duration,
    pub skill: Skill,
    pub evaluation: Evaluation,
    pub table_choice: TableChoice,
    pub weights_file: WeightsFile,
    pub by_name: Overrides,
}

impl Options {
    pub fn new() -> Self {
        Self {
            multi_pv: 1,
            overhead: DEFAULT_OVERHEAD,
            skill: Skill { level: Skill::MAX, seed: 0 },
            evaluation: Evaluation::Default,
            table_choice: TableChoice::Traps,
            weights_file: WeightsFile::default(),
            by_name: Overrides::default(),
        }
    }

    pub fn params(&self, variant: Variant) -> Params {
        let mut params = self.weights_file.values.over_defaults(variant);
        self.by_name.apply(&mut params);
        params
    }

    /// The evaluation in force: whoever sets its weights wants the hand-written one, and the skill
    /// levels below the top are measured on it.
    pub fn evaluation(&self) -> Evaluation {
        let has_weights = self.weights_file.values.has_weights() || self.by_name.has_weights();
        if has_weights || !self.skill.is_full() { Evaluation::Handwritten } else { self.evaluation }
    }
}
