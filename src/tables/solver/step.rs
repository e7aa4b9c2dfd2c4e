//! One ply of the backward pass, in one bucket.
//!
//! The positions decided a ply ago arrive as letters. Taking back the move that led to each stays
//! inside the bucket. A position that this decides is posted to the bucket of its mover's men,
//! so the only scattered writes are appends. The work goes in batches, as a few short loops with
//! no branch to mispredict, so that their cache misses overlap.

use std::{io, mem};

use bytemuck::{Zeroable, cast};

use super::flights::Flights;
use super::post::{Letter, PAGE};
use super::publish::Publisher;
use super::rows::{Bucket, Rows, boundary};
use super::word::Word;
use crate::cpu::{Cpu, outlined, prefetch, prefetch_all};
use crate::rules::{Bitboard, Board};
use crate::tables::batch::{for_each_slot, keep};
use crate::tables::value::Value;

/// More than any position has moves that lead to it.
const MOST_MOVES: usize = 64;
const WORDS: usize = PAGE * MOST_MOVES;
/// So many groups of a row's edges are looked at whether a position has slides there or not.
const USUAL_GROUPS: usize = 3;

/// A thread's working memory.
#[derive(Zeroable)]
pub(super) struct Scratch {
    /// For each letter of a page: its own word and slot, and the edges of its slides.
    arrived: [Word; PAGE],
    arrived_slots: [u32; PAGE],
    slides: [u64; PAGE],
    /// For each move taken back: where it leads, and the counter that it found there.
    words: [Word; WORDS],
    found: [i8; WORDS],
}

pub(super) struct Step<'a, C> {
    pub cpu: C,
    /// The plies to the end of the positions that this step decides.
    pub plies: u32,
    pub rows: &'a Rows,
    pub bucket: Bucket<'a>,
    /// For the moving side to move: its moves not yet known to lose, or zero or less once decided.
    pub counters: &'a mut [i8],
    pub flights: &'a mut Flights,
    /// For the standing side to move.
    pub values: &'a mut [Value],
    pub publisher: Publisher<'a, C>,
    pub scratch: &'a mut Scratch,
}

