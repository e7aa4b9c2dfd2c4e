//! Quick games in which both sides go wrong, as the source of puzzles.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::rules::{FEWEST_MEN, Game, Move, Position, Rules};

/// Without draw rules a game might never end.
const MOST_PLIES: usize = 300;
/// How often a side that is not ahead plays a move that looks best.
const CARE: f64 = 0.9;

/// The side with more men plays at random, since a game has puzzles only while it is level.
pub(super) fn game(rules: Rules, rng: &mut impl Rng) -> Game {
    let mut game = Game::new(rules);
    while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
        let (position, mut moves) = (*game.position(), game.legal_moves());
        if position.mover_total() <= position.opponent_total() && rng.random_bool(CARE) {
            moves = rules.most_appealing(&position);
        }
        if rules.mills_count_once() && position.opponent_total() > FEWEST_MEN {
            moves = most_greedy(&rules, &position);
        }
        game.play(*moves.choose(rng).expect("an unfinished game has a move"));
    }
    game
}

/// The moves that take a man, or else threaten to. Where each mill counts once, only sides that do
/// nothing else get down to the few men with which a proof is within reach.
fn most_greedy(rules: &Rules, position: &Position) -> Vec<Move> {
    let greed = |&mv: &Move| (mv.is_capture(), !rules.mill_points(&position.play(mv).passed()).is_empty());
    let mut moves = rules.moves(position);
    let most = moves.iter().map(greed).max();
    moves.retain(|mv| Some(greed(mv)) == most);
    moves
}
