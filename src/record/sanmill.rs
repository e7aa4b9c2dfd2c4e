//! The rules that Sanmill's app means by the names in its `Variant` tag.

use super::error::Cause;
use crate::rules::{RuleOption, Rules, Variant, is_same_name};

/// The names that mean more there than here, with the options that they imply.
const IMPLIED: [(&str, &[(RuleOption, &str)]); 2] = [
    ("Twelve Men's Morris", &[(RuleOption::FullBoard, "loss")]),
    // Its endgame limit counts plies, and so is half of the sport's.
    ("Morabaraba", &[(RuleOption::MillReturn, "forbidden"), (RuleOption::EndgamePlies, "10")]),
];

/// The games that need a rule which we lack, and that rule.
const UNPLAYED: [(&str, &str); 10] = [
    ("Cham Gonu", MARKED_MEN),
    ("Cheng San Qi", MARKED_MEN),
    ("Da San Qi", MARKED_MEN),
    ("Dooz", "a mill closed while placing takes a man from the hand"),
    ("El Filja", "men are taken only after all are placed, by the count of mills"),
    ("Mul-Mulan", "a man that steps between two others takes them"),
    ("Nerenchi", "the second player makes the first move once the men are placed"),
    ("One-Time Mill", MILL_COUNTS_ONCE),
    ("Russian Mill", MILL_COUNTS_ONCE),
    ("Zhi Qi", MARKED_MEN),
];
const MARKED_MEN: &str = "a man taken while placing blocks its point until all are placed";
const MILL_COUNTS_ONCE: &str = "each mill takes a man only once";

/// Whether this is the app's word for rules that it has no name for.
pub(super) fn is_custom(name: &str) -> bool {
    is_same_name(name, "Custom")
}

/// `rules` with the variant of that name, as it is meant in a record with that `Site` tag.
pub(super) fn with_variant(mut rules: Rules, name: &str, site: Option<&str>) -> Result<Rules, Cause> {
    if let Some(&(name, rule)) = UNPLAYED.iter().find(|(known, _)| is_same_name(known, name)) {
        return Err(Cause::Unplayed { name, rule });
    }
    let implied = implied_options(name, site);
    // The app's morabaraba is not the sport's.
    rules.set(RuleOption::Variant, if implied.is_empty() { name } else { Variant::Twelve.name() })?;
    for &(option, value) in implied {
        rules.set(option, value)?;
    }
    Ok(rules)
}

/// The options that a variant's name sets in a record with that `Site` tag.
pub(super) fn implied_options(name: &str, site: Option<&str>) -> &'static [(RuleOption, &'static str)] {
    let is_sanmill = site.is_some_and(|site| is_same_name(site, "Sanmill"));
    IMPLIED
        .iter()
        .find(|(known, _)| is_sanmill && is_same_name(known, name))
        .map_or(&[], |(_, options)| options)
}
