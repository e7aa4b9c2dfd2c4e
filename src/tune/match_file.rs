//! The match that shows whether new values of the tunables are a gain.

use crate::arena::limit::Limit;
use crate::params::{Overrides, Param};
use crate::rules::{RuleOption, Rules};

/// An SPRT of a weights file against the values that its run began with.
pub struct Test<'a> {
    pub rules: Rules,
    pub limit: Limit,
    pub old: &'a Overrides,
    /// Whether the file sets weights. Any weight selects the hand-written evaluation, so the old
    /// engine then gets them too, and the match measures only the change.
    pub sets_weights: bool,
}

impl Test<'_> {
    /// A file for `merels match`, in which the new engine reads the weights file at the path `new`.
    pub fn to_toml(&self, new: &str, concurrency: usize) -> String {
        let (variant, limit, new) = (self.rules.variant(), self.limit, toml::Value::from(new));
        let rule = |(option, value): (RuleOption, _)| format!("{} = \"{value}\"\n", option.key());
        let rules: String = self.rules.changed_options().map(rule).collect();
        let old = self.old_options();
        format!(
            r#"variant = "{variant}"
{rules}games = 20000
limit = "{limit}"
concurrency = {concurrency}

[sprt]
elo0 = 0
elo1 = 10

[[engine]]
name = "new"
options = {{ WeightsFile = {new} }}

[[engine]]
name = "old"

[engine.options]
{old}"#
        )
    }

    /// They are spelt out, as they may come from no file.
    fn old_options(&self) -> String {
        let values = self.old.over_defaults(self.rules.variant());
        let weights = Param::weights().filter(|_| self.sets_weights);
        let others = self.old.iter().map(|(param, _)| param).filter(|param| !param.is_weight());
        weights.chain(others).map(|param| format!("{} = {}\n", param.name(), values[param])).collect()
    }
}
