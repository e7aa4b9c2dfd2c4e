//! The keys of a match file, as they are written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

use crate::arena::client::Protocol;
use crate::arena::limit::Limit;
use crate::arena::matches::openings::Balance;
use crate::arena::matches::schedule::ScheduleKind;
use crate::arena::referee::{DrawRule, ResignRule, TablesRule};
use crate::arena::spelling::{names_of, nearest};
use crate::arena::stats::{EloModel, Sprt};
use crate::rules::RuleOption;

/// All but the rule options, whose keys come from [`RuleOption`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MatchFile {
    pub games: Option<Spanned<i64>>,
    pub seed: Option<u64>,
    pub limit: Option<Limit>,
    pub concurrency: Option<Spanned<i64>>,
    #[serde(default)]
    pub schedule: ScheduleKind,
    pub margin_ms: Option<Spanned<i64>>,
    pub timeout_ms: Option<Spanned<i64>>,
    #[serde(default)]
    pub openings: OpeningsTable,
    pub sprt: Option<Spanned<Sprt>>,
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    pub tables: Option<Spanned<TablesRule>>,
    pub anchor: Option<Spanned<AnchorTable>>,
    #[serde(default)]
    pub engine: Vec<EngineTable>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table: [openings], then `kind`, `plies` or `file`")]
pub(super) struct OpeningsTable {
    pub kind: Option<Spanned<Balance>>,
    pub plies: Option<Spanned<i64>>,
    pub file: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table: [anchor], then `engine` and `elo`")]
pub(super) struct AnchorTable {
    pub engine: String,
    #[serde(default)]
    pub elo: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table that starts with [[engine]]")]
pub(super) struct EngineTable {
    pub name: Spanned<String>,
    pub command: Option<Spanned<String>>,
    #[serde(default)]
    pub protocol: Protocol,
    pub limit: Option<Limit>,
    #[serde(default)]
    pub options: BTreeMap<String, Spanned<Value>>,
    #[serde(default)]
    pub writes: Vec<String>,
}

/// The first key or value of the file that is none of those allowed in its place, with a message.
pub(super) fn misspelling(file: &DeTable<'_>) -> Option<Spanned<String>> {
    let rules = RuleOption::ALL.iter().map(|option| option.key());
    in_table(file, &rules.chain(names_of::<MatchFile>().iter().copied()).collect::<Vec<_>>())
}

fn in_table(table: &DeTable<'_>, keys: &[&str]) -> Option<Spanned<String>> {
    table.iter().find_map(|(key, value)| {
        unknown("key", key.get_ref(), key, keys).or_else(|| in_value(value, names_under(key.get_ref())?))
    })
}

fn in_value(value: &Spanned<DeValue<'_>>, (noun, names): (&str, &[&str])) -> Option<Spanned<String>> {
    match value.get_ref() {
        DeValue::Array(items) => items.iter().find_map(|item| in_value(item, (noun, names))),
        DeValue::Table(table) if noun == "key" => in_table(table, names),
        DeValue::String(text) if noun == "value" => unknown(noun, text, value, names),
        _ => None,
    }
}

/// The keys of the table, or the values of the choice, that `key` stands for.
fn names_under(key: &str) -> Option<(&'static str, &'static [&'static str])> {
    Some(match key {
        "openings" => ("key", names_of::<OpeningsTable>()),
        "sprt" => ("key", names_of::<Sprt>()),
        "draw" => ("key", names_of::<DrawRule>()),
        "resign" => ("key", names_of::<ResignRule>()),
        "tables" => ("key", names_of::<TablesRule>()),
        "anchor" => ("key", names_of::<AnchorTable>()),
        "engine" => ("key", names_of::<EngineTable>()),
        "schedule" => ("value", names_of::<ScheduleKind>()),
        "kind" => ("value", names_of::<Balance>()),
        "model" => ("value", names_of::<EloModel>()),
        "protocol" => ("value", names_of::<Protocol>()),
        _ => return None,
    })
}

fn unknown<T>(noun: &str, name: &str, place: &Spanned<T>, names: &[&str]) -> Option<Spanned<String>> {
    let right = nearest(name, names.iter().copied()).filter(|_| !names.contains(&name))?;
    let message =
        format!("unknown {noun} `{name}`; did you mean `{right}`? (Known here: {}.)", names.join(", "));
    Some(Spanned::new(place.span(), message))
}
