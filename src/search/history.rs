//! The history heuristic: which moves have caused cutoffs.

use crate::rules::{Color, Move};

/// The bound of each counter.
pub const HISTORY_LIMIT: i32 = 8192;

/// Room for a point's number in a move, so that indexing needs no check.
const SLOTS: usize = 32;

/// The number of values that [`from_to`] has.
pub const FROM_TO_PAIRS: usize = SLOTS * SLOTS;

/// The circumstances of a move: who makes it, and where the last move went.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub side: Color,
    pub last: usize,
}

/// A move's destination as [`Context`] has it.
#[inline(always)]
pub fn destination(mv: Move) -> usize {
    mv.to_bits() as usize % SLOTS
}

#[derive(Clone, Debug)]
struct Counters {
    /// By origin and destination.
    quiet: [i16; FROM_TO_PAIRS],
    /// By the opponent's last destination, then ours.
    reply: [[i16; SLOTS]; SLOTS],
    /// By destination, then the first man taken.
    capture: [[i16; SLOTS]; SLOTS],
}

#[derive(Clone, Debug)]
pub struct History {
    sides: [Counters; 2],
}

impl History {
    pub const EMPTY: Self = {
        const BLANK: [[i16; SLOTS]; SLOTS] = [[0; SLOTS]; SLOTS];
        const COUNTERS: Counters = Counters { quiet: [0; FROM_TO_PAIRS], reply: BLANK, capture: BLANK };
        Self { sides: [COUNTERS; 2] }
    };

    #[inline(always)]
    pub fn quiets(&self, context: Context) -> QuietScores<'_> {
        let counters = &self.sides[context.side as usize];
        QuietScores { by_from_to: &counters.quiet, as_reply: &counters.reply[context.last % SLOTS] }
    }

    #[inline(always)]
    pub fn capture(&self, context: Context, mv: Move) -> i32 {
        self.sides[context.side as usize].capture[destination(mv)][victim(mv)].into()
    }

    /// Credits a move with a cutoff, or with a negative `bonus` debits it.
    #[inline(always)]
    pub fn update(&mut self, context: Context, mv: Move, bonus: i32) {
        let (counters, to) = (&mut self.sides[context.side as usize], destination(mv));
        if mv.is_capture() {
            apply_bonus(&mut counters.capture[to][victim(mv)], bonus);
        } else {
            apply_bonus(&mut counters.quiet[from_to(mv)], bonus);
            apply_bonus(&mut counters.reply[context.last % SLOTS][to], bonus);
        }
    }
}

/// The history of the quiet moves in one [`Context`].
#[derive(Clone, Copy, Debug)]
pub struct QuietScores<'a> {
    by_from_to: &'a [i16; FROM_TO_PAIRS],
    as_reply: &'a [i16; SLOTS],
}

impl QuietScores<'_> {
    /// How well a move has done, within twice [`HISTORY_LIMIT`].
    #[inline(always)]
    pub fn of(self, mv: Move) -> i32 {
        i32::from(self.by_from_to[from_to(mv)]) + i32::from(self.as_reply[destination(mv)])
    }
}

/// A move's origin and destination, which are its low ten bits.
#[inline(always)]
pub fn from_to(mv: Move) -> usize {
    mv.to_bits() as usize % FROM_TO_PAIRS
}

/// The first man taken, which is the next five bits.
#[inline(always)]
fn victim(mv: Move) -> usize {
    mv.to_bits() as usize / FROM_TO_PAIRS % SLOTS
}

/// Adds less the closer the counter is to its bound, so that old results fade.
#[inline(always)]
fn apply_bonus(counter: &mut i16, bonus: i32) {
    let old = i32::from(*counter);
    *counter = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
}
