//! What the rules say: a game as the page sends it, and its last position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use crate::rules::{Bitboard, Color, Game, RuleOption, Rules};
use crate::text::excerpt;

/// The variant and the rule options, by keys such as `capture_per_mill`.
#[derive(Debug, Default, Deserialize, Serialize)]
pub(super) struct RuleKeys(BTreeMap<String, String>);

impl RuleKeys {
    pub fn of(rules: &Rules) -> Self {
        Self(RuleOption::ALL.iter().map(|&option| (option.key().to_owned(), rules.get(option))).collect())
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

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameRequest {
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

/// All that the page shows of a position.
#[derive(Debug, Serialize)]
pub(crate) struct View {
    fen: String,
    turn: &'static str,
    number: u32,
    /// The colour on each point that has a man.
    men: BTreeMap<&'static str, &'static str>,
    hands: Hands,
    mills: Vec<Vec<&'static str>>,
    moves: Vec<String>,
    last: Option<String>,
    ending: Option<Ending>,
}

#[derive(Debug, Serialize)]
struct Hands {
    white: u32,
    black: u32,
}

#[derive(Debug, Serialize)]
struct Ending {
    winner: Option<&'static str>,
    text: String,
}

pub(crate) fn position(request: GameRequest) -> Result<View, Refusal> {
    let game = request.play()?;
    let (rules, position) = (game.rules(), game.position());
    let board = rules.board();
    let owned = |point| Some((board.name(point), color_name(position.owner(point)?)));
    let is_mill = |line: &Bitboard| Color::ALL.into_iter().any(|color| position.men(color).covers(*line));
    let names = |line: Bitboard| line.into_iter().map(|point| board.name(point)).collect();
    Ok(View {
        fen: rules.fen(position),
        turn: color_name(position.side()),
        number: position.move_number(),
        men: board.points().into_iter().filter_map(owned).collect(),
        hands: Hands { white: position.hand(Color::White), black: position.hand(Color::Black) },
        mills: board.lines().into_iter().filter(is_mill).map(names).collect(),
        moves: rules.moves(position).into_iter().map(|mv| rules.move_text(mv)).collect(),
        last: game.moves().last().map(|&mv| rules.move_text(mv)),
        ending: game
            .outcome()
            .map(|outcome| Ending { winner: outcome.winner.map(color_name), text: outcome.to_string() }),
    })
}
