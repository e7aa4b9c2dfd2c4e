//! Forced wins, checked against plain minimax.

use merels::engine::{Limits, Score};
use merels::rules::{Game, Position, RuleOption, Rules, Variant};

use crate::{engine, random_game, rules_with, search};

/// Whether the mover wins within an odd number of plies.
fn wins_within(rules: &Rules, position: &Position, plies: u32) -> bool {
    let is_lost = |position: &Position| match rules.outcome(position) {
        Some(outcome) => outcome.winner.is_some(),
        None => {
            plies > 1
                && rules.moves(position).iter().all(|&mv| wins_within(rules, &position.play(mv), plies - 2))
        }
    };
    rules.moves(position).iter().any(|&mv| is_lost(&position.play(mv)))
}

/// The moves that the mover needs to win, if three are enough.
fn mate_length(rules: &Rules, position: &Position) -> Option<i32> {
    (1..=3).find(|moves| wins_within(rules, position, 2 * *moves as u32 - 1))
}

/// Positions shortly before the end of a random game, each with its [`mate_length`].
fn endings(mut rules: Rules, seed: u64) -> Vec<(Game, Option<i32>)> {
    let game = random_game(rules, 400, seed);
    // Minimax knows no draw rules.
    rules.set(RuleOption::NoProgressPlies, "0").unwrap();
    let last = game.positions().iter().rev().skip(1).take(14);
    last.map(|&position| (Game::from_position(rules, position), mate_length(&rules, &position))).collect()
}

fn mate_in(moves: u32) -> Limits {
    Limits { mate: Some(moves), ..Limits::default() }
}

#[test]
fn only_the_centre_wins_three_mens_morris() {
    let game = Game::new(Rules::new(Variant::Three));
    let lines = search(&mut engine(&[("MultiPV", "9")]), &game, &Limits::depth(9)).lines;
    assert_eq!(lines.len(), 9);
    assert_eq!((game.rules().move_text(lines[0].pv[0]).as_str(), lines[0].score), ("b2", Score::Mate(5)));
    let deeper = search(&mut engine(&[("MultiPV", "9")]), &game, &Limits::depth(20)).lines;
    assert!(deeper[1..].iter().all(|line| !matches!(line.score, Score::Mate(1..))));
}

#[test]
fn a_win_keeps_its_length_whatever_the_hash_has_seen() {
    let mut wins: Vec<_> = (0..12).flat_map(|seed| endings(Rules::new(Variant::NoFlying), seed)).collect();
    wins.retain(|(_, length)| length.is_some());
    assert!((1..=3).all(|moves| wins.iter().any(|(_, length)| *length == Some(moves))));
    for hash in ["1", "8"] {
        let mut engine = engine(&[("Hash", hash)]);
        for (game, length) in wins.iter().chain(wins.iter().rev()) {
            let score = search(&mut engine, game, &Limits::depth(10)).score();
            assert_eq!(score, length.map(Score::Mate), "{}", game.rules().fen(game.position()));
        }
    }
}

#[test]
fn a_mate_search_finds_just_the_mates_that_there_are() {
    let mut engine = engine(&[]);
    let plain = [Variant::Six, Variant::NoFlying, Variant::Three].map(Rules::new);
    let options = [
        (RuleOption::MillReturn, "forbidden"),
        (RuleOption::TakeFromMills, "never"),
        (RuleOption::TakeFromMills, "always"),
    ];
    for rules in plain.into_iter().chain(options.map(|option| rules_with(Variant::NoFlying, &[option]))) {
        for (game, length) in (0..6).flat_map(|seed| endings(rules, seed)) {
            // What a selective search leaves in the hash must not hide a mate.
            search(&mut engine, &game, &Limits::depth(5));
            let line = search(&mut engine, &game, &mate_in(3)).lines.remove(0);
            let fen = game.rules().fen(game.position());
            assert_eq!(matches!(line.score, Score::Mate(1..=3)), length.is_some(), "{fen}");
            assert!(length.is_some() || line.depth == 5, "{fen}");
        }
    }
}

#[test]
fn the_loser_sees_the_same_end() {
    let wins = (0..12).flat_map(|seed| endings(Rules::new(Variant::Six), seed));
    let (mut game, _) = wins.into_iter().find(|(_, length)| *length == Some(3)).unwrap();
    let mut engine = engine(&[]);
    for expected in [3, -2, 2, -1, 1] {
        let result = search(&mut engine, &game, &Limits::depth(12));
        assert_eq!(result.score(), Some(Score::Mate(expected)));
        game.play(result.best.unwrap());
    }
    assert_eq!(search(&mut engine, &game, &Limits::default()).best, None);
}
