//! The speed of the rules and of the search. Run with `cargo bench`.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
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

fn perft(criterion: &mut Criterion) {
    let (mut group, rules) = (criterion.benchmark_group("perft"), Rules::default());
    group.throughput(Throughput::Elements(rules.perft(&rules.start(), 5)));
    group.bench_function("nine", |bencher| bencher.iter(|| rules.perft(black_box(&rules.start()), 5)));
}

fn nodes_a_second(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10);
    for evaluation in ["default", "handwritten"] {
        for &variant in Variant::ALL {
            let (mut engine, games, limits) = (Engine::new(), games(variant), Limits::nodes(100_000));
            engine.set_option("Evaluation", evaluation).unwrap();
            group.throughput(Throughput::Elements(search_all(&mut engine, &games, &limits)));
            group.bench_function(format!("{evaluation}/{variant}"), |bencher| {
                bencher.iter(|| search_all(&mut engine, &games, &limits));
            });
        }
    }
}

/// What batch analysis pays for each position, besides the search itself.
fn overhead(criterion: &mut Criterion) {
    let (mut engine, games) = (Engine::new(), games(Variant::Nine));
    criterion.bench_function("new engine", |bencher| bencher.iter(Engine::new));
    criterion.bench_function("new game and depth 1", |bencher| {
        bencher.iter(|| search_all(&mut engine, &games[1..2], &Limits::depth(1)));
    });
}

criterion_group!(benches, perft, nodes_a_second, overhead);
criterion_main!(benches);
