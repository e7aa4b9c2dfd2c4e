//! The board's routes, as a page without a server asks them.

mod collection;
mod records;
mod rules;
mod values;

use merels::engine::{Engine, Signals};
use merels::rules::{Game, RuleOption, Rules};
use merels::web::Backend;
use serde_json::{Value, json};

pub struct Board(Backend);

impl Board {
    pub fn new() -> Self {
        Self::with(Engine::new())
    }

    pub fn with(engine: Engine) -> Self {
        Self(Backend::new(engine, Rules::default(), 1))
    }

    fn answer(&mut self, route: &str, body: Value) -> Result<Vec<Value>, String> {
        let mut lines = Vec::new();
        let keep = |line: String| lines.push(serde_json::from_str(&line).unwrap());
        self.0.answer(route, &body.to_string(), &Signals::new(), keep).map_err(|error| error.to_string())?;
        Ok(lines)
    }

    #[track_caller]
    pub fn stream(&mut self, route: &str, body: Value) -> Vec<Value> {
        self.answer(route, body).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, route: &str, body: Value) -> Value {
        self.stream(route, body).remove(0)
    }

    pub fn export(&mut self, record: &Value) -> Result<String, String> {
        let mut pgn = String::new();
        let answer = self.0.answer("export", &record.to_string(), &Signals::new(), |text| pgn = text);
        answer.map(|()| pgn).map_err(|error| error.to_string())
    }

    #[track_caller]
    pub fn refusal(&mut self, route: &str, body: Value) -> String {
        self.answer(route, body).unwrap_err()
    }
}

/// Rules from `option=value` words.
pub fn rules_of(options: &str) -> Rules {
    let mut rules = Rules::default();
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

pub fn rule_keys(rules: &Rules) -> Value {
    RuleOption::ALL.iter().map(|&option| (option.key(), rules.get(option))).collect()
}

/// A game as the page sends it.
pub fn request(game: &Game) -> Value {
    let moves: Vec<_> = game.moves().iter().map(|&mv| game.move_text(mv)).collect();
    json!({"rules": rule_keys(game.rules()), "start": game.rules().fen(&game.positions()[0]), "moves": moves})
}

pub fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// The values of one key in a list of objects.
pub fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}
