//! What searches have found out about positions in which both sides have a ban.
//!
//! Two sides that answer shuttle with shuttle can go on for a dozen captures, and take the same men
//! in any order. Remembered, each of those positions is searched once.

use std::sync::{Mutex, OnceLock};

use crate::rules::{Bitboard, Color, Position};
use crate::sync::lock;

const LINE_BITS: u32 = if cfg!(feature = "native") { 21 } else { 16 };

/// A position just after a capture, and whether it is the mover who is to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Duel {
    /// The men of both sides, and the ends of their bans.
    sets: [Bitboard; 4],
    hands: [u8; 2],
    is_own_turn: bool,
}

type Line = Mutex<Option<(Duel, bool)>>;

/// A direct-mapped cache that all threads share. It takes no memory until it is needed.
#[derive(Debug, Default)]
pub(super) struct Duels(OnceLock<Box<[Line]>>);

impl Duel {
    #[inline(always)]
    pub fn new(position: &Position, winner: Color) -> Self {
        let [own, other] = position.ban_ends();
        Self {
            sets: [position.mover(), position.opponent(), own, other],
            hands: [position.mover_hand() as u8, position.opponent_hand() as u8],
            is_own_turn: position.side() == winner,
        }
    }
}

impl Duels {
    fn line(&self, duel: Duel) -> &Line {
        let mix = |hash: u64, set: &Bitboard| (hash ^ u64::from(set.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = duel.sets.iter().fold(u64::from(duel.is_own_turn) << u32::BITS, mix);
        let lines = self.0.get_or_init(|| (0..1 << LINE_BITS).map(|_| Line::default()).collect());
        &lines[(hash >> (u64::BITS - LINE_BITS)) as usize]
    }

    pub fn recall(&self, duel: Duel) -> Option<bool> {
        lock(self.line(duel)).filter(|&(known, _)| known == duel).map(|(_, wins)| wins)
    }

    pub fn remember(&self, duel: Duel, wins: bool) {
        *lock(self.line(duel)) = Some((duel, wins));
    }
}
