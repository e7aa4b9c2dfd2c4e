//! One ply of the backward pass, in one bucket.
//!
//! The positions decided a ply ago arrive as letters. Taking back the move that led to each stays
//! inside the bucket. A position that this decides is posted to the bucket of its mover's men,
//! so the only scattered writes are appends. The work goes in batches, as a few short loops with
//! no branch to mispredict, so that their cache misses overlap.

use super::rows::{Row, Rows, boundary};
use crate::cpu::{Cpu, prefetch};
use crate::rules::{Bitboard, Point};
use crate::tables::batch::{for_each_chosen, for_each_slot};
use crate::tables::index::Class;
use crate::tables::value::Value;

const BATCH: usize = 128;
/// Room for a batch's moves: three flying men have fewer than 64.
const WORDS: usize = BATCH * 64;
/// So many slides are written whether a position has them or not; few have more.
const USUAL_SLIDES: usize = 10;

/// A position on its way to a bucket: its row there, above the other side's men.
#[derive(Clone, Copy)]
pub(super) struct Letter(u32);

impl Letter {
    #[inline(always)]
    fn row(self) -> u32 {
        self.0 >> Point::COUNT
    }

    #[inline(always)]
    fn men(self) -> Bitboard {
        Bitboard(self.0 % (1 << Point::COUNT))
    }
}

/// The letters of one thread, by the bucket that they go to.
pub(super) type Post = Vec<Vec<Letter>>;

/// A thread's working memory.
pub(super) struct Scratch {
    /// For each letter of a batch: its own word and slot, and the edges of its slides.
    arrived: [u32; BATCH],
    arrived_slots: [u32; BATCH],
    slides: [u64; BATCH],
    /// For each move taken back: where it leads, and whether that decided the position.
    words: [u32; WORDS],
    slots: [u32; WORDS],
    decides: [bool; WORDS],
    /// The positions decided: as letters to this bucket, and their movers' classes.
    decided: Vec<Letter>,
    classes: Vec<Class>,
}

impl Scratch {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            arrived: [0; _],
            arrived_slots: [0; _],
            slides: [0; _],
            words: [0; _],
            slots: [0; _],
            decides: [false; _],
            decided: Vec::new(),
            classes: Vec::new(),
        })
    }
}

pub(super) struct Step<'a, C> {
    pub cpu: C,
    /// The plies to the end of the positions that this step decides.
    pub plies: u32,
    pub rows: &'a Rows,
    pub bucket: &'a [Row],
    /// For the moving side to move: its moves not yet known to lose, or zero once decided.
    pub counters: &'a mut [u8],
    /// For the standing side to move.
    pub values: &'a mut [Value],
    /// The rows in which the other side stands still, and the letters to them.
    pub sibling: &'a Rows,
    pub post: &'a mut Post,
    pub scratch: &'a mut Scratch,
    /// How many positions that differ under symmetry this step has decided.
    pub decided: u64,
}

