//! The puzzles that come with the engine: what `merels puzzles --format json` writes, compressed.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::Puzzle;
use crate::engine::Engine;
use crate::rules::Rules;
use crate::tables::book::solved_game;
use crate::tables::file::decompress;

const MOST_BYTES: usize = 1 << 20;

/// Those of just these rules, in an order that `seed` decides. Most rules have none.
pub(crate) fn shipped(engine: &Engine, rules: Rules, seed: u64) -> Vec<Puzzle> {
    let (asset, mut text) =
        (solved_game(&rules).and_then(|game| engine.asset(&format!("puzzles-{game}.zst"))), Vec::new());
    if asset.and_then(|bytes| decompress(&bytes, MOST_BYTES, &mut text)).is_none() {
        return Vec::new();
    }
    let lines = text.split(|&byte| byte == b'\n');
    let mut puzzles: Vec<_> =
        lines.filter_map(|line| Puzzle::of(rules, serde_json::from_slice(line).ok()?)).collect();
    puzzles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    puzzles
}
