//! The vector code against the network's plain definition.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::cpu::{Portable, dispatch};
use crate::rules::{Game, Rules, Variant};

fn plain_layer<const QUADS: usize>(layer: &Dense<QUADS>, inputs: &[i32]) -> [i32; HIDDEN] {
    std::array::from_fn(|output| {
        let term = |(i, input): (usize, &i32)| input * i32::from(layer.weights[i / 4][output][i % 4]);
        let sum = layer.biases[output] + inputs.iter().enumerate().map(term).sum::<i32>();
        (sum + WEIGHT_ONE / 2).div_euclid(WEIGHT_ONE).clamp(0, CEILING)
    })
}

fn plain_value(network: &Network, position: &Position) -> i32 {
    let inputs = Inputs::of(position);
    let sum = |i: usize| {
        let weights = inputs.rows.iter().map(|&row| i32::from(network.rows[usize::from(row)].0[i]));
        weights.sum::<i32>().clamp(0, CEILING)
    };
    let products: Vec<_> = (0..PRODUCTS).map(|i| (sum(i) * sum(PRODUCTS + i) + 64) / 128).collect();
    let head = &network.heads[inputs.head];
    let hidden = plain_layer(&head.second, &plain_layer(&head.first, &products));
    let output = head.bias + hidden.iter().zip(head.output).map(|(a, weight)| a * weight).sum::<i32>();
    output / (ACTIVATION_ONE * OUTPUT_ONE / CENTIMEN)
}

/// Weights over the whole range of a byte, which a trained network seldom reaches.
fn random_network(rng: &mut ChaCha8Rng) -> Network {
    let mut network = Network::zeroed(true);
    network.rows.iter_mut().for_each(|row| row.0 = rng.random());
    for head in network.heads.iter_mut() {
        (head.first.weights, head.second.weights) = (rng.random(), rng.random());
        for words in [&mut head.first.biases, &mut head.second.biases, &mut head.output] {
            *words = rng.random::<[i16; HIDDEN]>().map(i32::from);
        }
    }
    network
}

#[test]
fn every_cpu_computes_the_plain_definition() {
    let (rules, mut rng) = (Rules::new(Variant::Nine), ChaCha8Rng::seed_from_u64(1));
    for network in [Network::built_in(&rules).unwrap(), &random_network(&mut rng)] {
        for _ in 0..10 {
            let mut game = Game::new(rules);
            while game.outcome().is_none() {
                let (position, moves) = (game.position(), rules.moves(game.position()));
                let expected = plain_value(network, position);
                assert_eq!(network.evaluate(Portable, position), expected);
                assert_eq!(dispatch!(cpu => network.evaluate(cpu, position)), expected);
                game.play(moves[rng.random_range(0..moves.len())]);
            }
        }
    }
}
