//! Passes that decide most of a table at once.
//!
//! With men in hand, the stronger side often wins nearly everywhere by placing one, and the weaker
//! side then loses nearly everywhere. Such a pass sends the positions that it has *not* decided,
//! and the receiver treats all the others in one sweep over its rows.

use std::io;

use super::key::Key;
use super::mailbox::Message;
use super::marks::{self, mark};
use super::rows::Row;
use super::step::Step;
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Board};
use crate::solver::batch::for_each_slot;

/// In a slot's tally: its own position is an exception. The lower bits count its quiet moves to one.
const IS_EXCEPTION: u8 = 0x80;

impl<C: Cpu> Step<'_, C> {
    /// Sends the positions that this pass has marked or, if `complement`, all the others.
    pub(super) fn send_marked(&mut self, complement: bool) -> io::Result<()> {
        let (cpu, rows, mark) = (self.cpu, self.rows, mark(self.pass.wins));
        for (number, counters) in self.counters.chunks_mut(rows.sets.len()).enumerate() {
            let (row, keys) = (self.bucket.row(rows.rules.board(), number), &mut self.scratch.keys);
            for (first, counters) in (0..).step_by(keys.len()).zip(counters.chunks_mut(keys.len())) {
                let key = |slot| rows.key(row.number, first + slot);
                let mut count = outlined!(cpu, marks::take(cpu, counters, (mark, complement), keys, key));
                if complement && !row.symmetries.is_empty() {
                    count = drop_images(rows.rules.board(), &row, &mut keys[..count], rows.width);
                }
                self.sender.send(&keys[..count])?;
            }
        }
        Ok(())
    }

    /// Records that the pass before has decided every position but the `exceptions`, and marks the
    /// positions that this decides.
    pub(super) fn receive_all_but<'p>(
        &mut self,
        exceptions: impl Iterator<Item = &'p [Message]>,
        tallies: &mut Vec<u8>,
    ) {
        tallies.clear();
        tallies.resize(self.counters.len(), 0);
        for page in exceptions {
            let count = self.list_origins::<false>(page);
            outlined!(self.cpu, self.tally(page.len(), count, tallies));
        }
        let row_len = self.rows.sets.len();
        for (number, tallies) in tallies.chunks(row_len).enumerate() {
            let row = self.bucket.row(self.rows.rules.board(), number);
            outlined!(self.cpu, self.settle_row(&row, tallies));
        }
    }

    #[inline(always)]
    fn tally(&mut self, arrived: usize, origins: usize, tallies: &mut [u8]) {
        for &slot in &self.scratch.arrived_slots[..arrived] {
            tallies[slot as usize] |= IS_EXCEPTION;
        }
        let ranker = &*self.rows.keys;
        for_each_slot(
            (&self.scratch.keys[..origins], &mut self.scratch.found),
            |key| ranker.slot(key),
            #[inline(always)]
            |slot, _| tallies[slot] += 1,
        );
    }

    #[inline(always)]
    fn settle_row(&mut self, row: &Row, tallies: &[u8]) {
        let (board, wins, value) = (self.rows.rules.board(), self.pass.wins, self.pass.previous_value());
        let slots = row.number as usize * tallies.len()..(row.number as usize + 1) * tallies.len();
        for (known, &tally) in self.values[slots.clone()].iter_mut().zip(tallies) {
            *known = if tally & IS_EXCEPTION == 0 { value } else { *known };
        }
        let (packer, free, mills_count) =
            (row.packer, row.free, if row.has_victim { !Bitboard::EMPTY } else { Bitboard::EMPTY });
        for ((counter, &tally), &set) in self.counters[slots].iter_mut().zip(tallies).zip(&self.rows.sets) {
            let men = Bitboard(packer.unpack(set));
            let (steps, closing) = (board.ring_steps(men), board.closing_by_direction(men));
            let quiet = |way: usize| (steps[way] & (free ^ men) & !(closing[way] & mills_count)).len();
            let settled = (quiet(0) + quiet(1) + quiet(2) + quiet(3)) as i8 - (tally & !IS_EXCEPTION) as i8;
            let left = if wins & (settled > 0) { 0 } else { *counter - settled };
            let undecided = if left == 0 { mark(wins) } else { left };
            *counter = if *counter > 0 { undecided } else { *counter };
        }
    }
}

/// Of the keys of a row whose men are symmetric, keeps the least of each position's, and says how many those are.
fn drop_images(board: Board, row: &Row, keys: &mut [Key], width: u32) -> usize {
    let mut kept = 0;
    for index in 0..keys.len() {
        let men = Bitboard(row.packer.unpack(keys[index].bits() % (1 << width)));
        keys[kept] = keys[index];
        kept += usize::from(row.symmetries.iter().all(|symmetry| board.transform(symmetry, men) >= men));
    }
    kept
}
