//! The engine, through the library.

mod bench;
mod book;
#[path = "../common/mod.rs"]
mod common;
mod draws;
mod limits;
mod mates;
mod options;
mod rule_options;
mod skill;
mod small_tables;

use merels::engine::{Engine, Limits, SearchResult, Signals};
use merels::rules::{Game, Move, RuleOption, Rules, Variant};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    for (name, value) in [("Hash", "1")].iter().chain(options) {
        assert_eq!(engine.set_option(name, value).unwrap(), None);
    }
    engine
}

fn search(engine: &mut Engine, game: &Game, limits: &Limits) -> SearchResult {
    engine.search(game, limits, &Signals::new(), |_| {})
}

fn rules_with(variant: Variant, options: &[(RuleOption, &str)]) -> Rules {
    let mut rules = Rules::new(variant);
    options.iter().for_each(|&(option, value)| rules.set(option, value).unwrap());
    rules
}

fn game_after(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(Rules::new(variant));
    game.play_all(moves.split_whitespace()).unwrap();
    game
}

fn game_at(rules: Rules, fen: &str) -> Game {
    Game::from_position(rules, rules.parse_position(fen).unwrap())
}

/// A game of at most so many random moves.
fn random_game(rules: Rules, plies: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(rules), rand::rngs::ChaCha8Rng::seed_from_u64(seed));
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(*rules.moves(game.position()).choose(&mut rng).unwrap());
    }
    game
}

#[track_caller]
fn assert_playable(game: &Game, line: &[Move]) {
    let mut position = *game.position();
    for mv in line {
        assert!(game.rules().moves(&position).contains(mv), "{mv:?} in {}", game.rules().fen(&position));
        position = position.play(*mv);
    }
}
