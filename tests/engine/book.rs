//! The opening books that are built in.

use std::collections::HashSet;

use merels::engine::{Engine, Limits, Score, Signals, Wdl};
use merels::rules::{Game, RuleOption, Rules, Variant};

use crate::common::run;
use crate::{engine, game_after, random_game, rules_with, search};

/// Each with the value of the empty board, and the drawn openings that its tables gave.
fn booked() -> [(Rules, Wdl, &'static str); 4] {
    [
        (Rules::new(Variant::Nine), Wdl::Draw, include_str!("../../books/nine.txt")),
        (Rules::new(Variant::NoFlying), Wdl::Draw, include_str!("../../books/noflying.txt")),
        (Rules::new(Variant::Twelve), Wdl::Win, include_str!("../../books/twelve.txt")),
        (
            rules_with(Variant::Twelve, &[(RuleOption::RuleSet, "gar")]),
            Wdl::Win,
            include_str!("../../books/gar.txt"),
        ),
    ]
}

fn value(engine: &mut Engine, game: &Game) -> Option<Wdl> {
    engine.exact_value(game.rules(), game.position(), &Signals::new())
}

fn after(game: &Game, mv: merels::rules::Move) -> Game {
    Game::from_position(*game.rules(), game.position().play(mv))
}

#[test]
fn each_value_of_the_first_seven_plies_follows_from_those_of_its_moves() {
    let mut engine = engine(&[]);
    for (rules, start, _) in booked() {
        assert_eq!(value(&mut engine, &Game::new(rules)), Some(start));
        for seed in 0..400 {
            let game = random_game(rules, [2, 4, 5, 6, 7][seed % 5], seed as u64);
            let moves = rules.moves(game.position()).into_iter();
            let best = moves.map(|mv| -value(&mut engine, &after(&game, mv)).unwrap()).max();
            assert_eq!(value(&mut engine, &game), best, "{} in {}", game.fen(), rules.variant());
        }
    }
}

#[test]
fn the_openings_that_the_tables_drew_are_draws() {
    let mut engine = engine(&[]);
    for (rules, _, openings) in booked() {
        let lines: Vec<_> = openings.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(lines.len() >= 100);
        for line in lines {
            let mut game = Game::new(rules);
            game.play_all(line.split_whitespace()).unwrap();
            assert_eq!(value(&mut engine, &game), Some(Wdl::Draw), "{line} in {}", rules.variant());
        }
    }
}

#[test]
fn even_the_shortest_search_keeps_the_value() {
    for (rules, ..) in booked() {
        for seed in 0..200 {
            let (mut engine, game) =
                (engine(&[("Seed", &seed.to_string())]), random_game(rules, seed % 8, seed as u64));
            let mv = search(&mut engine, &game, &Limits::nodes(1)).best.unwrap();
            assert_eq!(
                value(&mut engine, &after(&game, mv)).map(|wdl| -wdl),
                value(&mut engine, &game),
                "{}",
                game.fen()
            );
        }
    }
}

#[test]
fn it_avoids_the_only_losing_move_that_the_search_likes() {
    let (mut engine, game) = (engine(&[("MultiPV", "19")]), game_after(Variant::NoFlying, "d3 b4 f4 d6 a4"));
    let lines = search(&mut engine, &game, &Limits::depth(4)).lines;
    let (last, others) = lines.split_last().unwrap();
    assert_eq!((game.rules().move_text(last.pv[0]).as_str(), last.score), ("b6", Score::Cp(-20_000)));
    assert!(others.len() == 18 && others.iter().all(|line| line.score == Score::Cp(0)));
}

#[test]
fn seeds_vary_the_opening_and_each_repeats_its_own() {
    let opening = |seed: u32| {
        let (mut engine, mut game) = (engine(&[("Seed", &seed.to_string())]), Game::new(Rules::default()));
        (0..6).for_each(|_| game.play(search(&mut engine, &game, &Limits::depth(3)).best.unwrap()));
        game.fen()
    };
    assert!((1..=20).map(opening).collect::<HashSet<_>>().len() >= 15);
    assert_eq!(opening(7), opening(7));
}

#[test]
fn it_serves_only_its_own_rules_and_can_be_turned_off() {
    let (mut engine, nine) = (engine(&[]), Game::new(Rules::default()));
    let others =
        [(RuleOption::NoProgressPlies, "40"), (RuleOption::TakeFromMills, "never"), (RuleOption::Men, "8")];
    for option in others {
        assert_eq!(value(&mut engine, &Game::new(rules_with(Variant::Nine, &[option]))), None, "{option:?}");
    }
    assert_eq!(value(&mut engine, &game_after(Variant::Nine, "d6 f4 b4 d2 d7 d5 e4 c4 g4")), None);
    for (switch, known) in [("false", None), ("true", Some(Wdl::Draw))] {
        engine.set_option("OwnBook", switch).unwrap();
        assert_eq!(value(&mut engine, &nine), known);
    }
}

#[test]
fn an_exam_says_whether_it_was_on() {
    for (option, state) in [("OwnBook=true", "on"), ("OwnBook=false", "off"), ("Skill=19", "off")] {
        let marks = run(["exam", "--depth", "1", "--option", option]).success();
        assert!(marks.ends_with(&format!("The opening book was {state}.\n")), "{marks}");
    }
}

#[test]
fn one_is_made_only_from_the_whole_tables_of_a_game_that_has_one() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, out) = (folder.path().to_str().unwrap(), folder.path().join("my.book"));
    run(["solve", "--dir", dir, "--max-men", "6"]).success();
    let make =
        |variant| run(["tables", "book", "--dir", dir, "--variant", variant, "--out", out.to_str().unwrap()]);
    assert!(make("nine").failure(1).contains("merels solve --variant nine"));
    assert!(make("six").failure(1).contains("no opening book for these rules"));
    assert!(!out.exists());
}