impl<C: Cpu> Step<'_, C> {
    /// Records the positions decided a ply ago, and passes the news to those that lead there.
    #[inline(always)]
    pub(super) fn receive(&mut self, letters: &[Letter]) {
        for batch in letters.chunks(BATCH) {
            self.unpack(batch);
            let count = if self.rows.only_slides() {
                self.take_back_slides(batch)
            } else {
                self.take_back_any(batch)
            };
            self.resolve(count);
            let (value, values) = (Value::ending_in(self.plies - 1), &mut *self.values);
            for_each_slot(
                &self.scratch.arrived_slots[..batch.len()],
                #[inline(always)]
                |_, slot| values[slot] = value,
            );
        }
    }

    /// Passes the news to the positions whose capture comes due.
    #[inline(always)]
    pub(super) fn capture(&mut self, words: &[u32]) {
        for batch in words.chunks(WORDS / 8) {
            self.scratch.words[..batch.len()].copy_from_slice(batch);
            self.resolve(batch.len());
        }
    }

    #[inline(always)]
    fn unpack(&mut self, batch: &[Letter]) {
        let (cpu, bucket, row_shift, ranker) =
            (self.cpu, self.bucket, self.rows.row_shift, &*self.rows.words);
        let Scratch { arrived, arrived_slots, .. } = &mut *self.scratch;
        for ((letter, word), slot) in batch.iter().zip(arrived).zip(arrived_slots) {
            *word =
                letter.row() << row_shift | cpu.extract(letter.men().0, bucket[letter.row() as usize].free.0);
            *slot = ranker.rank(*word) as u32;
            prefetch(self.values.as_ptr().wrapping_add(*slot as usize));
        }
    }

    /// Lists the words from which a slide without capture leads to one of `batch`.
    #[inline(always)]
    fn take_back_slides(&mut self, batch: &[Letter]) -> usize {
        let (board, bucket) = (self.rows.rules.board(), self.bucket);
        assert!(!board.has_hub(), "which lets the compiler do eight positions at once");
        let Scratch { arrived, slides, words, .. } = &mut *self.scratch;
        // A man in a mill would have taken a man on arriving.
        for (letter, edges) in batch.iter().zip(&mut *slides) {
            let men = letter.men();
            *edges = boundary(board, men) & boundary(board, men ^ board.mills(men));
        }
        let mut count = 0;
        for ((letter, &word), &edges) in batch.iter().zip(&*arrived).zip(&*slides) {
            let row = &bucket[letter.row() as usize];
            count += list_slides(row, word, edges & row.open, &mut words[count..]);
        }
        count
    }

    /// The same for flying men, and for the board with a hub.
    #[inline(always)]
    fn take_back_any(&mut self, batch: &[Letter]) -> usize {
        let (cpu, board, Scratch { arrived, words, .. }) =
            (self.cpu, self.rows.rules.board(), &mut *self.scratch);
        let mut count = 0;
        for (letter, word) in batch.iter().zip(&*arrived) {
            let (free, men) = (self.bucket[letter.row() as usize].free, letter.men());
            for to in men ^ board.mills(men) {
                let lifted = word ^ cpu.extract(to.bit().0, free.0);
                let origins = Bitboard(cpu.extract((self.rows.reach(to) & !men).0, free.0));
                for (word, from) in words[count..][..origins.len() as usize].iter_mut().zip(origins) {
                    *word = lifted | from.bit().0;
                }
                count += origins.len() as usize;
            }
        }
        count
    }

    /// Settles one move of each of the first `count` words, and posts those that it decides. One
    /// winning move decides a position; losing moves do once they are all that it has.
    #[inline(always)]
    fn resolve(&mut self, count: usize) {
        let (ranker, counters) = (&*self.rows.words, &mut *self.counters);
        let Scratch { words, slots, decides, .. } = &mut *self.scratch;
        for (slot, &word) in slots.iter_mut().zip(&words[..count]) {
            *slot = ranker.rank(word) as u32;
            prefetch(counters.as_ptr().wrapping_add(*slot as usize));
        }
        if self.plies % 2 == 1 {
            for_each_slot(
                &slots[..count],
                #[inline(always)]
                |i, slot| decides[i % WORDS] = std::mem::take(&mut counters[slot]) != 0,
            );
        } else {
            for_each_slot(
                &slots[..count],
                #[inline(always)]
                |i, slot| {
                    let left = counters[slot];
                    (decides[i % WORDS], counters[slot]) = (left == 1, left.saturating_sub(1));
                },
            );
        }
        self.gather(count);
        self.publish();
    }

    #[inline(always)]
    fn gather(&mut self, count: usize) {
        let (cpu, bucket, row_shift) = (self.cpu, self.bucket, self.rows.row_shift);
        let Scratch { words, decides, decided, classes, .. } = &mut *self.scratch;
        decided.clear();
        for_each_chosen(
            &decides[..count],
            |decides| decides,
            #[inline(always)]
            |i| {
                let (word, row) = (words[i % WORDS], words[i % WORDS] >> row_shift);
                decided.push(Letter(row << Point::COUNT | cpu.deposit(word, bucket[row as usize].free.0)));
            },
        );
        let index = self.sibling.layout.classes;
        classes.clear();
        classes.extend(decided.iter().map(|letter| *index.class(letter.men())));
    }

    #[inline(always)]
    fn publish(&mut self) {
        let (board, bucket_bits, bucket) = (self.rows.rules.board(), self.sibling.bucket_bits, self.bucket);
        let (post, mut posted) = (&mut self.post[..], 0);
        for (letter, &class) in self.scratch.decided.iter().zip(&self.scratch.classes) {
            let (row, men) = (&bucket[letter.row() as usize], letter.men());
            // Where the standing men are symmetric, the position has several slots in this row,
            // and only the least writes.
            if row.is_symmetric() && row.symmetries().any(|symmetry| board.look_up_image(symmetry, men) < men)
            {
                continue;
            }
            let letters = &mut post[class.row() >> bucket_bits];
            let address = ((class.row() % (1 << bucket_bits)) as u32) << Point::COUNT;
            let (standing, first) = (row.images[class.symmetry().index()], letters.len());
            prefetch(letters.as_ptr().wrapping_add(first + 16));
            letters.push(Letter(address | standing.0));
            posted += 1;
            // Where the moving men are, it has several in the other row, and each gets a letter.
            if class.is_symmetric() {
                for symmetry in self.sibling.all[class.row()].symmetries() {
                    let image = board.look_up_image(symmetry, standing);
                    if letters[first..].iter().all(|letter| letter.men() != image) {
                        letters.push(Letter(address | image.0));
                    }
                }
            }
        }
        self.decided += posted;
    }
}

#[inline(always)]
fn list_slides(row: &Row, word: u32, mut edges: u64, words: &mut [u32]) -> usize {
    let count = edges.count_ones() as usize;
    let mut next = || {
        let edge = edges.trailing_zeros() as usize;
        edges &= edges.wrapping_sub(1);
        word ^ row.edges[edge]
    };
    words[..USUAL_SLIDES].fill_with(&mut next);
    if count > USUAL_SLIDES {
        words[USUAL_SLIDES..count].fill_with(next);
    }
    count
}
