//! The first pass over a bucket: count each position's moves, and look up what its mills are worth.
//!
//! A move that closes a mill leads to the best of its captures, in a smaller table. That value is
//! already known, so the move's turn in the backward pass can be scheduled now.

use super::agenda::{Agenda, Notes};
use super::flights::Flights;
use super::post::Letter;
use super::rows::{Bucket, Rows, Symmetries, boundary};
use super::word::Word;
use crate::cpu::{Cpu, outlined, prefetch_all};
use crate::rules::{Bitboard, Board, Color, FEWEST_MEN, Position};
use crate::tables::batch::{for_each_chosen, for_each_slot, keep};
use crate::tables::index::{Layout, subsets};
use crate::tables::value::Value;

/// The solved table that captures lead to.
#[derive(Clone, Copy)]
pub(super) struct Smaller<'a> {
    pub layout: Layout,
    pub values: &'a [Value],
}

/// What the seeding of all buckets shares.
pub(super) struct Seeding<'a> {
    rows: &'a Rows,
    /// `None` if a mill ends the game.
    smaller: Option<Smaller<'a>>,
    lines: Vec<Bitboard>,
    /// Every set of the moving men, as bits among a row's free points.
    sets: Vec<u32>,
    /// Every set of the men outside a mill, among the free points outside it.
    beside_mill: Vec<u32>,
}

/// One set of standing men.
struct Row {
    /// In its bucket.
    number: u32,
    men: Bitboard,
    /// The points that they leave free, and the edges between those.
    free: Bitboard,
    open: u64,
    symmetries: Symmetries,
}

impl Row {
    fn new(board: Board, bucket: Bucket, number: usize) -> Self {
        let (men, open, symmetries) = (bucket.men[number], bucket.open[number], bucket.symmetries[number]);
        Self { number: number as u32, men, free: board.points() ^ men, open, symmetries }
    }
}

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The moving side's sets in one row.
    sets: Vec<Bitboard>,
    /// Those with a mill, and their values on taking the best man.
    closed: Vec<Bitboard>,
    best: Vec<Value>,
    /// Their images and their values on taking one man.
    images: Vec<Bitboard>,
    found: Vec<Value>,
    notes: Notes,
}

impl<'a> Seeding<'a> {
    pub(super) fn new(rows: &'a Rows, smaller: Option<Smaller<'a>>) -> Self {
        Self {
            rows,
            smaller,
            lines: rows.rules.board().lines(),
            sets: subsets(rows.width, rows.men).collect(),
            beside_mill: subsets(rows.width - FEWEST_MEN, rows.men - FEWEST_MEN).collect(),
        }
    }

    /// Fills a bucket's counters of unrefuted moves, which start as zeros.
    pub(super) fn bucket(
        &self,
        cpu: impl Cpu,
        bucket: usize,
        counters: &mut [i8],
        scratch: &mut Scratch,
    ) -> Agenda {
        let (rules, bucket) = (self.rows.rules, self.rows.bucket(bucket));
        for (number, counters) in counters.chunks_mut(self.sets.len()).enumerate() {
            let row = &Row::new(rules.board(), bucket, number);
            outlined!(cpu, self.list_sets(cpu, row, &mut scratch.sets));
            // Where a line wins, one of the standing men's has left the other side no move.
            if !rules.line_wins() || rules.board().mills(row.men).is_empty() {
                outlined!(cpu, self.count_moves(cpu, row, counters, &scratch.sets));
                outlined!(cpu, self.list_mills(cpu, row, &mut scratch.closed));
                outlined!(cpu, self.value_mills(cpu, row, scratch));
                outlined!(cpu, scratch.note_mills(cpu, row));
            }
            outlined!(cpu, self.set_images_aside(row, counters, &scratch.sets));
            outlined!(cpu, self.note_blocked(cpu, row, counters, &mut scratch.notes));
        }
        scratch.notes.finish()
    }

    #[inline(always)]
    fn open_lines(&self, row: &Row) -> impl Iterator<Item = Bitboard> {
        self.lines.iter().copied().filter(|&line| row.free.covers(line))
    }

    #[inline(always)]
    fn list_sets(&self, cpu: impl Cpu, row: &Row, sets: &mut Vec<Bitboard>) {
        let free = row.free;
        sets.resize(self.sets.len(), Bitboard::EMPTY);
        for (men, &set) in sets.iter_mut().zip(&self.sets) {
            *men = Bitboard(cpu.deposit(set, free.0));
        }
    }

