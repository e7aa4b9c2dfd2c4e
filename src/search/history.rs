//! What a thread has learnt about which moves tend to be good.

use super::score::MAX_PLY;
use crate::rules::{Color, Move, Point};

/// The bound of each counter.
pub const HISTORY_LIMIT: i32 = 8192;

/// Room for a point's number in a move, so that indexing needs no check.
const SLOTS: usize = 32;

/// The circumstances of a move: who makes it, and where the last two moves went.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub side: Color,
    pub last: usize,
    pub before_last: usize,
}

/// A move's destination as [`Context`] has it; 0 for no move.
#[inline(always)]
pub fn landing(mv: Option<Move>) -> usize {
    mv.map_or(0, Move::to_bits) as usize % SLOTS
}

#[derive(Clone, Debug)]
struct Counters {
    /// By origin and destination.
    quiet: [i16; SLOTS * SLOTS],
    /// By the opponent's last destination, then ours.
    reply: [[i16; SLOTS]; SLOTS],
    /// By our own last destination, then this one.
    sequel: [[i16; SLOTS]; SLOTS],
    /// By destination, then the first man taken.
    capture: [[i16; SLOTS]; SLOTS],
}

#[derive(Clone, Debug)]
pub struct History {
    sides: [Counters; 2],
    /// For each ply, the quiet move that last caused a cutoff there.
    pub killers: [Option<Move>; MAX_PLY],
}

impl History {
    pub const EMPTY: Self = {
        const BLANK: [[i16; SLOTS]; SLOTS] = [[0; SLOTS]; SLOTS];
        const COUNTERS: Counters =
            Counters { quiet: [0; SLOTS * SLOTS], reply: BLANK, sequel: BLANK, capture: BLANK };
        Self { sides: [COUNTERS; 2], killers: [None; MAX_PLY] }
    };

    /// How well a quiet move has done, within three times [`HISTORY_LIMIT`].
    #[inline(always)]
    pub fn quiet(&self, context: Context, mv: Move) -> i32 {
        let (counters, to) = (&self.sides[context.side as usize], landing(Some(mv)));
        i32::from(counters.quiet[route(mv)])
            + i32::from(counters.reply[context.last % SLOTS][to])
            + i32::from(counters.sequel[context.before_last % SLOTS][to])
    }

    #[inline(always)]
    pub fn capture(&self, side: Color, mv: Move) -> i32 {
        self.sides[side as usize].capture[landing(Some(mv))][victim(mv)].into()
    }

    /// Credits a move with a cutoff, or with a negative `bonus` debits it.
    #[inline(always)]
    pub fn update(&mut self, context: Context, mv: Move, bonus: i32) {
        let (counters, to) = (&mut self.sides[context.side as usize], landing(Some(mv)));
        if mv.is_capture() {
            nudge(&mut counters.capture[to][victim(mv)], bonus);
        } else {
            nudge(&mut counters.quiet[route(mv)], bonus);
            nudge(&mut counters.reply[context.last % SLOTS][to], bonus);
            nudge(&mut counters.sequel[context.before_last % SLOTS][to], bonus);
        }
    }
}

/// A move's origin and destination, which are its low ten bits.
#[inline(always)]
fn route(mv: Move) -> usize {
    mv.to_bits() as usize % (SLOTS * SLOTS)
}

#[inline(always)]
fn victim(mv: Move) -> usize {
    mv.captures().next().map_or(0, Point::index) % SLOTS
}

/// Adds less the closer the counter is to its bound, so that old results fade.
#[inline(always)]
fn nudge(counter: &mut i16, bonus: i32) {
    let old = i32::from(*counter);
    *counter = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
}
