//! Playing below full strength.

use merels::engine::{Engine, Limits, Signals};
use merels::rules::{Color, Game, Move, RuleOption, Rules, Variant};
use merels::web::Backend;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::{engine, game_after, random_game, search};

fn player(skill: u32, seed: u64) -> Engine {
    engine(&[("Skill", &skill.to_string()), ("Seed", &seed.to_string())])
}

/// The first player's share of the points.
fn play_match(mut players: [Engine; 2], games: u64, limits: &Limits) -> f64 {
    let mut rules = Rules::default();
    rules.set(RuleOption::NoProgressPlies, "30").unwrap();
    let mut points = 0.0;
    for number in 0..games {
        let (mut game, first) = (random_game(rules, 2, number / 2), Color::ALL[number as usize % 2]);
        while game.outcome().is_none() {
            let mover = &mut players[usize::from(game.position().side() != first)];
            game.play(search(mover, &game, limits).best.unwrap());
        }
        points += game.outcome().unwrap().winner.map_or(0.5, |winner| f64::from(winner == first));
    }
    points / games as f64
}

#[test]
fn each_fifth_level_beats_the_one_below_even_in_a_short_search() {
    for level in [5, 10, 15, 20] {
        let share = play_match([player(level, 1), player(level - 5, 2)], 60, &Limits::nodes(600));
        assert!(share > 0.6, "level {level} scored {share}");
    }
}

/// It closes a mill when it can, blocks one three times in four, and else plays at random.
fn beginners_move(game: &Game, rng: &mut ChaCha8Rng) -> Move {
    let (moves, is_alert) = (game.legal_moves(), rng.random_bool(0.75));
    let allows_mill =
        |mv: Move| game.rules().moves(&game.position().play(mv)).iter().any(|reply| reply.is_capture());
    let mills: Vec<_> = moves.iter().copied().filter(|mv| mv.is_capture()).collect();
    let safe: Vec<_> = moves.iter().copied().filter(|&mv| is_alert && !allows_mill(mv)).collect();
    *[mills, safe, moves].iter().find_map(|moves| moves.choose(rng)).unwrap()
}

/// The beginner's wins, draws and losses.
fn beginner_against(skill: u32, games: u64) -> [u64; 3] {
    let (mut results, mut rng) = ([0; 3], ChaCha8Rng::seed_from_u64(1));
    for number in 0..games {
        let (mut game, beginner) = (Game::new(Rules::default()), Color::ALL[number as usize % 2]);
        let mut engine = player(skill, number);
        while game.outcome().is_none() {
            game.play(match game.position().side() == beginner {
                true => beginners_move(&game, &mut rng),
                false => search(&mut engine, &game, &Limits::nodes(2000)).best.unwrap(),
            });
        }
        results[game.outcome().unwrap().winner.map_or(1, |winner| 2 * usize::from(winner != beginner))] += 1;
    }
    results
}

fn levels() -> Vec<Value> {
    let (mut board, mut setup) = (Backend::new(engine(&[]), Rules::default(), 1), Value::Null);
    board.answer("setup", "", &Signals::new(), |json| setup = serde_json::from_str(&json).unwrap()).unwrap();
    setup["levels"].as_array().unwrap().clone()
}

/// With `--nocapture` this prints the manual's figures.
#[test]
fn a_beginner_beats_the_first_level_and_not_the_third() {
    let against = |level: usize| beginner_against(levels()[level]["skill"].as_u64().unwrap() as u32, 200);
    let results @ [first, _, third] = [0, 1, 2].map(against);
    println!("the beginner's wins, draws and losses against levels 1 to 3: {results:?}");
    assert!(first[0] > 2 * first[2] && third[2] > 2 * third[0], "{results:?}");
}

#[test]
fn the_ladder_plays_the_boards_levels() {
    let ladder: Value = toml::from_str(include_str!("../../tournaments/skill-ladder.toml")).unwrap();
    let rung = |(level, number): (&Value, u32)| {
        let limit = format!("nodes {}", 20 * level["movetime"].as_u64().unwrap());
        json!({"name": format!("level {number}"), "limit": limit, "options": {"Skill": level["skill"]}})
    };
    let levels = levels();
    assert_eq!(ladder["engine"], levels.iter().zip(1..9).rev().map(rung).collect::<Value>());
    assert_eq!((levels.len(), &levels[7]["skill"]), (8, &json!(20)));
}

#[test]
fn a_weak_level_mostly_closes_and_blocks_mills_but_not_always() {
    for (moves, point) in [("a7 b4 d7 f2", "g7"), ("a7 b4 d7", "g7")] {
        let game = game_after(Variant::Nine, moves);
        let lands_there = |seed: &u64| {
            let best = search(&mut player(3, *seed), &game, &Limits::depth(8)).best.unwrap();
            game.rules().board().name(best.to()) == point
        };
        let right = (0..60).filter(lands_there).count();
        assert!((30..60).contains(&right), "{right} of 60 after {moves}");
    }
}

#[test]
fn the_seed_decides_the_mistakes() {
    let start = Game::new(Rules::default());
    let choice = |skill, seed| search(&mut player(skill, seed), &start, &Limits::depth(4)).best;
    assert!((0..8).all(|seed| choice(5, seed) == choice(5, seed)));
    assert!((1..8).any(|seed| choice(5, seed) != choice(5, 0)));
    let past_the_book = crate::random_game(Rules::default(), 9, 1);
    let choice = |seed| search(&mut player(20, seed), &past_the_book, &Limits::depth(4)).best;
    assert!((1..8).all(|seed| choice(seed) == choice(0)));
}
