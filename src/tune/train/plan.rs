//! All that decides the course of a training run.

use std::collections::BTreeSet;

use crate::eval::network::Network;

pub struct Plan {
    pub games: u64,
    /// The share of games that the tables keep drawn while men are placed.
    pub drawn_percent: u32,
    pub epochs: usize,
    /// The greatest size of a step.
    pub rate: f32,
    pub seed: u64,
    /// The classes that must stay out of the corpus.
    pub excluded: BTreeSet<u64>,
    /// The network to go on from.
    pub start: Option<Network>,
}

impl Plan {
    /// The games played once so many epochs have begun. The last third only learn.
    pub(super) fn games_by(&self, epochs: usize) -> u64 {
        let playing = (2 * self.epochs).div_ceil(3) as u64;
        (self.games * playing.min(epochs as u64)).div_ceil(playing)
    }

    /// The work of so many epochs, in games gone through.
    pub fn work(&self, epochs: usize) -> u64 {
        (1..=epochs).map(|epoch| self.games_by(epoch)).sum()
    }
}
