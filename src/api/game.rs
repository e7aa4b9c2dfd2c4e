//! A game: its rules, its first position and its moves.

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::json::from_json;
use super::rules::RulesData;
use crate::record::GameResult;
use crate::rules::{Color, Game, Move, Outcome};
use crate::text::excerpt;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameData {
    pub(super) rules: RulesData,
    #[serde(alias = "fen")]
    pub(super) start: Option<String>,
    pub(super) moves: Vec<String>,
}

impl GameData {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        Self { rules: RulesData::of(rules), start: start_text(game), moves: rules.move_texts(game.moves()) }
    }

    /// The game that this JSON holds.
    pub fn read(json: &str) -> Result<Game, Refusal> {
        from_json::<Self>(json)?.play()
    }

    pub(super) fn play(&self) -> Result<Game, Refusal> {
        let mut game = self.rules.begin(self.start.as_deref())?;
        game.play_all(self.moves.iter().map(String::as_str))?;
        Ok(game)
    }
}

/// A game's first position, unless that is the empty board.
pub(super) fn start_text(game: &Game) -> Option<String> {
    let (rules, start) = (game.rules(), &game.positions()[0]);
    (*start != rules.start()).then(|| rules.fen(start))
}

/// A move that may be played next. An error quotes the text.
pub fn legal_move(game: &Game, text: &str) -> Result<Move, Refusal> {
    game.parse_move(text).map_err(|cause| Refusal::Move(excerpt(text), cause))
}

#[derive(Debug, Serialize)]
pub struct OutcomeData {
    winner: Option<&'static str>,
    reason: &'static str,
    result: String,
    text: String,
}

impl From<Outcome> for OutcomeData {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner.map(Color::name),
            reason: outcome.ending.name(),
            result: GameResult::from(outcome).to_string(),
            text: outcome.to_string(),
        }
    }
}
