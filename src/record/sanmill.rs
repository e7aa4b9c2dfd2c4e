//! The rules that Sanmill's app means by the names in its `Variant` tag.

use super::error::Cause;
use crate::rules::{RuleOption, Rules, Variant, is_same_name};

/// The names that mean more there than here, with the options that they imply.
const IMPLIED: [(&str, &[(RuleOption, &str)]); 2] = [
    ("Twelve Men's Morris", &[(RuleOption::FullBoard, "loss")]),
    // Its endgame limit counts plies, and so is half of the sport's.
    ("Morabaraba", &[(RuleOption::MillReturn, "if-broken"), (RuleOption::EndgamePlies, "10")]),
];

/// Whether this is the app's word for rules that it has no name for.
pub(super) fn is_custom(name: &str) -> bool {
    is_same_name(name, "Custom")
}

/// `rules` with the variant of that name, as it is meant in a record with that `Site` tag.
pub(super) fn with_variant(mut rules: Rules, name: &str, site: Option<&str>) -> Result<Rules, Cause> {
    let implied = implied_options(name, site);
    // The app's morabaraba is not the sport's.
    rules.set(RuleOption::Variant, if implied.is_empty() { name } else { Variant::Twelve.name() })?;
    for &(option, value) in implied {
        rules.set(option, value)?;
    }
    Ok(rules)
}

/// The name by which a record with that `Site` tag calls these rules.
pub(super) fn title(rules: &Rules, site: Option<&str>) -> &'static str {
    let is_meant = |name: &&str| {
        let implied = implied_options(name, site);
        !implied.is_empty() && implied.iter().all(|&(option, value)| rules.get(option) == value)
    };
    let own =
        IMPLIED.iter().map(|&(name, _)| name).filter(|_| rules.variant() == Variant::Twelve).find(is_meant);
    own.unwrap_or(rules.variant().title())
}

/// The options that a variant's name sets in a record with that `Site` tag.
pub(super) fn implied_options(name: &str, site: Option<&str>) -> &'static [(RuleOption, &'static str)] {
    let is_sanmill = site.is_some_and(|site| is_same_name(site, "Sanmill"));
    IMPLIED
        .iter()
        .find(|(known, _)| is_sanmill && is_same_name(known, name))
        .map_or(&[], |(_, options)| options)
}
