//! A match's settings as plain keys and values, to be stored, compared and shown.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::config::{Config, OpeningSource};
use super::openings::Opening;
use crate::arena::client::EngineSpec;

/// What a match file means, whatever its layout and comments. Match folders store these words, so
/// they may never change, and a key that is added later must be absent while it has its default.
/// The anchor and `writes` are left out, since they change no game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MatchSettings(BTreeMap<String, String>);

impl MatchSettings {
    /// `from_file` are the openings of the match's opening file, if it has one.
    pub fn of(config: &Config, from_file: &[Opening]) -> Self {
        let mut settings = Self::default();
        settings.set("variant", config.rules.variant());
        for (option, value) in config.rules.changed_options() {
            settings.set(option.key(), value);
        }
        settings.set("games", config.games);
        settings.set("seed", config.seed);
        settings.set("concurrency", config.concurrency);
        settings.set("schedule", config.format);
        settings.set("margin_ms", config.referee.margin.as_millis());
        settings.set("timeout_ms", config.referee.timeout.as_millis());
        if let Some(rule) = config.referee.draw {
            settings.set("draw", format!("after {}, plies {}, score {}", rule.after, rule.plies, rule.score));
        }
        if let Some(rule) = config.referee.resign {
            settings.set("resign", format!("plies {}, score {}", rule.plies, rule.score));
        }
        if let Some(rule) = &config.tables {
            let adjudicate = |plies| format!("adjudicate, draws after {plies}");
            settings
                .set("tables", rule.adjudicates_draws_after().map_or("count mistakes".into(), adjudicate));
        }
        if let Some(sprt) = config.sprt {
            let (elo0, elo1, model, alpha, beta) = (sprt.elo0, sprt.elo1, sprt.model, sprt.alpha, sprt.beta);
            settings.set("sprt", format!("elo0 {elo0}, elo1 {elo1}, {model}, alpha {alpha}, beta {beta}"));
        }
        settings.set_openings(config, from_file);
        for (number, engine) in (1..).zip(&config.engines) {
            settings.set_engine(&format!("engine {number}"), engine);
        }
        settings
    }

    fn set(&mut self, key: impl Into<String>, value: impl ToString) {
        self.0.insert(key.into(), value.to_string());
    }

    fn set_openings(&mut self, config: &Config, from_file: &[Opening]) {
        let (OpeningSource::Generated { plies, .. } | OpeningSource::File { plies, .. }) = config.openings;
        if let Some(plies) = plies {
            self.set("openings plies", plies);
        }
        if let OpeningSource::Generated { balance, .. } = config.openings {
            return self.set("openings", balance);
        }
        let (rules, mut checksum) = (config.rules, crc32fast::Hasher::new());
        for opening in from_file {
            let start = rules.fen(opening.start());
            checksum.update(format!("{start} {}\n", opening.move_list(&rules)).as_bytes());
        }
        self.set(
            "openings",
            format!("{} from a file, checksum {:08x}", from_file.len(), checksum.finalize()),
        );
    }

    fn set_engine(&mut self, prefix: &str, engine: &EngineSpec) {
        self.set(format!("{prefix} name"), &engine.name);
        self.set(format!("{prefix} protocol"), engine.program.protocol);
        self.set(format!("{prefix} limit"), engine.limit);
        if !engine.program.words.is_empty() {
            self.set(format!("{prefix} command"), engine.program.words.join(" "));
        }
        for option in &engine.program.options {
            self.set(format!("{prefix} option {}", option.name), &option.value);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    /// A line for each setting that is not what it was `before`.
    pub fn changes_since(&self, before: &Self, config: &Config) -> Vec<String> {
        let show =
            |settings: &Self, key| settings.0.get(key).map_or("not set".into(), |value| format!("`{value}`"));
        let keys: BTreeSet<_> = self.0.keys().chain(before.0.keys()).collect();
        let changed = keys.into_iter().filter(|&key| self.0.get(key) != before.0.get(key));
        let book = |key| match &config.openings {
            OpeningSource::File { path, .. } if key == "openings" => format!(", in {}", path.display()),
            _ => String::new(),
        };
        changed
            .map(|key| format!("{key} was {} and is now {}{}", show(before, key), show(self, key), book(key)))
            .collect()
    }
}
