//! Letters: decided positions on their way to the bucket in which their mover stands still.

use std::io;

use bytemuck::{Pod, Zeroable};

use crate::cpu::prefetch;
use crate::native::memory::Zeroed;
use crate::rules::{Bitboard, Point};
use crate::tables::batch::for_each_slot;

/// The letters of a page, which all go to one bucket.
pub(super) const PAGE: usize = 256;

/// A position's row in its bucket, above the other side's men.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Letter(u32);

impl Letter {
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

/// The letters that one thread writes in one ply. The pages of all buckets share one array.
pub(super) struct Post {
    letters: Zeroed<Letter>,
    /// Where the next unused page starts.
    used: u32,
    /// By bucket: where its pages start, and where its next letter goes.
    pages: Vec<Vec<u32>>,
    ends: Vec<u32>,
}

impl Post {
    pub(super) fn new(buckets: usize) -> io::Result<Self> {
        Ok(Self {
            letters: Zeroed::new(PAGE)?,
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

    /// The letters to a bucket, page by page.
    #[inline(always)]
    pub(super) fn pages(&self, bucket: usize) -> impl Iterator<Item = &[Letter]> {
        let end = self.ends[bucket] as usize;
        self.pages[bucket]
            .iter()
            .map(move |&start| &self.letters[start as usize..end.min(start as usize + PAGE)])
    }

    /// Sends each of `letters` to its bucket. Overwrites `places`.
    #[inline(always)]
    pub(super) fn send(
        &mut self,
        buckets: &[u32],
        letters: &mut [Letter],
        places: &mut [u32],
    ) -> io::Result<()> {
        let (ends, pages, used, all) =
            (&mut self.ends[..], &mut self.pages, &mut self.used, self.letters.as_ptr());
        for_each_slot(
            (buckets, places),
            |bucket| bucket as usize,
            #[inline(always)]
            |bucket, place| {
                let end = ends[bucket];
                *place = if (end as usize).is_multiple_of(PAGE) {
                    turn_page(&mut pages[bucket], used)
                } else {
                    end
                };
                ends[bucket] = *place + 1;
                prefetch(all.wrapping_add(*place as usize));
            },
        );
        if self.used as usize > self.letters.len() {
            self.letters.grow(2 * self.used as usize)?;
        }
        let all = &mut self.letters[..];
        for_each_slot(
            (&places[..buckets.len()], letters),
            |place| place as usize,
            #[inline(always)]
            |place, letter| all[place] = *letter,
        );
        Ok(())
    }
}

/// Gives a bucket the next unused page.
#[cold]
fn turn_page(pages: &mut Vec<u32>, used: &mut u32) -> u32 {
    pages.push(*used);
    std::mem::replace(used, *used + PAGE as u32)
}
