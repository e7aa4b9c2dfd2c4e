//! One ply of the backward pass, in one bucket.
//!
//! The positions decided a ply ago arrive as messages. Taking back the move that led to each stays
//! inside the bucket. A position that this decides is sent to the bucket of its mover's men,
//! so the only scattered writes are appends. The work goes in batches, as a few short loops with
//! no branch to mispredict, so that their cache misses overlap.

use std::{io, mem};

use bytemuck::{Zeroable, cast};

use super::flights::Flights;
use super::key::Key;
use super::mailbox::{Message, PAGE};
use super::pass::Pass;
use super::rows::{Bucket, Movement, Rows, boundary};
use super::schedule::Schedule;
use super::send::Sender;
use crate::cpu::{Cpu, outlined, prefetch, prefetch_all};
use crate::rules::{Bitboard, Board};
use crate::solver::batch::{for_each_slot, keep};

/// More than any position has moves that lead to it.
const MOST_MOVES: usize = 64;
const KEYS: usize = PAGE * MOST_MOVES;
/// The groups of eight edges on a board without diagonals.
const USUAL_GROUPS: usize = 4;

/// A thread's working memory.
#[derive(Zeroable)]
pub(super) struct Scratch {
    /// For each message of a page: its own key and slot, and the edges of its slides.
    arrived: [Key; PAGE],
    pub arrived_slots: [u32; PAGE],
    slides: [u64; PAGE],
    /// For each move taken back: where it leads, and the counter that it found there.
    pub keys: [Key; KEYS],
    pub found: [i8; KEYS],
}

pub(super) struct Step<'a, C> {
    pub cpu: C,
    pub pass: Pass,
    pub rows: &'a Rows,
    pub bucket: Bucket<'a>,
    /// For the moving side to move: its moves not yet known to lose, or zero or less once decided.
    pub counters: &'a mut [i8],
    pub flights: &'a mut Flights,
    /// For the standing side to move.
    pub values: &'a mut [u8],
    pub sender: Sender<'a, C>,
    pub scratch: &'a mut Scratch,
}

