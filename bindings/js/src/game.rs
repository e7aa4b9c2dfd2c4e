//! Rules and games as JavaScript writes them.

use merels::rules::{Game, Move, RuleOption, Rules};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wasm_bindgen::JsError;

use crate::{Result, json};

/// Rule options, by names such as `capturePerMill`.
#[derive(Default, Deserialize, Serialize)]
pub struct RuleValues(Map<String, Value>);

impl RuleValues {
    pub fn of(rules: &Rules) -> Self {
        let entry = |&option: &RuleOption| (key(option), json::option_value(rules.get(option)));
        Self(RuleOption::ALL.iter().map(entry).collect())
    }

    pub fn read(&self) -> Result<Rules> {
        let mut rules = Rules::default();
        for (name, value) in &self.0 {
            let option = RuleOption::find(name).ok_or_else(|| unknown_option(name))?;
            rules.set(option, &json::option_text(name, value)?)?;
        }
        Ok(rules)
    }

    /// A game of these rules, from a set-up or else from the start position.
    pub fn begin(&self, fen: Option<&str>) -> Result<Game> {
        let rules = self.read()?;
        Ok(fen.map_or(Ok(Game::new(rules)), |fen| Game::from_fen(rules, fen))?)
    }
}

fn key(option: RuleOption) -> String {
    let (initial, rest) = option.name().split_at(1);
    initial.to_ascii_lowercase() + rest
}

fn unknown_option(name: &str) -> JsError {
    let known: Vec<_> = RuleOption::ALL.iter().copied().map(key).collect();
    JsError::new(&format!("there is no rule option '{name}'; there are {}", known.join(", ")))
}

/// All that makes a game.
#[derive(Deserialize, Serialize)]
pub struct Setup {
    rules: RuleValues,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Setup {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let fen = Some(rules.fen(&game.positions()[0]));
        Self { rules: RuleValues::of(rules), fen, moves: move_texts(rules, game.moves()) }
    }

    pub fn play(&self) -> Result<Game> {
        let mut game = self.rules.begin(self.fen.as_deref())?;
        game.play_all(self.moves.iter().map(String::as_str))?;
        Ok(game)
    }
}

pub fn move_texts(rules: &Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&mv| rules.move_text(mv)).collect()
}

/// A legal move in the game's last position. An error quotes the text.
pub fn parse_move(game: &Game, text: &str) -> Result<Move> {
    let mut after = Game::from_position(*game.rules(), *game.position());
    after
        .play_all([text])
        .map_err(|error| JsError::new(&format!("move '{}': {}", error.token, error.cause)))?;
    Ok(after.moves()[0])
}
