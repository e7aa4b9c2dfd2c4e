//! Naming tunables on the command line.

use crate::params::{self, Param};
use crate::text::excerpt;

/// The tunables that a name on the command line stands for.
#[derive(Clone, Debug)]
pub(super) struct Selection(pub Vec<Param>);

/// Reads a name, in which one `*` may stand for any text.
pub(super) fn selection(pattern: &str) -> Result<Selection, String> {
    let pattern = pattern.trim().to_lowercase();
    let is_meant = |param: &Param| match pattern.split_once('*') {
        Some((head, tail)) => param.name().strip_prefix(head).is_some_and(|rest| rest.ends_with(tail)),
        None => param.name() == pattern,
    };
    let meant: Vec<_> = Param::ALL.iter().copied().filter(is_meant).collect();
    if meant.is_empty() {
        let names = Param::ALL.iter().map(|param| param.name());
        return Err(format!(
            "unknown tunable '{}'{}",
            excerpt(&pattern),
            params::suggestion(&pattern, names)
        ));
    }
    Ok(Selection(meant))
}
