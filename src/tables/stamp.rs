//! The rules that a file's values depend on, as its header spells them.

use crate::rules::{RuleOption, Rules};

/// The rules as far as they bear on positions of up to `men` men, with some in hand if `placing`.
pub(super) fn stamp(rules: &Rules, men: u32, placing: bool) -> String {
    let spelt = |option: RuleOption| format!("{} {}", option.name(), rules.get(option));
    // No wildcard: a new option does not compile until someone decides whether tables depend on it.
    let part = |&option: &RuleOption| match option {
        RuleOption::Variant => Some(rules.variant().to_string()),
        RuleOption::Flying => Some(format!("Flying {}", if rules.flying() { "on" } else { "off" })),
        RuleOption::CapturePerMill => (placing || rules.board().has_diagonals()).then(|| spelt(option)),
        RuleOption::FullBoard => (men >= rules.board().points().len()).then(|| spelt(option)),
        // Files from before these options have no word of them.
        RuleOption::MillReturn | RuleOption::TakeFromMills => {
            (rules.get(option) != option.default_value()).then(|| spelt(option))
        }
        RuleOption::Repetitions
        | RuleOption::NoProgressPlies
        | RuleOption::EndgamePlies
        | RuleOption::RuleSet => None,
    };
    RuleOption::ALL.iter().filter_map(part).collect::<Vec<_>>().join(", ")
}
