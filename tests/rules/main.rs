//! The rules and their notation, through the library.

mod notation;
mod perft;
mod random_games;

use merels::rules::{Game, RuleOption, Rules};

/// Rules from a variant's name and `Option=value` words.
fn rules(variant: &str, options: &str) -> Rules {
    let mut rules = Rules::new(variant.parse().unwrap());
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

fn game(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    game.play_all(moves.split_whitespace()).unwrap();
    game
}
