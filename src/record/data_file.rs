//! The comment lines that head a file of `datagen` or `puzzles`: its version and its rules.

use crate::rules::{RuleError, RuleOption, Rules};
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
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// The comment line after which these rules hold, whatever the reader's are.
pub(crate) fn rules_line(rules: &Rules) -> String {
    let options: String =
        rules.changed_options().map(|(option, value)| format!(" {}={value}", option.name())).collect();
    format!("{RULES_LINE} {}={}{options}", RuleOption::Variant.name(), rules.variant())
}

/// The rules that hold after a comment line. Any other comment leaves them as they are.
pub(crate) fn rules_after(comment: &str, rules: Rules) -> Result<Rules, HeaderError> {
    // A spreadsheet pads the line with empty cells.
    let is_gap = |c: char| c.is_whitespace() || ",;|\"".contains(c);
    if let Some(version) = comment.strip_prefix(SIGNATURE).map(|rest| rest.trim_matches(is_gap)) {
        return if version.parse() == Ok(VERSION) {
            Ok(rules)
        } else {
            Err(HeaderError::Version(excerpt(version)))
        };
    }
    let settings = comment.strip_prefix(RULES_LINE).unwrap_or_default().split(is_gap);
    let mut settings = settings.filter(|setting| !setting.is_empty()).peekable();
    if !settings.peek().is_some_and(|first| first.contains('=')) {
        return Ok(rules);
    }
    settings.try_fold(Rules::default(), |mut rules, setting| {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        rules.set(RuleOption::find(name).ok_or_else(|| HeaderError::UnknownRule(excerpt(name)))?, value)?;
        Ok(rules)
    })
}
