//! Turning the positions that a bucket has decided into letters to the other side's rows.

use std::io;

use bytemuck::Zeroable;

use super::post::{Letter, Post};
use super::rows::{Bucket, Rows};
use super::word::Word;
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Symmetry};
use crate::tables::batch::for_each_chosen;
use crate::tables::index::Class;

const BATCH: usize = 256;
/// A position has at most a letter for each symmetry.
const LETTERS: usize = BATCH * Symmetry::COUNT;

/// A thread's working memory.
#[derive(Zeroable)]
pub(super) struct Scratch {
    /// For each position of a batch: its word's bits, its standing men, and its moving men's class.
    bits: [u32; BATCH],
    standing: [u32; BATCH],
    classes: [Class; BATCH],
    letters: [Letter; LETTERS],
    buckets: [u32; LETTERS],
    places: [u32; LETTERS],
}

pub(super) struct Publisher<'a, C> {
    pub cpu: C,
    pub rows: &'a Rows,
    pub bucket: Bucket<'a>,
    /// The rows in which the other side stands still, and the letters to them.
    pub sibling: &'a Rows,
    pub post: &'a mut Post,
    pub scratch: &'a mut Scratch,
    /// How many positions have been published. No two are images of each other.
    pub published: u64,
}

impl<C: Cpu> Publisher<'_, C> {
    pub(super) fn publish(&mut self, decided: &[Word]) -> io::Result<()> {
        let cpu = self.cpu;
        self.published += decided.len() as u64;
        for batch in decided.chunks(BATCH) {
            outlined!(cpu, self.classify(batch));
            outlined!(cpu, self.address(batch.len()));
            let count = outlined!(cpu, self.add_images(batch.len()));
            let Scratch { letters, buckets, places, .. } = &mut *self.scratch;
            outlined!(cpu, self.post.send(&buckets[..count], letters, places))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn classify(&mut self, batch: &[Word]) {
        let (cpu, bucket, row_shift, index) =
            (self.cpu, self.bucket, self.rows.row_shift, self.sibling.layout.classes);
        let (by_rank, ranker) = (&index.by_rank[..], index.ranker);
        let Scratch { bits, standing, classes, .. } = &mut *self.scratch;
        for (bits, word) in bits.iter_mut().zip(batch) {
            *bits = word.bits();
        }
        for ((&bits, standing), class) in bits[..batch.len()].iter().zip(standing).zip(classes) {
            let row = usize::from((bits >> row_shift) as u8);
            *standing = bucket.men[row].0;
            *class = by_rank[ranker.rank(cpu.deposit(bits, bucket.word_bits[row]))];
        }
    }

    /// Writes a letter for each position.
    #[inline(always)]
    fn address(&mut self, count: usize) {
        let (board, bucket_bits) = (self.rows.rules.board(), self.sibling.bucket_bits);
        let Scratch { standing, classes, letters, buckets, .. } = &mut *self.scratch;
        // A whole number of vectors leaves the compiler no remainder to do one by one.
        for i in 0..count.next_multiple_of(8).min(BATCH) {
            let (class, row) = (classes[i], classes[i].row() as u32);
            let image = board.transform(class.symmetry(), Bitboard(standing[i]));
            (buckets[i], letters[i]) = (row >> bucket_bits, Letter::new(row % (1 << bucket_bits), image));
        }
    }

    /// Where the moving men are symmetric, a position has several slots in their row, and each
    /// gets a letter. Says how many letters there are then.
    #[inline(always)]
    fn add_images(&mut self, count: usize) -> usize {
        let (board, symmetries, mut end) = (self.rows.rules.board(), &self.sibling.symmetries[..], count);
        let Scratch { classes, letters, buckets, .. } = &mut *self.scratch;
        for_each_chosen(
            self.cpu,
            &classes[..count],
            Class::is_symmetric,
            #[inline(always)]
            |i| {
                let (letter, first) = (letters[i], end);
                for symmetry in symmetries[classes[i].row()].iter() {
                    let image = Letter::new(letter.row() as u32, board.look_up_image(symmetry, letter.men()));
                    let is_new = image != letter && letters[first..end].iter().all(|&known| known != image);
                    (buckets[end], letters[end]) = (buckets[i], image);
                    end += usize::from(is_new);
                }
            },
        );
        end
    }
}
