//! Sending the positions that a bucket has decided to the other side's rows.

use std::io;

use bytemuck::Zeroable;

use super::key::Key;
use super::mailbox::{Mailbox, Message};
use super::rows::{Bucket, Rows};
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Symmetry};
use crate::solver::batch::for_each_chosen;
use crate::tables::index::Class;

const BATCH: usize = 256;
/// A position has at most a message for each symmetry.
const MESSAGES: usize = BATCH * Symmetry::COUNT;

/// A thread's working memory.
#[derive(Zeroable)]
pub(super) struct Scratch {
    /// For each position of a batch: its key's bits, its standing men, and its moving men's class.
    bits: [u32; BATCH],
    standing: [u32; BATCH],
    classes: [Class; BATCH],
    messages: [Message; MESSAGES],
    buckets: [u32; MESSAGES],
    places: [u32; MESSAGES],
}

pub(super) struct Sender<'a, C> {
    pub cpu: C,
    pub rows: &'a Rows,
    pub bucket: Bucket<'a>,
    /// The rows in which the other side stands still, and the messages to them.
    pub sibling: &'a Rows,
    pub outbox: &'a mut Mailbox,
    pub scratch: &'a mut Scratch,
    /// How many positions have been sent. No two are images of each other.
    pub sent: u64,
}

impl<C: Cpu> Sender<'_, C> {
    pub(super) fn send(&mut self, decided: &[Key]) -> io::Result<()> {
        let cpu = self.cpu;
        self.sent += decided.len() as u64;
        for batch in decided.chunks(BATCH) {
            outlined!(cpu, self.classify(batch));
            outlined!(cpu, self.address(batch.len()));
            let count = outlined!(cpu, self.add_images(batch.len()));
            let Scratch { messages, buckets, places, .. } = &mut *self.scratch;
            outlined!(cpu, self.outbox.push(&buckets[..count], messages, places))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn classify(&mut self, batch: &[Key]) {
        let (bucket, row_shift, index) = (self.bucket, self.rows.row_shift, self.sibling.layout.classes);
        let (by_rank, ranker) = (&index.by_rank[..], index.ranker);
        let Scratch { bits, standing, classes, .. } = &mut *self.scratch;
        for (bits, key) in bits.iter_mut().zip(batch) {
            *bits = key.bits();
        }
        for ((&bits, standing), class) in bits[..batch.len()].iter().zip(standing).zip(classes) {
            let row = usize::from((bits >> row_shift) as u8);
            *standing = bucket.men[row].0;
            *class = by_rank[ranker.rank(bucket.key_bits[row].unpack(bits))];
        }
    }

    /// Writes a message for each position.
    #[inline(always)]
    fn address(&mut self, count: usize) {
        let (board, bucket_bits) = (self.rows.rules.board(), self.sibling.bucket_bits);
        let Scratch { standing, classes, messages, buckets, .. } = &mut *self.scratch;
        // A whole number of vectors leaves the compiler no remainder to do one by one.
        for i in 0..count.next_multiple_of(8).min(BATCH) {
            let (class, row) = (classes[i], classes[i].row() as u32);
            let image = board.transform(class.symmetry(), Bitboard(standing[i]));
            (buckets[i], messages[i]) = (row >> bucket_bits, Message::new(row % (1 << bucket_bits), image));
        }
    }

    /// Where the moving men are symmetric, a position has several slots in their row, and each
    /// gets a message. Says how many messages there are then.
    #[inline(always)]
    fn add_images(&mut self, count: usize) -> usize {
        let (board, symmetries, mut end) = (self.rows.rules.board(), &self.sibling.symmetries[..], count);
        let Scratch { classes, messages, buckets, .. } = &mut *self.scratch;
        for_each_chosen(
            self.cpu,
            &classes[..count],
            Class::is_symmetric,
            #[inline(always)]
            |i| {
                let (message, first) = (messages[i], end);
                for symmetry in symmetries[classes[i].row()].iter() {
                    let image =
                        Message::new(message.row() as u32, board.look_up_image(symmetry, message.men()));
                    let is_new = image != message && messages[first..end].iter().all(|&known| known != image);
                    (buckets[end], messages[end]) = (buckets[i], image);
                    end += usize::from(is_new);
                }
            },
        );
        end
    }
}
