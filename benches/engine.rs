//! The speed of the rules and of the search. Run with `cargo bench`.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use merels::engine::{Engine, Limits, Signals};
use merels::rules::{Game, Rules, Variant};

/// The positions of `merels bench` in one variant.
fn games(variant: Variant) -> Vec<Game> {
    let rules = Rules::new(variant);
    let lines = include_str!("positions.txt").lines().filter_map(|line| line.split_once(' '));
    let fens = lines.filter(|&(name, _)| name == variant.name());
    fens.map(|(_, fen)| Game::from_position(rules, rules.parse_position(fen).unwrap())).collect()
}

/// Searches each game afresh, and returns the nodes.
fn search_all(engine: &mut Engine, games: &[Game], limits: &Limits) -> u64 {
    let search = |game| {
        engine.new_game();
        engine.search(game, limits, &Signals::new(), |_| {}).stats.nodes
    };
    games.iter().map(search).sum()
}

#[divan::bench]
fn perft(bencher: Bencher) {
    let rules = Rules::default();
    let leaves = || rules.perft(black_box(&rules.start()), 5);
    bencher.counter(ItemsCount::new(leaves())).bench(leaves);
}

#[divan::bench(args = Variant::ALL, sample_count = 10)]
fn default_evaluation(bencher: Bencher, variant: &Variant) {
    nodes_a_second(bencher, *variant, "default");
}

#[divan::bench(args = Variant::ALL, sample_count = 10)]
fn handwritten_evaluation(bencher: Bencher, variant: &Variant) {
    nodes_a_second(bencher, *variant, "handwritten");
}

fn nodes_a_second(bencher: Bencher, variant: Variant, evaluation: &str) {
    let (mut engine, games, limits) = (Engine::new(), games(variant), Limits::nodes(100_000));
    engine.set_option("Evaluation", evaluation).unwrap();
    let mut nodes = || search_all(&mut engine, &games, &limits);
    bencher.counter(ItemsCount::new(nodes())).bench_local(nodes);
}

#[divan::bench]
fn new_engine() -> Engine {
    Engine::new()
}

/// What batch analysis pays for each position, besides the search itself.
#[divan::bench]
fn new_game_and_depth_1(bencher: Bencher) {
    let (mut engine, games) = (Engine::new(), games(Variant::Nine));
    bencher.bench_local(|| search_all(&mut engine, &games[1..2], &Limits::depth(1)));
}

fn main() {
    divan::main();
}
