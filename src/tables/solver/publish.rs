//! Turning the positions that a bucket has decided into letters to the other side's rows.

use std::io;

use bytemuck::Zeroable;

use super::post::{Letter, Post};
use super::rows::{Row, Rows};
use super::word::Word;
use crate::cpu::{Cpu, prefetch};
use crate::rules::{Bitboard, Symmetry};
use crate::tables::batch::{for_each_chosen, keep};
use crate::tables::index::Class;

const BATCH: usize = 256;
/// A position has at most a letter for each symmetry.
const LETTERS: usize = BATCH * Symmetry::COUNT;

/// A thread's working memory.
#[derive(Zeroable)]
pub(super) struct Scratch {
    /// For each position of a batch: its row and moving men, its standing men, and the class of
    /// the moving men.
    positions: [Letter; BATCH],
    standing: [u32; BATCH],
    classes: [Class; BATCH],
    /// Whether either side's men are symmetric.
    symmetric: [bool; LETTERS],
    letters: [Letter; LETTERS],
    buckets: [u32; LETTERS],
    places: [u32; LETTERS],
}

pub(super) struct Publisher<'a, C> {
    pub cpu: C,
    pub rows: &'a Rows,
    pub bucket: &'a [Row],
    /// The rows in which the other side stands still, and the letters to them.
    pub sibling: &'a Rows,
    pub post: &'a mut Post,
    pub scratch: &'a mut Scratch,
    /// How many positions that differ under symmetry have been published.
    pub published: u64,
}

impl<C: Cpu> Publisher<'_, C> {
    #[inline(always)]
    pub(super) fn publish(&mut self, decided: &[Word]) -> io::Result<()> {
        let cpu = self.cpu;
        for batch in decided.chunks(BATCH) {
            cpu.apart(
                #[inline(always)]
                || self.classify(batch),
            );
            let plain = cpu.apart(
                #[inline(always)]
                || self.address_plain(batch.len()),
            );
            let count = cpu.apart(
                #[inline(always)]
                || self.address_symmetric(batch.len(), plain),
            );
            let Scratch { letters, buckets, places, .. } = &mut *self.scratch;
            cpu.apart(
                #[inline(always)]
                || self.post.send(&buckets[..count], letters, places),
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    fn classify(&mut self, batch: &[Word]) {
        let (cpu, bucket, row_shift, index) =
            (self.cpu, self.bucket, self.rows.row_shift, self.sibling.layout.classes);
        let (by_rank, ranker) = (&index.by_rank[..], index.ranker);
        let Scratch { positions, standing, classes, symmetric, places, .. } = &mut *self.scratch;
        for (i, word) in batch.iter().enumerate().take(BATCH) {
            let number = word.bits() >> row_shift;
            let row = &bucket[number as usize];
            let men = cpu.deposit(word.bits(), row.free.0);
            (positions[i], standing[i], symmetric[i]) =
                (Letter::new(number, Bitboard(men)), row.men.0, row.is_symmetric());
            let rank = ranker.rank(men);
            places[i] = rank as u32;
            prefetch(by_rank.as_ptr().wrapping_add(rank));
        }
        for (class, &rank) in classes.iter_mut().zip(&places[..batch.len()]) {
            *class = by_rank[rank as usize];
        }
    }

    /// Lists the letters of the positions without symmetry, and says how many they are.
    #[inline(always)]
    fn address_plain(&mut self, count: usize) -> usize {
        let (board, bucket_bits) = (self.rows.rules.board(), self.sibling.bucket_bits);
        let Scratch { standing, classes, symmetric, letters, buckets, .. } = &mut *self.scratch;
        // A whole number of vectors leaves the compiler no remainder to do one by one.
        for i in 0..count.next_multiple_of(8).min(BATCH) {
            let (class, row) = (classes[i], classes[i].row() as u32);
            let image = board.transform(class.symmetry(), Bitboard(standing[i]));
            (buckets[i], letters[i]) = (row >> bucket_bits, Letter::new(row % (1 << bucket_bits), image));
            symmetric[i] |= class.is_symmetric();
        }
        keep(self.cpu, (letters, symmetric), count, |symmetric| !symmetric);
        let plain = keep(self.cpu, (buckets, symmetric), count, |symmetric| !symmetric);
        self.published += plain as u64;
        plain
    }

    /// Lists the letters of the other positions from `end` on, and says where they end.
    #[inline(always)]
    fn address_symmetric(&mut self, count: usize, mut end: usize) -> usize {
        let (board, bucket_bits) = (self.rows.rules.board(), self.sibling.bucket_bits);
        let Scratch { positions, classes, symmetric, letters, buckets, .. } = &mut *self.scratch;
        for_each_chosen(
            self.cpu,
            &symmetric[..count],
            |symmetric| symmetric,
            #[inline(always)]
            |i| {
                let (row, men, class) =
                    (&self.bucket[positions[i].row() as usize], positions[i].men(), classes[i]);
                // Where the standing men are symmetric, the position has several slots in this
                // row, and only the least writes.
                if row.symmetries().any(|symmetry| board.look_up_image(symmetry, men) < men) {
                    return;
                }
                self.published += 1;
                let (first, number) = (end, class.row() as u32);
                let standing = board.look_up_image(class.symmetry(), row.men);
                let mut list = |image| {
                    let letter = Letter::new(number % (1 << bucket_bits), image);
                    let is_new = letters[first..end].iter().all(|&listed| listed != letter);
                    (buckets[end], letters[end]) = (number >> bucket_bits, letter);
                    end += usize::from(is_new);
                };
                list(standing);
                // Where the moving men are, it has several in the other row, and each gets a letter.
                if class.is_symmetric() {
                    self.sibling.all[class.row()]
                        .symmetries()
                        .for_each(|symmetry| list(board.look_up_image(symmetry, standing)));
                }
            },
        );
        end
    }
}
