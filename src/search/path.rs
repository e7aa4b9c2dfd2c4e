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
    /// The fewest plies without progress that can draw. Most nodes are far from it, and ask no more.
    least_idle_limit: u32,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        let drawing = game.drawing_positions().iter().map(Position::key).collect();
        let least_idle_limit = game.rules().least_idle_limit().unwrap_or(u32::MAX);
        Self { keys: [game.position().key(); MAX_PLY], drawing, least_idle_limit }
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
        let is_stalled = position.idle_plies() >= self.least_idle_limit && rules.is_stalled(position);
        is_stalled || !self.drawing.is_empty() && self.drawing.binary_search(&key).is_ok()
    }

    /// The key under which the hash keeps a position. Near a draw without progress it includes the
    /// count, so that a win found with time to spare is not trusted when there is none.
    #[inline(always)]
    pub fn hash_key(&self, rules: &Rules, position: &Position) -> u64 {
        if position.idle_plies() + STALL_HORIZON >= self.least_idle_limit
            && let Some(limit) = rules.idle_limit(position.totals())
            && let left @ 1..=STALL_HORIZON = limit.saturating_sub(position.idle_plies())
        {
            return position.key() ^ u64::from(left).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        position.key()
    }
}
