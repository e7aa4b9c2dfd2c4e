//! What a thread has learnt about which moves tend to be good.

use crate::rules::{Color, Move};

/// The bound of each counter.
pub const HISTORY_LIMIT: i32 = 8192;

/// Room for a point's number in a move, so that indexing needs no check.
const SLOTS: usize = 32;

/// The number of values that [`route`] has.
pub const ROUTES: usize = SLOTS * SLOTS;

/// The circumstances of a move: who makes it, and where the last move went.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub side: Color,
    pub last: usize,
}

/// A move's destination as [`Context`] has it.
#[inline(always)]
pub fn landing(mv: Move) -> usize {
    mv.to_bits() as usize % SLOTS
}

#[derive(Clone, Debug)]
struct Counters {
    /// By origin and destination.
    quiet: [i16; ROUTES],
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
        const COUNTERS: Counters = Counters { quiet: [0; ROUTES], reply: BLANK, capture: BLANK };
        Self { sides: [COUNTERS; 2] }
    };

    #[inline(always)]
    pub fn quiets(&self, context: Context) -> QuietScores<'_> {
        let counters = &self.sides[context.side as usize];
        QuietScores { by_route: &counters.quiet, as_reply: &counters.reply[context.last % SLOTS] }
    }

    #[inline(always)]
    pub fn capture(&self, context: Context, mv: Move) -> i32 {
        self.sides[context.side as usize].capture[landing(mv)][victim(mv)].into()
    }

    /// Credits a move with a cutoff, or with a negative `bonus` debits it.
    #[inline(always)]
    pub fn update(&mut self, context: Context, mv: Move, bonus: i32) {
        let (counters, to) = (&mut self.sides[context.side as usize], landing(mv));
        if mv.is_capture() {
            nudge(&mut counters.capture[to][victim(mv)], bonus);
        } else {
            nudge(&mut counters.quiet[route(mv)], bonus);
            nudge(&mut counters.reply[context.last % SLOTS][to], bonus);
        }
    }
}

/// The history of the quiet moves in one [`Context`].
#[derive(Clone, Copy, Debug)]
pub struct QuietScores<'a> {
    by_route: &'a [i16; ROUTES],
    as_reply: &'a [i16; SLOTS],
}

impl QuietScores<'_> {
    /// How well a move has done, within twice [`HISTORY_LIMIT`].
    #[inline(always)]
    pub fn of(self, mv: Move) -> i32 {
        i32::from(self.by_route[route(mv)]) + i32::from(self.as_reply[landing(mv)])
    }
}

/// A move's origin and destination, which are its low ten bits.
#[inline(always)]
pub fn route(mv: Move) -> usize {
    mv.to_bits() as usize % ROUTES
}

/// The first man taken, which is the next five bits.
#[inline(always)]
fn victim(mv: Move) -> usize {
    mv.to_bits() as usize / ROUTES % SLOTS
}

/// Adds less the closer the counter is to its bound, so that old results fade.
#[inline(always)]
fn nudge(counter: &mut i16, bonus: i32) {
    let old = i32::from(*counter);
    *counter = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
}
