//! The keys of a match file, as they are written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::Protocol;
use crate::arena::Limit;
use crate::arena::openings::Balance;
use crate::arena::referee::{DrawRule, ResignRule, TablesRule};
use crate::arena::schedule::ScheduleKind;
use crate::arena::stats::Sprt;

/// All but the rule options, whose keys come from [`RuleOption`](crate::rules::RuleOption).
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
}
