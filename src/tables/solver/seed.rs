//! The first pass over a bucket: count each position's moves, and look up its captures.
//!
//! All captures of a position count as one move, which leads to the best of their values. That
//! value is already known, so the move's turn in the backward pass can be scheduled now.

use super::flights::Flights;
use super::rows::{Row, Rows, boundary};
use super::word::Word;
use crate::cpu::{Cpu, prefetch_all};
use crate::rules::{Bitboard, Color, FEWEST_MEN, Point, Position};
use crate::tables::batch::{for_each_chosen, for_each_slot};
use crate::tables::index::{Layout, subsets};
use crate::tables::value::Value;

/// The words of a bucket whose capture comes due, by the plies to the end that it gives them.
pub(super) type Schedule = Vec<Box<[Word]>>;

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
    /// The same, with one more point barred: the one that the closing man has left.
    beside_closing: Vec<u32>,
}

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The moving side's sets that have just closed a mill, their images, and their best values.
    closed: Vec<Bitboard>,
    images: Vec<Bitboard>,
    taken: Vec<Value>,
    /// By slot: the best value on taking a man here, and the best of a capturing move from here.
    on_taking: Vec<Value>,
    best: Vec<Value>,
    /// The values that one pass has looked up.
    found: Vec<Value>,
    due: Vec<Vec<Word>>,
}

impl<'a> Seeding<'a> {
    pub(super) fn new(rows: &'a Rows, smaller: Option<Smaller<'a>>) -> Self {
        let beside = |barred| subsets(rows.width - barred, rows.men - FEWEST_MEN).collect();
        Self {
            rows,
            smaller,
            lines: rows.rules.board().lines(),
            sets: subsets(rows.width, rows.men).collect(),
            beside_mill: beside(3),
            beside_closing: if rows.width > rows.men { beside(4) } else { Vec::new() },
        }
    }

    /// Fills a bucket's counters of unrefuted moves.
    #[inline(always)]
    pub(super) fn bucket(
        &self,
        cpu: impl Cpu,
        bucket: usize,
        counters: &mut [i8],
        scratch: &mut Scratch,
    ) -> Schedule {
        scratch.on_taking.resize(self.sets.len(), Value::NONE);
        scratch.due.resize(Value::MAX_PLIES as usize + 2, Vec::new());
        let rows = self.rows.bucket(bucket).iter().zip(counters.chunks_mut(self.sets.len()));
        for (number, (row, counters)) in (0..).zip(rows) {
            scratch.best.clear();
            scratch.best.resize(self.sets.len(), Value::NONE);
            if self.rows.rules.line_wins() && !self.rows.rules.board().mills(row.men).is_empty() {
                counters.fill(0);
            } else {
                self.count_moves(cpu, row, counters, &mut scratch.closed);
                self.value_mills(cpu, row, scratch);
                self.close_mills(cpu, row, counters, scratch);
            }
            self.settle_full_board(row, scratch);
            self.schedule(cpu, number << self.rows.row_shift, counters, scratch);
        }
        let used = scratch.due.iter().rposition(|words| !words.is_empty()).map_or(0, |last| last + 1);
        scratch.due[..used].iter_mut().map(|words| words.drain(..).as_slice().into()).collect()
    }

    #[inline(always)]
    fn count_moves(&self, cpu: impl Cpu, row: &Row, counters: &mut [i8], sets: &mut Vec<Bitboard>) {
        if self.rows.flies() {
            return counters.fill(Flights::PER_POSITION);
        }
        let (board, free, open) = (self.rows.rules.board(), row.free, row.open);
        sets.resize(self.sets.len(), Bitboard::EMPTY);
        for (men, &set) in sets.iter_mut().zip(&self.sets) {
            *men = Bitboard(cpu.deposit(set, free.0));
        }
        // A loop of its own, which the compiler does several positions at a time.
        for (counter, &men) in counters.iter_mut().zip(&*sets) {
            *counter = (boundary(board, men) & open).count_ones() as i8;
        }
    }

    /// The free points from which a man can close `line` on `to`.
    #[inline(always)]
    fn entries(&self, row: &Row, line: Bitboard, to: Point) -> Bitboard {
        self.rows.reach(to) & row.free & !line
    }

    /// The lines that the moving side can close in this row.
    #[inline(always)]
    fn open_lines(&self, row: &Row) -> impl Iterator<Item = Bitboard> {
        let can_enter = |line: Bitboard| line.into_iter().any(|to| !self.entries(row, line, to).is_empty());
        self.lines.iter().copied().filter(move |&line| row.free.covers(line) && can_enter(line))
    }

