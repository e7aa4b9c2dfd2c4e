//! What the rules say of a game's last position, so that the page needs to know no rule.

use serde::Serialize;

use super::error::Refusal;
use super::game::{GameData, OutcomeData};
use super::json::as_object;
use crate::record::tagged_fen;
use crate::rules::{Bitboard, Color, Game, Position, Rules};

/// A counter that draws within so many plies is near.
const NEAR_PLIES: u32 = 10;

/// All that the page shows of a position.
#[derive(Debug, Serialize)]
pub(super) struct View {
    fen: String,
    tagged_fen: String,
    turn: &'static str,
    number: u32,
    /// The colour on each point that has a man.
    #[serde(serialize_with = "as_object")]
    men: Vec<(&'static str, &'static str)>,
    hands: BySide<u32>,
    marks: Vec<&'static str>,
    spent: BySide<Vec<&'static str>>,
    /// The removals that each side owes.
    removals: BySide<u32>,
    /// What the mover has to do, if it is not just to place or move.
    duty: Option<Duty>,
    /// The points on which the mover would take men by stepping between them.
    gaps: Vec<&'static str>,
    /// What the position's text has to say of local rules, after its counters.
    ledger: String,
    mills: Vec<Vec<&'static str>>,
    moves: Vec<String>,
    /// The step that `MillReturn` forbids the mover now.
    banned: Option<String>,
    last: Option<String>,
    ending: Option<OutcomeData>,
    flying: Vec<&'static str>,
    near_draws: Vec<NearDraw>,
}

#[derive(Debug, Serialize)]
struct BySide<T> {
    white: T,
    black: T,
}

impl<T> BySide<T> {
    fn new(of: impl Fn(Color) -> T) -> Self {
        Self { white: of(Color::White), black: of(Color::Black) }
    }
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Duty {
    /// To pass, since the opponent acts again.
    Wait,
    /// To pass for want of a move.
    Blocked,
    Remove,
    RemoveOwn,
    Free,
}

fn duty(rules: &Rules, position: &Position) -> Option<Duty> {
    match position.removals_owed(position.side()) {
        _ if position.must_wait() => Some(Duty::Wait),
        _ if rules.must_pass(position) => Some(Duty::Blocked),
        0 => position.must_free().then_some(Duty::Free),
        _ => Some(if position.removes_own() { Duty::RemoveOwn } else { Duty::Remove }),
    }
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

fn banned(rules: &Rules, position: &Position) -> Option<String> {
    let ([ends, _], board) = (position.ban_ends(), rules.board());
    let [from, to] = [ends & position.mover(), ends & !position.mover()].map(|end| end.into_iter().next());
    Some(format!("{}-{}", board.name(from?), board.name(to?)))
}

pub(super) fn position(request: GameData) -> Result<View, Refusal> {
    let game = request.play()?;
    let (rules, position) = (game.rules(), game.position());
    let (board, outcome) = (rules.board(), game.outcome());
    let flies = |&color: &Color| outcome.is_none() && rules.may_fly(position, color);
    let owned = |point| Some((board.name(point), position.owner(point)?.name()));
    let is_mill = |line: &Bitboard| Color::ALL.into_iter().any(|color| position.men(color).covers(*line));
    let names = |line: Bitboard| line.into_iter().map(|point| board.name(point)).collect();
    Ok(View {
        fen: rules.fen(position),
        tagged_fen: tagged_fen(rules, position),
        turn: position.side().name(),
        number: position.move_number(),
        men: board.points().into_iter().filter_map(owned).collect(),
        hands: BySide::new(|color| position.hand(color)),
        marks: names(position.marks()),
        spent: BySide::new(|color| names(position.spent(color))),
        removals: BySide::new(|color| position.removals_owed(color)),
        duty: duty(rules, position).filter(|_| outcome.is_none()),
        gaps: names(rules.gaps_between(position.opponent())),
        ledger: rules.ledger_text(position),
        mills: board.lines().into_iter().filter(is_mill).map(names).collect(),
        moves: rules.move_texts(&rules.moves(position)),
        banned: banned(rules, position),
        last: game.moves().last().map(|&mv| rules.move_text(mv)),
        ending: outcome.map(OutcomeData::from),
        flying: Color::ALL.into_iter().filter(flies).map(Color::name).collect(),
        near_draws: if outcome.is_none() { near_draws(&game) } else { Vec::new() },
    })
}
