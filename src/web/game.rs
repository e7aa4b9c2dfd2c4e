//! What the rules say: the variants, and a game's last position.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Shared;
use super::error::Refusal;
use super::think::skills;
use crate::rules::{Bitboard, Color, Game, RuleOption, Rules, Variant};
use crate::text::excerpt;

/// The variant and the rule options, by keys such as `capture_per_mill`.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(super) struct RuleKeys(BTreeMap<String, String>);

impl RuleKeys {
    pub fn of(rules: &Rules) -> Self {
        Self(RuleOption::ALL.iter().map(|&option| (key(option), rules.get(option))).collect())
    }

    pub fn read(&self) -> Result<Rules, Refusal> {
        let mut rules = Rules::default();
        for (key, value) in &self.0 {
            rules.set(RuleOption::find(key).ok_or_else(|| Refusal::UnknownRule(excerpt(key)))?, value)?;
        }
        Ok(rules)
    }

    /// A game of these rules, from the start position or a set-up.
    pub fn begin(&self, start: Option<&str>) -> Result<Game, Refusal> {
        let rules = self.read()?;
        Ok(Game::from_position(rules, start.map_or(Ok(rules.start()), |text| rules.parse_position(text))?))
    }
}

fn key(option: RuleOption) -> String {
    let mut key = String::new();
    for letter in option.name().chars() {
        if letter.is_uppercase() && !key.is_empty() {
            key.push('_');
        }
        key.push(letter.to_ascii_lowercase());
    }
    key
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GameRequest {
    rules: RuleKeys,
    start: Option<String>,
    moves: Vec<String>,
}

impl GameRequest {
    pub fn play(&self) -> Result<Game, Refusal> {
        let mut game = self.rules.begin(self.start.as_deref())?;
        game.play_all(self.moves.iter().map(String::as_str))?;
        Ok(game)
    }
}

fn color_name(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}

pub(super) async fn setup(State(shared): State<Arc<Shared>>) -> Json<Value> {
    let variant = |&variant: &Variant| {
        let rules = Rules::new(variant);
        let board = rules.board();
        let points: Vec<_> = board.rows().flatten().map(|point| board.name(point)).collect();
        let edges: Vec<_> = board.edges().map(|(from, to)| [board.name(from), board.name(to)]).collect();
        json!({ "name": variant.name(), "title": variant.title(), "men": rules.men(), "points": points, "edges": edges })
    };
    Json(json!({
        "variants": Variant::ALL.iter().map(variant).collect::<Vec<_>>(),
        "rules": RuleKeys::of(&shared.rules),
        "skill": { "min": skills().start(), "max": skills().end() },
        "tables": shared.has_tables,
    }))
}

pub(super) async fn position(Json(request): Json<GameRequest>) -> Result<Json<Value>, Refusal> {
    let game = request.play()?;
    let (rules, position) = (game.rules(), game.position());
    let board = rules.board();
    let owned = |point| Some((board.name(point), color_name(position.owner(point)?)));
    let is_mill = |line: &Bitboard| Color::ALL.into_iter().any(|color| position.men(color).covers(*line));
    let names = |line: Bitboard| line.into_iter().map(|point| board.name(point)).collect::<Vec<_>>();
    let ending = game
        .outcome()
        .map(|outcome| json!({ "winner": outcome.winner.map(color_name), "text": outcome.to_string() }));
    Ok(Json(json!({
        "fen": rules.fen(position),
        "turn": color_name(position.side()),
        "number": position.move_number(),
        "men": board.points().into_iter().filter_map(owned).collect::<BTreeMap<_, _>>(),
        "hands": { "white": position.hand(Color::White), "black": position.hand(Color::Black) },
        "mills": board.lines().into_iter().filter(is_mill).map(names).collect::<Vec<_>>(),
        "moves": rules.moves(position).into_iter().map(|mv| rules.move_text(mv)).collect::<Vec<_>>(),
        "last": game.moves().last().map(|&mv| rules.move_text(mv)),
        "ending": ending,
    })))
}