impl<C: Cpu> Step<'_, C> {
    /// Records the positions decided a ply ago, and passes the news to those that lead there.
    pub(super) fn receive<'p>(&mut self, pages: impl Iterator<Item = &'p [Letter]>) -> io::Result<()> {
        let mut pages = pages.peekable();
        while let Some(page) = pages.next() {
            pages.peek().inspect(|next| prefetch_all(next));
            self.take_back::<false>(page)?;
            self.record(page.len());
        }
        Ok(())
    }

    /// Passes the news of the `mills` that come due to the positions that can close them.
    pub(super) fn capture(&mut self, mills: &[Letter]) -> io::Result<()> {
        mills.chunks(PAGE).try_for_each(|page| self.take_back::<true>(page))
    }

    /// Settles the moves that lead to `page`: those that close a mill if `MILL`, or else the others.
    fn take_back<const MILL: bool>(&mut self, page: &[Letter]) -> io::Result<()> {
        let cpu = self.cpu;
        outlined!(cpu, self.find_slides::<MILL>(page));
        outlined!(cpu, self.unpack::<MILL>(page));
        let count = if self.rows.flies() {
            outlined!(cpu, self.list_flights::<MILL>(page))
        } else {
            outlined!(cpu, self.list_slides::<MILL>(page))
        };
        self.resolve(count)
    }

    /// Whether the moves that this step settles are wins.
    #[inline(always)]
    fn wins(&self) -> bool {
        self.plies % 2 == 1
    }

    /// Finds the edges along which a man can have come, were the standing men not there.
    #[inline(always)]
    fn find_slides<const MILL: bool>(&mut self, page: &[Letter]) {
        let (board, out) = (self.rows.rules.board(), &mut self.scratch.slides);
        // Apart from the board with a hub, the compiler does eight positions at once.
        if board.has_hub() {
            return out
                .iter_mut()
                .zip(page)
                .for_each(|(out, letter)| *out = slides::<MILL>(board, letter.men()));
        }
        for (out, letter) in out.iter_mut().zip(page) {
            *out = slides::<MILL>(board, letter.men());
        }
    }

    /// Brings each letter and its slides into the terms of its row.
    #[inline(always)]
    fn unpack<const MILL: bool>(&mut self, page: &[Letter]) {
        let (cpu, bucket, ranker) = (self.cpu, self.bucket, &*self.rows.words);
        let Scratch { arrived, arrived_slots, slides, .. } = &mut *self.scratch;
        for ((letter, bits), slides) in page.iter().zip(&mut *arrived_slots).zip(slides) {
            *bits = cpu.extract(letter.bits(), bucket.word_bits[letter.row()]);
            *slides = cpu.extract_wide(*slides, bucket.open[letter.row()]);
        }
        for (word, &bits) in arrived.iter_mut().zip(&arrived_slots[..page.len()]) {
            *word = Word::new(bits);
        }
        if !MILL {
            for (slot, &word) in arrived_slots.iter_mut().zip(&arrived[..page.len()]) {
                *slot = ranker.slot(word) as u32;
            }
        }
    }

    /// Lists the words from which a slide leads to one of `page`.
    #[inline(always)]
    fn list_slides<const MILL: bool>(&mut self, page: &[Letter]) -> usize {
        let (cpu, edges, values) = (self.cpu, self.bucket.edges, self.values.as_ptr());
        let Scratch { arrived, arrived_slots, slides, words, .. } = &mut *self.scratch;
        let mut count = 0;
        for (((letter, &word), &slot), &slides) in
            page.iter().zip(&*arrived).zip(&*arrived_slots).zip(&*slides)
        {
            if !MILL {
                prefetch(values.wrapping_add(slot as usize));
            }
            let (edges, room) = (&edges[letter.row()].0, &mut words[count..][..MOST_MOVES]);
            let usual = list_origins(cpu, word, &edges[..USUAL_GROUPS], slides, room);
            let more = slides >> (8 * USUAL_GROUPS);
            count += usual;
            if more != 0 {
                count += list_origins(cpu, word, &edges[USUAL_GROUPS..], more, &mut room[usual..]);
            }
        }
        count
    }

    /// The same for flying men.
    #[inline(always)]
    fn list_flights<const MILL: bool>(&mut self, page: &[Letter]) -> usize {
        let (board, wins, mut count) = (self.rows.rules.board(), self.wins(), 0);
        let Scratch { arrived, arrived_slots, words, .. } = &mut *self.scratch;
        let mut list = |origin| {
            words[count] = origin;
            count += 1;
        };
        for ((letter, &word), &slot) in page.iter().zip(&*arrived).zip(&*arrived_slots) {
            if MILL {
                Flights::take_back_mill(word, self.rows.width, &mut list);
            } else if board.mills(letter.men()).is_empty() {
                prefetch(self.values.as_ptr().wrapping_add(slot as usize));
                self.flights.take_back(letter.row(), word, wins, &mut list);
            }
        }
        count
    }

    fn record(&mut self, count: usize) {
        let (value, values) = (Value::ending_in(self.plies - 1), &mut *self.values);
        let slots = (&self.scratch.arrived_slots[..count], &mut [(); PAGE][..]);
        for_each_slot(
            slots,
            |slot| slot as usize,
            #[inline(always)]
            |slot, ()| values[slot] = value,
        );
    }

    /// Settles one move of each of the first `count` words, and publishes those that it decides.
    /// One winning move decides a position; losing moves do once they are all that it has.
    fn resolve(&mut self, count: usize) -> io::Result<()> {
        let cpu = self.cpu;
        let decided = if self.wins() {
            // Most are decided already, and a look costs less than a write.
            let undecided = outlined!(cpu, self.sift(count, |counter| *counter, |found| found > 0));
            outlined!(cpu, self.sift(undecided, mem::take, |found| found > 0))
        } else {
            // No position has moves enough to count down from zero round to one.
            outlined!(
                cpu,
                self.sift(count, |counter| mem::replace(counter, *counter - 1), |found| found == 1)
            )
        };
        self.publisher.publish(&self.scratch.words[..decided])
    }

    /// Visits the counters of the first `count` words, and keeps the words whose visit `passes`.
    #[inline(always)]
    fn sift(&mut self, count: usize, visit: impl Fn(&mut i8) -> i8, passes: impl Fn(i8) -> bool) -> usize {
        let (ranker, counters) = (&*self.rows.words, &mut *self.counters);
        let Scratch { words, found, .. } = &mut *self.scratch;
        for_each_slot(
            (&words[..count], found),
            |word| ranker.slot(word),
            #[inline(always)]
            |slot, found| *found = visit(&mut counters[slot]),
        );
        keep(self.cpu, (words, found), count, passes)
    }
}

/// The edges that lead away from those of `men` that are in a mill if `MILL`, or else from the others.
#[inline(always)]
fn slides<const MILL: bool>(board: Board, men: Bitboard) -> u64 {
    let in_mills = board.mills(men);
    boundary(board, men) & boundary(board, if MILL { in_mills } else { men ^ in_mills })
}

/// Lists `word` with a man moved along each of the `chosen` edges, and says how many they are.
#[inline(always)]
fn list_origins(cpu: impl Cpu, word: Word, edges: &[[Word; 8]], chosen: u64, out: &mut [Word]) -> usize {
    let mut count = 0;
    for (&edges, chosen) in edges.iter().zip(chosen.to_le_bytes()) {
        let steps: [Word; 8] = cast(cpu.compress(cast(edges), chosen));
        for (out, step) in out[count..][..8].iter_mut().zip(steps) {
            *out = word ^ step;
        }
        count += chosen.count_ones() as usize;
    }
    count
}
