//! The rules and their notation, through the library.

mod against_plain;
mod notation;
mod numbering;
mod options;
mod perft;
mod plain;
mod random_games;

use merels::rules::{Game, RuleOption, Rules, Variant};

/// Rules from a variant's name and `Option=value` words.
fn rules(variant: &str, options: &str) -> Rules {
    let mut rules = Rules::new(variant.parse().unwrap());
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

/// Every variant under every mix of the options that bear on moves and losses.
fn every_mix() -> Vec<Rules> {
    let options: [(_, &[_]); 5] = [
        (RuleOption::Flying, &["default", "on", "off"]),
        (RuleOption::CapturePerMill, &["false", "true"]),
        (RuleOption::FullBoard, &["draw", "loss"]),
        (RuleOption::MillReturn, &["allowed", "forbidden"]),
        (RuleOption::TakeFromMills, &["last", "never", "always"]),
    ];
    let mut mixes: Vec<_> = Variant::ALL.iter().copied().map(Rules::new).collect();
    for (option, values) in options {
        let with = |mut rules: Rules, value| rules.set(option, value).map(|()| rules).unwrap();
        mixes = mixes.iter().flat_map(|&rules| values.iter().map(move |value| with(rules, value))).collect();
    }
    mixes
}

fn game(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    game.play_all(moves.split_whitespace()).unwrap();
    game
}