impl<C: Cpu> Step<'_, C> {
    /// Decides all that follows from what is scheduled, and from the messages that have arrived.
    pub(super) fn run<'p, Pages: Iterator<Item = &'p [Message]>>(
        &mut self,
        schedule: &mut Schedule,
        pages: impl Fn() -> Pages,
    ) -> io::Result<()> {
        let mills = self.pass.scheduled_plies().map(|plies| schedule.take_mills(plies)).unwrap_or_default();
        // Once most cache lines will be touched, streaming them in beats missing each.
        if (mills.len() + pages().map(<[_]>::len).sum::<usize>()) * 256 > self.counters.len() {
            prefetch_all(self.counters);
            self.flights.prefetch();
        }
        self.sender.send(&schedule.take_blocked())?;
        self.receive(pages())?;
        if self.pass.plies == 1 {
            self.settle_moves(&schedule.take_captures(self.pass.wins))?;
        }
        self.capture(&mills)
    }

    /// Records the positions decided a ply ago, and passes the news to those that lead there.
    fn receive<'p>(&mut self, pages: impl Iterator<Item = &'p [Message]>) -> io::Result<()> {
        let mut pages = pages.peekable();
        while let Some(page) = pages.next() {
            pages.peek().inspect(|next| prefetch_all(next));
            self.take_back::<false>(page)?;
            self.record(page.len());
        }
        Ok(())
    }

    /// Records them, and no more: whatever leads there is too long for the draw rules.
    pub(super) fn only_record<'p>(&mut self, pages: impl Iterator<Item = &'p [Message]>) {
        for page in pages {
            outlined!(self.cpu, self.unpack::<false>(page));
            self.record(page.len());
        }
    }

    /// Passes the news of the `mills` that come due to the positions that can close them.
    fn capture(&mut self, mills: &[Message]) -> io::Result<()> {
        mills.chunks(PAGE).try_for_each(|page| self.take_back::<true>(page))
    }

    /// Settles one move of each of these positions.
    fn settle_moves(&mut self, keys: &[Key]) -> io::Result<()> {
        keys.chunks(PAGE).try_for_each(|keys| {
            self.scratch.keys[..keys.len()].copy_from_slice(keys);
            self.resolve(keys.len())
        })
    }

    /// Settles the moves that lead to `page`: those that close a mill if `MILL`, or else the others.
    fn take_back<const MILL: bool>(&mut self, page: &[Message]) -> io::Result<()> {
        let count = self.list_origins::<MILL>(page);
        self.resolve(count)
    }

    /// Lists the keys from which such moves are made, and says how many they are.
    pub(super) fn list_origins<const MILL: bool>(&mut self, page: &[Message]) -> usize {
        let cpu = self.cpu;
        outlined!(cpu, self.find_slides::<MILL>(page));
        outlined!(cpu, self.unpack::<MILL>(page));
        match self.rows.movement {
            Movement::Slides => outlined!(cpu, self.list_slides::<MILL>(page)),
            Movement::ThreeFly | Movement::FewFly => outlined!(cpu, self.list_flights::<MILL>(page)),
        }
    }

    /// Finds the edges along which a man can have come, were the standing men not there.
    #[inline(always)]
    fn find_slides<const MILL: bool>(&mut self, page: &[Message]) {
        let (board, out) = (self.rows.rules.board(), &mut self.scratch.slides);
        let pairs = out.iter_mut().zip(page);
        // The usual case has a loop of its own, in which the compiler does eight positions at once.
        if self.bucket.all_have_victims && !board.has_hub() {
            for (out, message) in pairs {
                *out = slides::<MILL>(board, message.men(), true);
            }
        } else {
            for (out, message) in pairs {
                *out = slides::<MILL>(board, message.men(), self.bucket.has_victim[message.row()]);
            }
        }
    }

    /// Brings each message and its slides into the terms of its row.
    #[inline(always)]
    fn unpack<const MILL: bool>(&mut self, page: &[Message]) {
        let (bucket, ranker) = (self.bucket, &*self.rows.keys);
        let Scratch { arrived, arrived_slots, slides, .. } = &mut *self.scratch;
        for ((message, bits), slides) in page.iter().zip(&mut *arrived_slots).zip(slides) {
            *bits = bucket.key_bits[message.row()].pack(message.bits());
            *slides &= bucket.open[message.row()];
        }
        for (key, &bits) in arrived.iter_mut().zip(&arrived_slots[..page.len()]) {
            *key = Key::new(bits);
        }
        if !MILL {
            for (slot, &key) in arrived_slots.iter_mut().zip(&arrived[..page.len()]) {
                *slot = ranker.slot(key) as u32;
            }
        }
    }

    /// Lists the keys from which a slide leads to one of `page`.
    #[inline(always)]
    fn list_slides<const MILL: bool>(&mut self, page: &[Message]) -> usize {
        let has_diagonals = self.rows.rules.board().has_diagonals();
        let (cpu, edges, values) = (self.cpu, self.bucket.edges, self.values.as_ptr());
        let Scratch { arrived, arrived_slots, slides, keys, .. } = &mut *self.scratch;
        let mut count = 0;
        for (((message, &key), &slot), &slides) in
            page.iter().zip(&*arrived).zip(&*arrived_slots).zip(&*slides)
        {
            if !MILL {
                prefetch(values.wrapping_add(slot as usize));
            }
            let (edges, room) = (&edges[message.row()].0, &mut keys[count..][..MOST_MOVES]);
            let usual = push_origins(cpu, key, &edges[..USUAL_GROUPS], slides, room);
            count += usual;
            if has_diagonals {
                let more = slides >> (8 * USUAL_GROUPS);
                count += push_origins(cpu, key, &edges[USUAL_GROUPS..], more, &mut room[usual..]);
            }
        }
        count
    }

    /// The same for flying men.
    #[inline(always)]
    fn list_flights<const MILL: bool>(&mut self, page: &[Message]) -> usize {
        let (board, wins, mut count) = (self.rows.rules.board(), self.pass.wins, 0);
        let Scratch { arrived, arrived_slots, keys, .. } = &mut *self.scratch;
        let mut list = |origin| {
            keys[count] = origin;
            count += 1;
        };
        for ((message, &key), &slot) in page.iter().zip(&*arrived).zip(&*arrived_slots) {
            if MILL || self.rows.movement == Movement::FewFly {
                Flights::for_each_origin(key, self.rows.width, &mut list);
            } else if board.mills(message.men()).is_empty() || !self.bucket.has_victim[message.row()] {
                prefetch(self.values.as_ptr().wrapping_add(slot as usize));
                self.flights.take_back(message.row(), key, wins, &mut list);
            }
        }
        count
    }

    fn record(&mut self, count: usize) {
        let (value, values) = (self.pass.previous_value(), &mut *self.values);
        let slots = (&self.scratch.arrived_slots[..count], &mut [(); PAGE][..]);
        for_each_slot(
            slots,
            |slot| slot as usize,
            #[inline(always)]
            |slot, ()| values[slot] = value,
        );
    }

    /// Settles one move of each of the first `count` keys, and sends those that it decides.
    /// One winning move decides a position; losing moves do once they are all that it has.
    fn resolve(&mut self, count: usize) -> io::Result<()> {
        let cpu = self.cpu;
        let decided = if self.pass.wins {
            // Most are decided already, and a look costs less than a write.
            let undecided = outlined!(cpu, self.sift(count, |counter| *counter, |found| found > 0));
            outlined!(cpu, self.sift(undecided, mem::take, |found| found > 0))
        } else {
            // A decided position counts on below zero, but has too few moves to wrap round to one.
            outlined!(
                cpu,
                self.sift(count, |counter| mem::replace(counter, *counter - 1), |found| found == 1)
            )
        };
        self.sender.send(&self.scratch.keys[..decided])
    }

    /// Visits the counters of the first `count` keys, and keeps the keys whose visit `passes`.
    #[inline(always)]
    fn sift(&mut self, count: usize, visit: impl Fn(&mut i8) -> i8, passes: impl Fn(i8) -> bool) -> usize {
        let (ranker, counters) = (&*self.rows.keys, &mut *self.counters);
        let Scratch { keys, found, .. } = &mut *self.scratch;
        for_each_slot(
            (&keys[..count], found),
            |key| ranker.slot(key),
            #[inline(always)]
            |slot, found| *found = visit(&mut counters[slot]),
        );
        keep(self.cpu, (keys, found), count, passes)
    }
}

/// The edges that lead away from those of `men` that are in a mill if `MILL`, or else from the
/// others. Without a victim, a mill counts as none.
#[inline(always)]
fn slides<const MILL: bool>(board: Board, men: Bitboard, has_victim: bool) -> u64 {
    let in_mills = if has_victim { board.mills(men) } else { Bitboard::EMPTY };
    boundary(board, men) & boundary(board, if MILL { in_mills } else { men ^ in_mills })
}

/// Lists `key` with a man moved along each of the `chosen` edges, and says how many they are.
#[inline(always)]
fn push_origins(cpu: impl Cpu, key: Key, edges: &[[Key; 8]], chosen: u64, out: &mut [Key]) -> usize {
    let mut count = 0;
    for (&edges, chosen) in edges.iter().zip(chosen.to_le_bytes()) {
        let steps: [Key; 8] = cast(cpu.compress(cast(edges), chosen));
        for (out, step) in out[count..][..8].iter_mut().zip(steps) {
            *out = key ^ step;
        }
        count += chosen.count_ones() as usize;
    }
    count
}
