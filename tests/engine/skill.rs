//! Playing below full strength.

use merels::engine::{Engine, Limits};
use merels::rules::{Color, Game, RuleOption, Rules, Variant};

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

#[test]
fn the_beginner_mostly_closes_and_blocks_mills_but_not_always() {
    for (moves, point) in [("a7 b4 d7 f2", "g7"), ("a7 b4 d7", "g7")] {
        let game = game_after(Variant::Nine, moves);
        let lands_there = |seed: &u64| {
            let best = search(&mut player(0, *seed), &game, &Limits::depth(8)).best.unwrap();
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
    assert!((1..8).all(|seed| choice(20, seed) == choice(20, 0)));
}
