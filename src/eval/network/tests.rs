//! The vector code against the network's plain definition.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::layers::{CEILING, Dense, HIDDEN, PRODUCTS};
use super::*;
use crate::cpu::{Portable, dispatch};
use crate::params::Params;
use crate::patterns::BoardMasks;
use crate::rules::{Color, Game, Position, Variant};

fn plain_layer<const QUADS: usize>(layer: &Dense<QUADS>, inputs: &[i32]) -> [i32; HIDDEN] {
    std::array::from_fn(|output| {
        let term = |(i, input): (usize, &i32)| input * i32::from(layer.weights[i / 4][output][i % 4]);
        let sum = layer.biases[output] + inputs.iter().enumerate().map(term).sum::<i32>();
        (sum + WEIGHT_ONE / 2).div_euclid(WEIGHT_ONE).clamp(0, CEILING)
    })
}

fn plain_odds(network: &Network, patterns: &Patterns) -> Odds {
    let inputs = Inputs::of(Portable, network.rules.board(), patterns, network.orients);
    let sum = |i: usize| {
        let weights = inputs.rows().iter().map(|&row| i32::from(network.rows[usize::from(row)].weights()[i]));
        (weights.sum::<i32>() >> network.row_shift).clamp(0, CEILING)
    };
    let products: Vec<_> = (0..PRODUCTS).map(|i| (sum(i) * sum(PRODUCTS + i) + 64) / 128).collect();
    let head = &network.heads[usize::from(inputs.head)];
    let hidden = plain_layer(&head.second, &plain_layer(&head.first, &products));
    let [win, loss] = head.outputs.map(|output| {
        output.bias + hidden.iter().zip(output.weights).map(|(a, weight)| a * i32::from(weight)).sum::<i32>()
    });
    Odds { win, loss }
}

/// Weights over the whole range of a byte, which a trained network seldom reaches.
fn random_network(rules: Rules, rng: &mut ChaCha8Rng) -> Network {
    let mut network = Network::zeroed(rules);
    network.rows.fill_with(|| Embedding::new(rng.random()));
    for head in network.heads.iter_mut() {
        (head.first.weights, head.second.weights) = (rng.random(), rng.random());
        for words in [&mut head.first.biases, &mut head.second.biases] {
            *words = rng.random::<[i16; HIDDEN]>().map(i32::from);
        }
        head.outputs.iter_mut().for_each(|output| output.weights = rng.random());
    }
    network
}

/// Visits the unfinished positions of some random games.
fn for_each_position(rules: Rules, rng: &mut ChaCha8Rng, mut visit: impl FnMut(&Position)) {
    for _ in 0..5 {
        let mut game = Game::new(rules);
        while game.outcome().is_none() {
            visit(game.position());
            let moves = game.legal_moves();
            game.play(moves[rng.random_range(0..moves.len())]);
        }
    }
}

#[test]
fn every_cpu_computes_the_plain_definition() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in Variant::ALL.iter().copied().map(Rules::new) {
        let (network, masks) = (random_network(rules, &mut rng), BoardMasks::new(&rules));
        for_each_position(rules, &mut rng, |position| {
            let patterns = Patterns::new(&masks, position);
            let expected = plain_odds(&network, &patterns);
            assert_eq!(network.odds(Portable, &patterns), expected);
            assert_eq!(dispatch!(cpu => network.odds(cpu, &patterns)), expected);
        });
    }
}

#[test]
fn safety_costs_a_sharp_draw_and_leaves_clear_results_as_they_are() {
    let params = Params::defaults(Variant::Nine);
    let scores = |win: i32, loss: i32| {
        let odds = Odds { win: win * OUTPUT_ONE, loss: loss * OUTPUT_ONE };
        [Some(Color::White), None, Some(Color::Black)]
            .map(|own| Scoring::new(&params, own).score(odds, Color::White))
    };
    assert_eq!([scores(-10, -10), scores(3, -10), scores(-10, 3)], [[0; 3], [150; 3], [-150; 3]]);
    let [own, neutral, opponents] = scores(-2, -2);
    assert!(own < -20 && neutral == 0 && opponents == -own, "{own} {neutral} {opponents}");
}

#[test]
fn all_images_of_a_position_are_turned_the_same_way() {
    let rules = Rules::default();
    for_each_position(rules, &mut ChaCha8Rng::seed_from_u64(2), |position| {
        let images = [position.mover(), position.opponent()].map(|men| rules.board().images(men));
        let midpoints = |image: usize| {
            let position = Position::new(Color::White, [images[0][image], images[1][image]], [0, 0]);
            shapes::oriented(&position)[0].0 & 0xAA_AAAA
        };
        assert!((1..16).all(|image| midpoints(image) == midpoints(0)));
    });
}

#[test]
fn a_file_reads_back_with_its_rules() {
    let rules = Rules::new(Variant::Twelve).with_capture_per_mill(true);
    let bytes = random_network(rules, &mut ChaCha8Rng::seed_from_u64(3)).to_bytes();
    let network = Network::from_bytes(&bytes).unwrap();
    assert_eq!(network.rules, rules);
    assert!(network.to_bytes() == bytes);
}
