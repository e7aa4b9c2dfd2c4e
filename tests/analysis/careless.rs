//! Games that are full of mistakes.

use merels::record::Record;
use merels::rules::{Game, Move, Rules};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// Takes a man when it can, and else often takes its last step back.
pub fn careless_game(rules: Rules, most_plies: usize, rng: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(rules);
    while game.outcome().is_none() && game.moves().len() < most_plies {
        let (moves, own_last) = (game.legal_moves(), game.moves().iter().rev().nth(1));
        let undoes = |mv: &&Move| own_last.is_some_and(|last| last.from() == Some(mv.to()));
        let captures: Vec<_> = moves.iter().filter(|mv| mv.is_capture()).collect();
        let back = moves.iter().find(undoes).filter(|_| rng.random_bool(0.4));
        game.play(*captures.choose(rng).copied().or(back).or(moves.choose(rng)).unwrap());
    }
    game
}

pub fn pgn(games: &[Game]) -> String {
    games.iter().map(|game| format!("{}\n", Record::new(game.clone()))).collect()
}
