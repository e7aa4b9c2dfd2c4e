//! What the rules say: a game as the page sends it, and its last position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use crate::record::tagged_fen;
use crate::rules::{Bitboard, Clause, Color, Game, RuleOption, Rules};
use crate::text::excerpt;

/// A counter that draws within so many plies is near.
const NEAR_PLIES: u32 = 10;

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

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RulesRequest {
    rules: RuleKeys,
}

#[derive(Debug, Serialize)]
pub(crate) struct RulesInForce {
    rules: RuleKeys,
    brief: Vec<Clause>,
}

pub(crate) fn rules(request: RulesRequest) -> Result<RulesInForce, Refusal> {
    let rules = request.rules.read()?;
    Ok(RulesInForce { rules: RuleKeys::of(&rules), brief: rules.brief().collect() })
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
    tagged_fen: String,
    turn: &'static str,
    number: u32,
    /// The colour on each point that has a man.
    men: BTreeMap<&'static str, &'static str>,
    hands: Hands,
    mills: Vec<Vec<&'static str>>,
    moves: Vec<String>,
    last: Option<String>,
    ending: Option<Ending>,
    flying: Vec<&'static str>,
    near_draws: Vec<NearDraw>,
}

#[derive(Debug, Serialize)]
struct Hands {
    white: u32,
    black: u32,
}

#[derive(Debug, Serialize)]
struct Ending {
    winner: Option<&'static str>,
    reason: &'static str,
    text: String,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum NearDraw {
    /// The position has stood before, and draws if it stands again.
    Repetition,
    Counter {
        plies: u32,
    },
}

fn near_draws(game: &Game) -> Vec<NearDraw> {
    let (rules, position, times) = (game.rules(), game.position(), game.occurrences());
    let repetition = (times > 1 && times + 1 == rules.repetitions() as usize).then_some(NearDraw::Repetition);
    // A side that must place restarts the counter.
    let is_counting = rules.may_move(position) && rules.may_move(&position.passed());
    let plies = rules.plies_to_stall(position).filter(|&plies| is_counting && plies <= NEAR_PLIES);
    repetition.into_iter().chain(plies.map(|plies| NearDraw::Counter { plies })).collect()
}

pub(crate) fn position(request: GameRequest) -> Result<View, Refusal> {
    let game = request.play()?;
    let (rules, position) = (game.rules(), game.position());
    let (board, outcome) = (rules.board(), game.outcome());
    let flies = |&color: &Color| outcome.is_none() && rules.may_fly(position, color);
    let owned = |point| Some((board.name(point), color_name(position.owner(point)?)));
    let is_mill = |line: &Bitboard| Color::ALL.into_iter().any(|color| position.men(color).covers(*line));
    let names = |line: Bitboard| line.into_iter().map(|point| board.name(point)).collect();
    Ok(View {
        fen: rules.fen(position),
        tagged_fen: tagged_fen(rules, position),
        turn: color_name(position.side()),
        number: position.move_number(),
        men: board.points().into_iter().filter_map(owned).collect(),
        hands: Hands { white: position.hand(Color::White), black: position.hand(Color::Black) },
        mills: board.lines().into_iter().filter(is_mill).map(names).collect(),
        moves: rules.move_texts(&rules.moves(position)),
        last: game.moves().last().map(|&mv| rules.move_text(mv)),
        ending: outcome.map(|outcome| Ending {
            winner: outcome.winner.map(color_name),
            reason: outcome.ending.name(),
            text: outcome.to_string(),
        }),
        flying: Color::ALL.into_iter().filter(flies).map(color_name).collect(),
        near_draws: if outcome.is_none() { near_draws(&game) } else { Vec::new() },
    })
}
