//! The rules and their notation, through the library.

mod against_plain;
mod local;
mod notation;
mod numbering;
mod options;
mod perft;
mod plain;
mod random_games;

use merels::rules::{Game, RuleOption, Rules, Variant};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Rules from a variant's name and `Option=value` words.
fn rules(variant: &str, options: &str) -> Rules {
    let mut rules = Rules::new(variant.parse().unwrap());
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

/// Each variant, each value of each option that bears on moves alone, and many mixes drawn by lot.
fn every_mix() -> Vec<Rules> {
    let options: [(_, &[_]); 13] = [
        (RuleOption::Flying, &["on", "off"]),
        (RuleOption::CapturePerMill, &["false", "true"]),
        (RuleOption::FullBoard, &["draw", "loss", "one-removes", "both-remove"]),
        (RuleOption::MillReturn, &["allowed", "forbidden", "if-broken"]),
        (RuleOption::TakeFromMills, &["last", "never", "always"]),
        (RuleOption::BoardShape, &["nine", "twelve", "six", "three", "nineholes"]),
        (RuleOption::Men, &["3", "4", "8", "12"]),
        (RuleOption::MoveWhilePlacing, &["on", "off"]),
        (RuleOption::PlacingMill, &["take", "mark", "hand", "count", "first"]),
        (RuleOption::BlackMovesFirst, &["on", "off"]),
        (RuleOption::MillsCountOnce, &["on", "off"]),
        (RuleOption::Intervention, &["on", "off"]),
        (RuleOption::Blocked, &["loses", "freed"]),
    ];
    let with = |mut rules: Rules, option, value| rules.set(option, value).map(|()| rules).unwrap();
    let (mut mixes, mut rng): (Vec<_>, _) =
        (Variant::ALL.iter().copied().map(Rules::new).collect(), ChaCha8Rng::seed_from_u64(7));
    for variant in [Variant::NoFlying, Variant::Twelve] {
        let alone =
            options.iter().flat_map(|&(option, values)| values.iter().map(move |value| (option, value)));
        mixes.extend(alone.map(|(option, value)| with(Rules::new(variant), option, value)));
    }
    for &variant in Variant::ALL.iter().cycle().take(500) {
        let mut rules = Rules::new(variant);
        for (index, &(option, values)) in options.iter().enumerate() {
            if rng.random_bool(if index < 5 { 0.8 } else { 0.2 }) {
                rules = with(rules, option, values.choose(&mut rng).unwrap());
            }
        }
        mixes.push(rules);
    }
    mixes
}

fn game(rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(rules);
    game.play_all(moves.split_whitespace()).unwrap();
    game
}