    /// Fills `on_taking` for every set with a mill. One victim's look-ups share a row of the
    /// smaller table, so they go victim by victim.
    #[inline(always)]
    fn value_mills(&self, cpu: impl Cpu, row: &Row, scratch: &mut Scratch) {
        let Some(Smaller { layout, values }) = self.smaller else {
            return scratch.on_taking.fill(Value::ending_in(0));
        };
        let Scratch { closed, images, taken, on_taking, found, .. } = scratch;
        closed.clear();
        for line in self.open_lines(row) {
            let (start, rest) = (closed.len(), row.free ^ line);
            closed.resize(start + self.beside_mill.len(), line);
            for (men, &set) in closed[start..].iter_mut().zip(&self.beside_mill) {
                *men |= Bitboard(cpu.deposit(set, rest.0));
            }
        }
        taken.clear();
        taken.resize(closed.len(), Value::NONE);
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
            for (found, image) in found.iter_mut().zip(&*images) {
                *found = values[layout.ranker.rank(cpu.extract(image.0, free.0))];
            }
            for (best, &found) in taken.iter_mut().zip(&*found) {
                *best = best.best_of(found);
            }
        }
        let (ranker, on_taking, free) = (self.rows.layout.ranker, &mut on_taking[..], row.free);
        for_each_slot(
            (closed, taken),
            #[inline(always)]
            |men| ranker.rank(cpu.extract(men.0, free.0)),
            #[inline(always)]
            |slot, value| on_taking[slot] = *value,
        );
    }

    /// Moves each mill-closing move out of its position's counter and into `best`.
    #[inline(always)]
    fn close_mills(&self, cpu: impl Cpu, row: &Row, counters: &mut [i8], scratch: &mut Scratch) {
        let (ranker, best, on_taking) =
            (self.rows.layout.ranker, &mut scratch.best[..], &scratch.on_taking[..]);
        scratch.found.resize(self.beside_closing.len(), Value::NONE);
        let (values, counted) = (&mut scratch.found[..], i8::from(!self.rows.flies()));
        let pack = |set: Bitboard| cpu.extract(set.0, row.free.0);
        for line in self.open_lines(row) {
            for (to, from) in line
                .into_iter()
                .flat_map(|to| self.entries(row, line, to).into_iter().map(move |from| (to, from)))
            {
                // With diagonals a move can close a second line, and must count only once.
                let is_twin = |&&other: &&Bitboard| {
                    other < line && other.contains(to) && (row.free ^ from.bit()).covers(other)
                };
                let twin = self.lines.iter().find(is_twin).map(|&twin| pack(twin));
                let (mill, step, rest) =
                    (pack(line), pack(from.bit() | to.bit()), pack(row.free ^ line ^ from.bit()));
                for (value, &set) in values.iter_mut().zip(&self.beside_closing) {
                    *value = on_taking[ranker.rank(cpu.deposit(set, rest) | mill)];
                }
                for_each_slot(
                    (&self.beside_closing, values),
                    #[inline(always)]
                    |set| ranker.rank(cpu.deposit(set, rest) | (mill ^ step)),
                    #[inline(always)]
                    |slot, value| {
                        (best[slot], counters[slot]) = (best[slot].best_of(*value), counters[slot] - counted)
                    },
                );
                if let Some(twin) = twin {
                    let after = self.beside_closing.iter().map(|&set| cpu.deposit(set, rest) | mill);
                    after
                        .filter(|after| after & twin == twin)
                        .for_each(|after| counters[ranker.rank(after ^ step)] += 1);
                }
            }
        }
    }

    /// A full board has no move, yet may be a draw.
    fn settle_full_board(&self, row: &Row, scratch: &mut Scratch) {
        if self.rows.width == self.rows.men {
            let outcome = self.rows.rules.outcome(&Position::new(Color::White, [row.free, row.men], [0, 0]));
            if outcome.is_some_and(|outcome| outcome.winner.is_none()) {
                scratch.best.fill(Value::DRAW);
            }
        }
    }

    /// Counts the captures as one move and schedules it. A position with no move at all gets
    /// one that is refuted at once, after no plies.
    #[inline(always)]
    fn schedule(&self, cpu: impl Cpu, row_bits: u32, counters: &mut [i8], scratch: &mut Scratch) {
        let (best, due) = (&mut scratch.best[..], &mut scratch.due[..]);
        for (counter, best) in counters.iter_mut().zip(&mut *best) {
            let counts = (*best != Value::NONE) | (*counter == 0);
            *counter += i8::from(counts);
            *best = if counts { *best } else { Value::DRAW };
        }
        for_each_chosen(
            cpu,
            best,
            |value| value != Value::DRAW,
            #[inline(always)]
            |slot| {
                due[best[slot].plies_before() as usize].push(Word::new(row_bits | self.sets[slot]));
            },
        );
    }
}
