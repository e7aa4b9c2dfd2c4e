//! What a pack holds, as its first block has it in JSON.

use serde::{Deserialize, Serialize};

use super::BLOCK_SLOTS;
use crate::rules::{Bitboard, Board, Position, Rules};
use crate::tables::Material;
use crate::tables::index::slots;
use crate::tables::opening::Span;
use crate::tables::table::Stats;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub parts: Vec<Part>,
    /// The plies of placing that are among the parts.
    pub openings: Vec<Span>,
}

/// The positions of one table, or those with the same men in a stored ply of placing. They lie in
/// the order of a table's slots.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    /// In a ply of placing nothing is counted.
    pub stats: Stats,
    /// The lengths are kept only by band: these are the most plies of each but the last.
    pub edges: Vec<u32>,
    /// Counted from 0, in the order in which the parts first need them.
    pub predictor: usize,
}

impl Part {
    #[inline(always)]
    pub fn material(&self) -> Material {
        self.stats.material
    }

    #[inline(always)]
    pub fn longest(&self) -> u32 {
        self.stats.longest()
    }

    pub(super) fn is_possible(&self, rules: &Rules) -> bool {
        self.material().totals().iter().all(|&men| men <= rules.men()) && self.edges.len() < 100
    }

    /// A table that is left out whole has none.
    pub fn slots(&self, board: Board) -> usize {
        let material = self.material();
        let is_left_out = material.in_hand() == 0 && material.mover < material.other;
        if is_left_out { 0 } else { slots(board, material) as usize }
    }

    pub fn blocks(&self, board: Board) -> usize {
        self.slots(board).div_ceil(BLOCK_SLOTS)
    }

    /// Its position with these men of the mover and of the other side.
    #[inline(always)]
    pub fn position(&self, men: [Bitboard; 2]) -> Position {
        Position::unkeyed(men, [self.material().mover_hand, self.material().other_hand])
    }
}
