//! Quick games in which both sides go wrong, as the source of puzzles.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::rules::{Game, Rules};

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
        game.play(*moves.choose(rng).expect("an unfinished game has a move"));
    }
    game
}