    #[inline(always)]
    fn count_moves(&self, cpu: impl Cpu, row: &Row, counters: &mut [i8], sets: &[Bitboard]) {
        let (board, free, open) = (self.rows.rules.board(), row.free, row.open);
        if self.rows.flies() {
            counters.fill(Flights::PER_POSITION);
            for line in self.open_lines(row) {
                let mill = Word::new(cpu.extract(line.0, free.0));
                Flights::take_back_mill(mill, self.rows.width, |origin| {
                    counters[self.rows.words.slot(origin)] += 1
                });
            }
            return;
        }
        for (counter, &men) in counters.iter_mut().zip(sets) {
            *counter = (boundary(board, men) & open).count_ones() as i8;
        }
    }

    /// Where the standing men are symmetric, a position has several slots in their row. All but
    /// the least count as decided from the start, so that each position is published once.
    #[inline(always)]
    fn set_images_aside(&self, row: &Row, counters: &mut [i8], sets: &[Bitboard]) {
        let board = self.rows.rules.board();
        for symmetry in row.symmetries.iter() {
            for (counter, &men) in counters.iter_mut().zip(sets) {
                *counter = if board.transform(symmetry, men) < men { -1 } else { *counter };
            }
        }
    }

    /// Fills `closed`. A set with several mills is listed once, with the first of them.
    #[inline(always)]
    fn list_mills(&self, cpu: impl Cpu, row: &Row, closed: &mut Vec<Bitboard>) {
        const BATCH: usize = 256;
        let (mills, mut is_known) = (&mut [0; BATCH], [false; BATCH]);
        closed.clear();
        for line in self.open_lines(row) {
            let rest = row.free ^ line;
            for batch in self.beside_mill.chunks(BATCH) {
                for (men, &set) in mills.iter_mut().zip(batch) {
                    *men = cpu.deposit(set, rest.0) | line.0;
                }
                is_known.fill(false);
                for earlier in self.open_lines(row).take_while(|&earlier| earlier != line) {
                    for (is_known, &men) in is_known.iter_mut().zip(&mills[..batch.len()]) {
                        *is_known |= Bitboard(men).covers(earlier);
                    }
                }
                let count = keep(cpu, (mills, &is_known), batch.len(), |is_known| !is_known);
                closed.extend(mills[..count].iter().map(|&men| Bitboard(men)));
            }
        }
    }

    /// Fills `best`. One victim's look-ups share a row of the smaller table, so they go victim by victim.
    #[inline(always)]
    fn value_mills(
        &self,
        cpu: impl Cpu,
        row: &Row,
        Scratch { closed, images, best, found, .. }: &mut Scratch,
    ) {
        best.clear();
        let Some(Smaller { layout, values }) = self.smaller else {
            return best.resize(closed.len(), Value::ending_in(0));
        };
        best.resize(closed.len(), Value::NONE);
        images.resize(closed.len(), Bitboard::EMPTY);
        found.resize(closed.len(), Value::NONE);
        for victim in self.rows.rules.victims(row.men).into_iter().filter(|_| !closed.is_empty()) {
            let class = *layout.classes.class(row.men ^ victim.bit());
            let values = &values[class.row() * layout.row_len..][..layout.row_len];
            if closed.len() * 32 > values.len() {
                prefetch_all(values);
            }
            for (image, &men) in images.iter_mut().zip(&*closed) {
                *image = layout.board.transform(class.symmetry(), men);
            }
            let free = !layout.classes.rows[class.row()];
            for_each_slot(
                (images, found),
                #[inline(always)]
                |image| layout.ranker.rank(cpu.extract(image.0, free.0)),
                #[inline(always)]
                |slot, found| *found = values[slot],
            );
            for (best, &found) in best.iter_mut().zip(&*found) {
                *best = best.best_of(found);
            }
        }
    }

    #[inline(always)]
    fn note_blocked(&self, cpu: impl Cpu, row: &Row, counters: &[i8], notes: &mut Notes) {
        if !self.is_drawn_full_board(row) {
            let word = |slot: usize| Word::new(row.number << self.rows.row_shift | self.sets[slot]);
            for_each_chosen(cpu, counters, |moves| moves == 0, |slot| notes.lost.push(word(slot)));
        }
    }

    /// A full board has no move, yet may be a draw.
    fn is_drawn_full_board(&self, row: &Row) -> bool {
        let outcome = || self.rows.rules.outcome(&Position::new(Color::White, [row.free, row.men], [0, 0]));
        self.rows.width == self.rows.men && outcome().is_some_and(|outcome| outcome.winner.is_none())
    }
}

impl Scratch {
    /// A mill that draws is never due, so its moves stay unrefuted.
    #[inline(always)]
    fn note_mills(&mut self, cpu: impl Cpu, row: &Row) {
        let (closed, best, notes) = (&self.closed[..], &self.best[..], &mut self.notes);
        for_each_chosen(
            cpu,
            best,
            |value| value != Value::DRAW,
            #[inline(always)]
            |i| notes.add_mill(Letter::new(row.number, closed[i]), best[i]),
        );
    }
}
