//! One ply of the backward pass, in one bucket.
//!
//! The positions decided a ply ago arrive as letters. Taking back the move that led to each stays
//! inside the bucket. A position that this decides is posted to the bucket of its mover's men,
//! so the only scattered writes are appends. The work goes in batches, as a few short loops with
//! no branch to mispredict, so that their cache misses overlap.

use super::rows::{Row, Rows, boundary};
use super::word::Word;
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
    arrived: [Word; BATCH],
    arrived_slots: [u32; BATCH],
    slides: [u64; BATCH],
    /// For each move taken back: where it leads, and the counter that it found there.
    words: [Word; WORDS],
    found: [i8; WORDS],
    /// The positions decided: as letters to this bucket, and their movers' classes.
    decided: Vec<Letter>,
    classes: Vec<Class>,
}

impl Scratch {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            arrived: [Word::default(); _],
            arrived_slots: [0; _],
            slides: [0; _],
            words: [Word::default(); _],
            found: [0; _],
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
    /// For the moving side to move: its moves not yet known to lose, or zero or less once decided.
    pub counters: &'a mut [i8],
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
            let slots = (&self.scratch.arrived_slots[..batch.len()], &mut [(); BATCH][..]);
            for_each_slot(
                slots,
                |slot| slot as usize,
                #[inline(always)]
                |slot, ()| values[slot] = value,
            );
        }
    }

    /// Passes the news to the positions whose capture comes due.
    #[inline(always)]
    pub(super) fn capture(&mut self, words: &[Word]) {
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
            let free = bucket[letter.row() as usize].free;
            *word = Word::new(letter.row() << row_shift | cpu.extract(letter.men().0, free.0));
            *slot = ranker.slot(*word) as u32;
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
        for (letter, &word) in batch.iter().zip(&*arrived) {
            let (free, men) = (self.bucket[letter.row() as usize].free, letter.men());
            let pack = |set: Bitboard| Word::new(cpu.extract(set.0, free.0));
            for to in men ^ board.mills(men) {
                let (lifted, origins) = (word ^ pack(to.bit()), self.rows.reach(to) & (free ^ men));
                let mut next = pack(origins).singles();
                words[count..][..origins.len() as usize].fill_with(|| lifted ^ next());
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
        let (moves, slot) =
            ((&self.scratch.words[..count], &mut self.scratch.found[..]), |word| ranker.slot(word));
        if self.plies % 2 == 1 {
            for_each_slot(
                moves,
                slot,
                #[inline(always)]
                |slot, found| *found = std::mem::take(&mut counters[slot]),
            );
            self.gather(count, |found| found > 0);
        } else {
            // No position has moves enough to count down from zero round to one.
            for_each_slot(
                moves,
                slot,
                #[inline(always)]
                |slot, found| (*found, counters[slot]) = (counters[slot], counters[slot] - 1),
            );
            self.gather(count, |found| found == 1);
        }
        self.publish();
    }

    /// Lists the positions that are decided, by the counters that their moves found.
    #[inline(always)]
    fn gather(&mut self, count: usize, is_decided: impl Fn(i8) -> bool) {
        let (cpu, bucket, row_shift) = (self.cpu, self.bucket, self.rows.row_shift);
        let Scratch { words, found, decided, classes, .. } = &mut *self.scratch;
        decided.clear();
        for_each_chosen(
            &found[..count],
            is_decided,
            #[inline(always)]
            |i| {
                let bits = words[i % WORDS].bits();
                let row = bits >> row_shift;
                decided.push(Letter(row << Point::COUNT | cpu.deposit(bits, bucket[row as usize].free.0)));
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
fn list_slides(row: &Row, word: Word, mut edges: u64, words: &mut [Word]) -> usize {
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
