//! The match that shows whether new weights are a gain.

use crate::params::{Overrides, Param};
use crate::rules::Rules;

/// A file for `merels match`: an SPRT of the weights file at the path `new` against the values `old`.
/// Those are spelt out, as their file may be the very one that the new ones replace.
pub fn new_against_old(rules: Rules, new: &str, old: &Overrides, concurrency: usize) -> String {
    let (variant, new) = (rules.variant(), toml::Value::from(new));
    let options: String =
        rules.changed_options().map(|(option, value)| format!("{} = \"{value}\"\n", option.key())).collect();
    let values = old.over_defaults(variant);
    let others = old.iter().map(|(param, _)| param).filter(|param| !param.is_weight());
    let old: String = Param::weights()
        .chain(others)
        .map(|param| format!("{} = {}\n", param.name(), values[param]))
        .collect();
    format!(
        r#"variant = "{variant}"
{options}games = 20000
limit = "nodes 10000"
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
