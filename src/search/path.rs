//! The draws that depend on the past: the game's, and that of the path from the root.

use super::score::MAX_PLY;
use crate::rules::{Game, Position, Rules};

/// Within this many plies of a draw without progress, the count changes what a position is worth.
const STALL_HORIZON: u32 = 32;

#[derive(Clone, Debug)]
pub struct Path {
    /// The keys of the positions from the root on.
    keys: [u64; MAX_PLY],
    /// The sorted keys of the game's positions that draw if they stand once more.
    drawing: Vec<u64>,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        let drawing = game.drawing_positions().iter().map(Position::key).collect();
        Self { keys: [game.position().key(); MAX_PLY], drawing }
    }

    #[inline(always)]
    pub fn enter(&mut self, ply: usize, position: &Position) {
        self.keys[ply] = position.key();
    }

    /// Whether the unfinished position at `ply` is a draw. Coming back to a position of the path
    /// counts at once, since a side that gains nothing by one cycle gains nothing by more.
    #[inline(always)]
    pub fn is_draw(&self, rules: &Rules, ply: usize, position: &Position) -> bool {
        let (key, idle) = (position.key(), position.idle_plies() as usize);
        if idle == 0 {
            return false;
        }
        let mut back = 4;
        while back <= idle.min(ply) {
            if self.keys[ply - back] == key {
                return true;
            }
            back += 2;
        }
        rules.is_stalled(position) || !self.drawing.is_empty() && self.drawing.binary_search(&key).is_ok()
    }
}

/// The key under which the hash keeps a position. Near a draw without progress it includes the
/// count, so that a win found with time to spare is not trusted when there is none.
#[inline(always)]
pub fn hash_key(rules: &Rules, position: &Position) -> u64 {
    let Some(limit) = rules.idle_limit(position.totals()) else { return position.key() };
    let left = limit.wrapping_sub(position.idle_plies() + 1);
    if left < STALL_HORIZON {
        return position.key() ^ u64::from(left + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    position.key()
}
