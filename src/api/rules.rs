//! The variant and the rule options.

use serde::{Deserialize, Serialize, Serializer};

use super::error::Refusal;
use super::json::{Pairs, as_object};
use crate::rules::{Clause, Game, RuleOption, Rules};
use crate::text::excerpt;

/// Rule options by their names in any spelling. They are written by keys such as `capture_per_mill`.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct RulesData(pub Pairs);

impl Serialize for RulesData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_object(&self.0.0, serializer)
    }
}

impl RulesData {
    /// In the order of the alphabet, since the page compares rules as text.
    pub fn of(rules: &Rules) -> Self {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for &option in RuleOption::ALL {
            let place = pairs.partition_point(|(key, _)| key.as_str() < option.key());
            pairs.insert(place, (option.key().to_owned(), rules.get(option)));
        }
        Self(Pairs(pairs))
    }

    pub fn read(&self) -> Result<Rules, Refusal> {
        let mut rules = Rules::default();
        for (name, value) in &self.0.0 {
            let option = RuleOption::find(name).ok_or_else(|| unknown(name))?;
            rules.set(option, value)?;
        }
        Ok(rules)
    }

    /// A game of these rules, from a set-up or else from the empty board.
    pub fn begin(&self, start: Option<&str>) -> Result<Game, Refusal> {
        let rules = self.read()?;
        Ok(start.map_or_else(|| Ok(Game::new(rules)), |fen| Game::from_fen(rules, fen))?)
    }
}

fn unknown(name: &str) -> Refusal {
    let keys: Vec<_> = RuleOption::ALL.iter().map(|option| option.key()).collect();
    Refusal::UnknownRule { name: excerpt(name), known: keys.join(", ") }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RulesRequest {
    rules: RulesData,
}

#[derive(Debug, Serialize)]
pub(super) struct RulesInForce {
    rules: RulesData,
    brief: Vec<Clause>,
}

pub(super) fn in_force(request: RulesRequest) -> Result<RulesInForce, Refusal> {
    let rules = request.rules.read()?;
    Ok(RulesInForce { rules: RulesData::of(&rules), brief: rules.brief().collect() })
}
