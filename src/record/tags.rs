//! What a game's tags say: its rules, its set-up and its result.

use super::error::{Cause, ReadError, Reason, Warning};
use super::result::{GameResult, StatedResult};
use super::sanmill;
use crate::rules::{Position, RuleOption, Rules};
use crate::text::excerpt;

pub(super) struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

impl Tag {
    pub fn names_variant(&self) -> bool {
        RuleOption::find(&self.name) == Some(RuleOption::Variant) && !sanmill::is_custom(&self.value)
    }
}

pub(super) struct Header {
    pub rules: Rules,
    pub setup: Option<Position>,
    /// With its line.
    pub result: Option<(usize, StatedResult)>,
    pub other_tags: Vec<(String, String)>,
}

impl Header {
    /// `rules` hold as far as the tags name no others.
    pub fn read(tags: Vec<Tag>, rules: Rules, warnings: &mut Vec<Warning>) -> Result<Self, ReadError> {
        let rules = read_rules(&tags, rules, warnings)?;
        let setup = read_setup(&tags, &rules, warnings)?;
        let result = find(&tags, "Result").and_then(|tag| read_result(tag, warnings));
        let others: Vec<_> = tags.into_iter().filter(|tag| !is_interpreted(&tag.name)).collect();
        warnings.extend(others.iter().filter_map(misspelling));
        let other_tags = others.into_iter().map(|tag| (tag.name, tag.value)).collect();
        Ok(Self { rules, setup, result, other_tags })
    }
}

/// Whether a tag is one of those that stand for the fields of a record.
pub(super) fn is_interpreted(name: &str) -> bool {
    ["Result", "SetUp", "FEN"].iter().any(|known| known.eq_ignore_ascii_case(name))
        || RuleOption::find(name).is_some()
}

fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
}

fn read_rules(tags: &[Tag], rules: Rules, warnings: &mut Vec<Warning>) -> Result<Rules, ReadError> {
    // A rule set in a tag beats the caller's options.
    let mut rules = rules.inherited();
    let site = find(tags, "Site").map(|tag| tag.value.as_str());
    let mut settings: Vec<_> =
        tags.iter().filter_map(|tag| Some((RuleOption::find(&tag.name)?, tag))).collect();
    // A variant's name may imply options, which their own tags then override.
    settings.sort_by_key(|&(option, _)| option != RuleOption::Variant);
    for (option, Tag { line, value, .. }) in settings {
        match option {
            RuleOption::Variant if sanmill::is_custom(value) => {
                warnings.push(Reason::CustomRules(rules.variant().title()).at(*line));
            }
            RuleOption::Variant => {
                rules = sanmill::with_variant(rules, value, site).map_err(|cause| cause.at(*line))?
            }
            _ => rules.set(option, value).map_err(|error| Cause::from(error).at(*line))?,
        }
    }
    Ok(rules)
}

fn read_setup(
    tags: &[Tag],
    rules: &Rules,
    warnings: &mut Vec<Warning>,
) -> Result<Option<Position>, ReadError> {
    let Some(fen) = find(tags, "FEN").filter(|tag| !tag.value.trim().is_empty()) else {
        let promise = find(tags, "SetUp").filter(|tag| tag.value.trim() == "1");
        warnings.extend(promise.map(|tag| Reason::NoFen.at(tag.line)));
        return Ok(None);
    };
    rules.parse_position(&fen.value).map(Some).map_err(|error| Cause::from(error).at(fen.line))
}

fn read_result(tag: &Tag, warnings: &mut Vec<Warning>) -> Option<(usize, StatedResult)> {
    let value = tag.value.trim();
    let stated =
        GameResult::from_token(value).map(StatedResult::Result).or_else(|| StatedResult::from_phrase(value));
    if stated.is_none() && !["", "*", "?"].contains(&value) {
        warnings.push(Reason::UnknownResult(excerpt(value)).at(tag.line));
    }
    Some((tag.line, stated?))
}

/// A warning for a tag that is one slip away from a tag that changes the game.
fn misspelling(tag: &Tag) -> Option<Warning> {
    let mut known = RuleOption::ALL.iter().map(|option| option.name()).chain(["FEN", "Result"]);
    let meant = known.find(|known| is_one_slip_apart(known, &tag.name))?;
    Some(Reason::MisspeltTag(excerpt(&tag.name), meant).at(tag.line))
}

/// Whether one letter is added, lost or changed, or two neighbours are swapped, in either letter case.
fn is_one_slip_apart(a: &str, b: &str) -> bool {
    let head = a.bytes().zip(b.bytes()).take_while(|(x, y)| x.eq_ignore_ascii_case(y)).count();
    let (a, b) = (&a.as_bytes()[head..], &b.as_bytes()[head..]);
    let tail = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x.eq_ignore_ascii_case(y)).count();
    let (a, b) = (&a[..a.len() - tail], &b[..b.len() - tail]);
    let is_swap = matches!(*a, [first, second] if b.eq_ignore_ascii_case(&[second, first]));
    a.len().max(b.len()) == 1 || is_swap
}
