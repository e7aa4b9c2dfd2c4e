//! Messages: decided positions on their way to the bucket in which their mover stands still.

use std::io;

use bytemuck::{Pod, Zeroable};

use crate::cpu::prefetch;
use crate::rules::{Bitboard, Point};
use crate::solver::batch::for_each_slot;
use crate::system::memory::Zeroed;

/// The messages of a page, which all go to one bucket.
pub(super) const PAGE: usize = 256;

/// A position's row in its bucket, above the other side's men.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Message(u32);

impl Message {
    #[inline(always)]
    pub(super) fn new(row: u32, men: Bitboard) -> Self {
        Self(row << Point::COUNT | men.0)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) fn row(self) -> usize {
        (self.0 >> Point::COUNT) as usize
    }

    #[inline(always)]
    pub(super) fn men(self) -> Bitboard {
        Bitboard(self.0 % (1 << Point::COUNT))
    }
}

/// The messages that one thread writes in one ply. The pages of all buckets share one array.
pub(super) struct Mailbox {
    messages: Zeroed<Message>,
    /// Where the next unused page starts.
    used: u32,
    /// By bucket: where its pages start, and where its next message goes.
    pages: Vec<Vec<u32>>,
    ends: Vec<u32>,
}

impl Mailbox {
    pub(super) fn new(buckets: usize) -> io::Result<Self> {
        Ok(Self {
            messages: Zeroed::new(PAGE)?,
            used: 0,
            pages: vec![Vec::new(); buckets],
            ends: vec![0; buckets],
        })
    }

    pub(super) fn clear(&mut self) {
        self.used = 0;
        self.pages.iter_mut().for_each(Vec::clear);
        self.ends.fill(0);
    }

    /// The messages to a bucket, page by page.
    #[inline(always)]
    pub(super) fn pages(&self, bucket: usize) -> impl Iterator<Item = &[Message]> {
        let end = self.ends[bucket] as usize;
        self.pages[bucket]
            .iter()
            .map(move |&start| &self.messages[start as usize..end.min(start as usize + PAGE)])
    }

    /// Appends each of `messages` to its bucket. Overwrites `places`.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        buckets: &[u32],
        messages: &mut [Message],
        places: &mut [u32],
    ) -> io::Result<()> {
        let (ends, pages, used, all) =
            (&mut self.ends[..], &mut self.pages, &mut self.used, self.messages.as_ptr());
        for_each_slot(
            (buckets, places),
            |bucket| bucket as usize,
            #[inline(always)]
            |bucket, place| {
                let end = ends[bucket];
                *place = if (end as usize).is_multiple_of(PAGE) {
                    next_page(&mut pages[bucket], used)
                } else {
                    end
                };
                ends[bucket] = *place + 1;
                prefetch(all.wrapping_add(*place as usize));
            },
        );
        if self.used as usize > self.messages.len() {
            self.messages.grow(2 * self.used as usize)?;
        }
        let all = &mut self.messages[..];
        for_each_slot(
            (&places[..buckets.len()], messages),
            |place| place as usize,
            #[inline(always)]
            |place, message| all[place] = *message,
        );
        Ok(())
    }
}

/// Gives a bucket the next unused page.
#[cold]
fn next_page(pages: &mut Vec<u32>, used: &mut u32) -> u32 {
    pages.push(*used);
    std::mem::replace(used, *used + PAGE as u32)
}
