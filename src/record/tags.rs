//! What a game's tags say: its rules, its set-up and its result.

use super::error::{Cause, Findings, ReadError, Reason, Warning};
use super::game_record::Record;
use super::result::{StatedResult, Statement};
use super::sanmill;
use crate::rules::{Position, RuleOption, Rules};
use crate::sort;
use crate::text::excerpt;

/// The tags that every PGN game has before its `Result`, and their values when unknown.
pub(super) const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

#[derive(Clone)]
pub(super) struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

impl Tag {
    pub fn names_variant(&self) -> bool {
        rule_option(&self.name) == Some(RuleOption::Variant) && !sanmill::is_custom(&self.value)
    }
}

pub(super) struct Header {
    pub rules: Rules,
    pub setup: Option<Position>,
    pub result: Option<Statement>,
    pub other_tags: Vec<(String, String)>,
}

impl Header {
    /// `rules` hold as far as the tags name no others.
    pub fn read(tags: &[&Tag], rules: Rules, findings: &mut Findings) -> Result<Self, ReadError> {
        let rules = read_rules(tags, rules, findings)?;
        let setup = read_setup(tags, &rules, findings)?;
        let result = find(tags, "Result").and_then(|tag| read_result(tag, findings));
        let others = tags.iter().filter(|tag| !is_interpreted(&tag.name));
        findings.warnings.extend(others.clone().filter_map(|tag| misspelling(tag)));
        // As they are written, so that a record stays the same: the roster first, and its blanks are no values.
        let mut other_tags: Vec<_> = others.map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        other_tags.retain(|(name, value)| !ROSTER.contains(&(name, value)));
        sort::by_key(&mut other_tags, |(name, _)| roster_place(name).unwrap_or(ROSTER.len()));
        Ok(Self { rules, setup, result, other_tags })
    }
}

impl Record {
    /// Whether a tag of this name follows from the game or the result. It is written from those,
    /// whatever [`Record::tags`] holds.
    pub fn is_derived_tag(name: &str) -> bool {
        is_interpreted(&tag_name(name))
    }
}

/// Whether a tag is one of those that stand for the fields of a record.
pub(super) fn is_interpreted(name: &str) -> bool {
    ["Result", "SetUp", "FEN"].iter().any(|known| known.eq_ignore_ascii_case(name))
        || rule_option(name).is_some()
}

/// Most tags are the roster's, which are quicker to tell.
fn rule_option(name: &str) -> Option<RuleOption> {
    roster_place(name).map_or_else(|| RuleOption::find(name), |_| None)
}

pub(super) fn roster_place(name: &str) -> Option<usize> {
    ROSTER.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_+#=:-".contains(c)
}

/// The nearest name that PGN allows.
pub(crate) fn tag_name(name: &str) -> String {
    let name = name.replace(|c| !is_in_name(c), "_");
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) { name } else { format!("Tag{name}") }
}

fn find<'a>(tags: &[&'a Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().copied().rfind(|tag| tag.name.eq_ignore_ascii_case(name))
}

fn read_rules(tags: &[&Tag], rules: Rules, findings: &mut Findings) -> Result<Rules, ReadError> {
    // A rule set in a tag beats the caller's options.
    let mut rules = rules.inherited();
    let site = find(tags, "Site").map(|tag| tag.value.as_str());
    let mut settings: Vec<_> = tags.iter().filter_map(|tag| Some((rule_option(&tag.name)?, *tag))).collect();
    // A variant's name may imply options, which their own tags then override.
    sort::by_key(&mut settings, |&(option, _)| option != RuleOption::Variant);
    for (option, Tag { line, value, .. }) in settings {
        match option {
            RuleOption::Variant if sanmill::is_custom(value) => {
                findings.warnings.push(Reason::CustomRules(rules.variant().title()).at(*line));
            }
            RuleOption::Variant => {
                rules = sanmill::with_variant(rules, value, site).map_err(|cause| cause.at(*line))?
            }
            _ => rules.set(option, value).map_err(|error| Cause::from(error).at(*line))?,
        }
    }
    Ok(rules)
}

fn read_setup(tags: &[&Tag], rules: &Rules, findings: &mut Findings) -> Result<Option<Position>, ReadError> {
    let Some(fen) = find(tags, "FEN").filter(|tag| !tag.value.trim().is_empty()) else {
        let promise = find(tags, "SetUp").filter(|tag| tag.value.trim() == "1");
        findings.warnings.extend(promise.map(|tag| Reason::NoFen.at(tag.line)));
        return Ok(None);
    };
    rules.parse_position(&fen.value).map(Some).map_err(|error| Cause::from(error).at(fen.line))
}

fn read_result(tag: &Tag, findings: &mut Findings) -> Option<Statement> {
    let value = tag.value.trim();
    let stated = StatedResult::from_phrase(value);
    if stated.is_none() && !["", "*", "?"].contains(&value) {
        findings.errors.push(Cause::UnknownResult(excerpt(value)).at(tag.line).about(value));
    }
    Some((tag.line, stated?))
}

/// A warning for a tag that is one slip away from a tag that changes the game.
fn misspelling(tag: &Tag) -> Option<Warning> {
    if roster_place(&tag.name).is_some() {
        return None;
    }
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
