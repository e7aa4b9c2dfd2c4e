use std::collections::HashMap;

use merels::rules::{Color, Game, Move};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Board, column, request, rules_of};
use crate::WIN_IN_ONE;

#[test]
fn moves_come_best_first_with_their_distances() {
    let mut board = Board::new();
    let lines = board.stream("values", json!({"start": WIN_IN_ONE}));
    assert_eq!(lines.len(), 56);
    assert_eq!(lines[0], json!({"move": lines[0]["move"], "value": "win", "plies": 1, "until": "end"}));
    let merit = |line: &Value| match (line["value"].as_str().unwrap(), line["plies"].as_i64()) {
        ("win", Some(plies)) => 1000 - plies,
        ("loss", Some(plies)) => plies - 1000,
        other => i64::from(other != ("draw", None)) * 9999,
    };
    assert!(lines.is_sorted_by_key(|line| -merit(line)), "{lines:?}");

    let three = json!(board.stream("values", json!({"rules": {"variant": "three"}})));
    assert_eq!(
        (&three[0]["move"], &three[0]["value"], &three[1]["value"]),
        (&json!("b2"), &json!("win"), &json!("draw"))
    );
    assert_eq!(
        column(&json!(board.stream("values", json!({"rules": {"variant": "six"}}))), "value"),
        json!(vec!["draw"; 16])
    );
    for rules in [json!({"variant": "noflying"}), json!({"take_from_mills": "never"})] {
        assert!(board.stream("values", json!({"rules": rules, "start": WIN_IN_ONE})).is_empty());
    }
}

/// A game of six men's morris at some point after the placing, with steps that were taken back.
fn wandering_game(options: &str, rng: &mut ChaCha8Rng) -> Game {
    loop {
        let (mut game, plies) =
            (Game::new(rules_of(&format!("variant=six {options}"))), rng.random_range(14..60));
        while game.moves().len() < plies && game.outcome().is_none() {
            let moves = game.legal_moves();
            let own_last = game.moves().iter().rev().nth(1);
            let undoes = |mv: &&Move| {
                own_last.is_some_and(|last| (Some(mv.to()), mv.from()) == (last.from(), Some(last.to())))
            };
            let back = moves.iter().find(undoes).filter(|_| rng.random_bool(0.6));
            game.play(*back.unwrap_or_else(|| moves.choose(rng).unwrap()));
        }
        if game.outcome().is_none() {
            return game;
        }
    }
}

#[test]
fn following_the_top_of_the_list_wins_a_won_game() {
    let (mut board, mut rng) = (Board::new(), ChaCha8Rng::seed_from_u64(1));
    for options in ["", "repetitions=2", "no_progress_plies=12", "no_progress_plies=0", "endgame_plies=6"] {
        let mut wins = 0;
        while wins < 25 {
            let mut game = wandering_game(options, &mut rng);
            if board.ask("values", request(&game))["value"] != "win" {
                continue;
            }
            wins += 1;
            let winner = game.position().side();
            while game.outcome().is_none() {
                let lines = board.stream("values", request(&game));
                let is_careless = game.position().side() != winner && rng.random_bool(0.2);
                let line = if is_careless { lines.choose(&mut rng).unwrap() } else { &lines[0] };
                game.play_text(line["move"].as_str().unwrap()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner, Some(winner), "{}", request(&game));
        }
    }
}

/// By trying everything, which a short counter keeps small.
fn wins(game: &mut Game, side: Color) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(side);
    }
    let mover = game.position().side();
    let mut results = game.legal_moves().into_iter().map(|mv| {
        game.play(mv);
        let wins = wins(game, side);
        game.undo();
        wins
    });
    if mover == side { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn values_under_the_draw_rules_are_those_of_a_full_search() {
    let (mut board, mut rng, mut spoiled) = (Board::new(), ChaCha8Rng::seed_from_u64(2), HashMap::new());
    for round in 0..200 {
        let rules = rules_of(&format!("variant=three repetitions=2 no_progress_plies={}", 5 + round % 6));
        let (mut game, plies) = (Game::new(rules), rng.random_range(6..11));
        while game.moves().len() < plies && game.outcome().is_none() {
            game.play(*game.legal_moves().choose(&mut rng).unwrap());
        }
        let (mover, is_over) = (game.position().side(), game.outcome().is_some());
        for line in board.stream("values", request(&game)).iter().filter(|_| !is_over) {
            game.play_text(line["move"].as_str().unwrap()).unwrap();
            let value = match [mover, !mover].map(|side| wins(&mut game, side)) {
                [true, _] => "win",
                [_, true] => "loss",
                _ => "draw",
            };
            assert_eq!(line["value"], value, "{}", request(&game));
            *spoiled.entry(line["spoiled"].to_string()).or_insert(0) += 1;
            game.undo();
        }
    }
    assert!(spoiled["\"win\""] > 0 && spoiled["\"loss\""] > 0, "{spoiled:?}");
}
