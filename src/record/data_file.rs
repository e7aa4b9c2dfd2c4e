//! The comment lines that head the files of positions and openings that we write: a version, and the rules.

use crate::rules::{RuleError, RuleOption, Rules, Variant};
use crate::text::excerpt;

/// The first line, before the version.
pub(crate) const SIGNATURE: &str = "# merels data";
pub(crate) const VERSION: u32 = 1;
/// The line that gives the rules, as `Name=value` words.
const RULES_LINE: &str = "# rules";

#[derive(Debug, thiserror::Error)]
pub(crate) enum HeaderError {
    #[error("the data is of version '{0}', and this program reads version {VERSION}")]
    Version(String),
    #[error("'{0}' is no rule option")]
    UnknownRule(String),
    #[error("this file is for {option} {stated}, not for {option} {given}")]
    Contradicted { option: &'static str, stated: String, given: String },
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// The comment line after which these rules hold.
#[cfg(feature = "cli")]
pub(crate) fn rules_line(rules: &Rules) -> String {
    let options: String =
        rules.changed_options().map(|(option, value)| format!(" {}={value}", option.name())).collect();
    format!("{RULES_LINE} {}={}{options}", RuleOption::Variant.name(), rules.variant())
}

/// The rules that hold after a comment line. Any other comment leaves them as they are.
#[cfg(feature = "cli")]
pub(crate) fn rules_after(comment: &str, rules: Rules) -> Result<Rules, HeaderError> {
    Ok(read(comment, rules)?.unwrap_or(rules))
}

/// The same, but `None` for a comment that is no line of a header.
pub(super) fn read(comment: &str, rules: Rules) -> Result<Option<Rules>, HeaderError> {
    // A spreadsheet pads the line with empty cells.
    let is_gap = |c: char| c.is_whitespace() || ",;|\"".contains(c);
    let comment = comment.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let comment = comment.to_ascii_lowercase();
    if let Some(version) = comment.strip_prefix(SIGNATURE).map(str::trim) {
        let is_known = version.parse() == Ok(VERSION);
        return is_known.then_some(Some(rules)).ok_or_else(|| HeaderError::Version(excerpt(version)));
    }
    if let Some(variant) = variant_of_sample(&comment) {
        return Ok(Some(rules.with_variant(variant)));
    }
    let mut settings = comment.strip_prefix(RULES_LINE).unwrap_or_default().split_whitespace().peekable();
    if !settings.peek().is_some_and(|first| first.contains('=')) {
        return Ok(None);
    }
    let mut rules = Rules::default();
    for setting in settings {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        rules.set(RuleOption::find(name).ok_or_else(|| HeaderError::UnknownRule(excerpt(name)))?, value)?;
    }
    Ok(Some(rules))
}

/// Stored exams and books begin `# six: position; ...` or `# six: openings ...`, and name no other rule.
fn variant_of_sample(comment: &str) -> Option<Variant> {
    let (name, what) = comment.strip_prefix("# ")?.split_once(": ")?;
    name.parse().ok().filter(|_| what.starts_with("position") || what.starts_with("openings"))
}

/// Refuses a file's rules if they differ in an option that the caller has chosen.
pub(super) fn check_choices(stated: &Rules, given: &Rules) -> Result<(), HeaderError> {
    let differs = |&&option: &&RuleOption| given.is_chosen(option) && stated.get(option) != given.get(option);
    RuleOption::ALL.iter().find(differs).map_or(Ok(()), |&option| {
        let (stated, given) = (stated.get(option), given.get(option));
        Err(HeaderError::Contradicted { option: option.name(), stated, given })
    })
}
