//! The packs that the static board has, of which each game gets the one for its rules.

use serde::Serialize;

use super::error::Refusal;
use super::json::to_json;
use super::rules::RulesData;
use crate::engine::{Engine, EngineOption};
use crate::rules::Rules;
use crate::tables::TableSet;
use crate::tables::pack::Pack;
use crate::tables::stamp::TableRules;

#[derive(Debug, Default)]
pub(super) struct Packs {
    /// As the engine's host knows them.
    paths: Vec<String>,
    /// The rules that one was last chosen for.
    chosen_for: Option<Rules>,
}

#[derive(Serialize)]
struct PackData {
    rules: RulesData,
    /// Whether it has every position of its game.
    whole: bool,
}

/// What a pack is for, as JSON.
pub fn describe_pack(engine: &Engine, path: &str) -> Result<String, Refusal> {
    let pack = open(engine, path)?;
    let set = pack.rules;
    let whole = TableSet::of_pack(pack, set).is_whole();
    Ok(to_json(&PackData { rules: RulesData::of(&set.solved_for()), whole }))
}

fn open(engine: &Engine, path: &str) -> Result<Pack, Refusal> {
    let storage = engine.storage_at(path.as_ref())?;
    let name = storage.names().pop().unwrap_or_default();
    Pack::open(&*storage, &name).map_err(|error| Refusal::Unfit(error.to_string()))
}

impl Packs {
    pub fn new(paths: Vec<String>) -> Self {
        Self { paths, chosen_for: None }
    }

    /// Gives the engine the pack that proves most under these rules, or else none. Returns what is
    /// wrong with any, of which the engine does without.
    pub fn choose(&mut self, engine: &mut Engine, rules: &Rules) -> Vec<Refusal> {
        if self.paths.is_empty() || self.chosen_for.replace(*rules) == Some(*rules) {
            return Vec::new();
        }
        let (mut best, mut faults) = (None, Vec::new());
        for path in &self.paths {
            let merit = |pack: Pack| {
                let is_exact =
                    pack.set_under(*rules).ok()?.subfolder() == TableRules::in_force(*rules).subfolder();
                Some((pack.contents.parts.len(), is_exact, path))
            };
            match open(engine, path) {
                Ok(pack) => best = best.max(merit(pack)),
                Err(fault) => faults.push(fault),
            }
        }
        let chosen = engine.set(EngineOption::TablesPath(best.map(|(.., path)| path.into())));
        faults.extend(chosen.err().map(Refusal::from));
        faults
    }
}
