//! Runs of results in a file: five to a byte, read in place, with a block for each stretch.

use std::ops::Range;

use super::Wdl;
use super::file::{BlockFile, TableError};
use crate::cpu::{Cpu, dispatch, prefetch};

const PER_BYTE: usize = 5;
/// The slots of a block, which is then a page long.
pub(super) const STRETCH: usize = PER_BYTE * 4096;

/// The five results of each byte: its digits in base three, lowest first.
static DIGITS: [[Wdl; PER_BYTE]; 256] = {
    let mut digits = [[Wdl::Draw; PER_BYTE]; 256];
    let mut i = 0;
    while i < 256 * PER_BYTE {
        let (byte, place) = (i / PER_BYTE, i % PER_BYTE);
        digits[byte][place] = Wdl::ALL[byte / 3usize.pow(place as u32) % 3];
        i += 1;
    }
    digits
};

/// By a result and a byte: a bit for each of the byte's five that is at least as good.
static AT_LEAST: [[u8; 256]; 3] = {
    let mut bits = [[0; 256]; 3];
    let mut i = 0;
    while i < 3 * 256 * PER_BYTE {
        let (target, byte, place) = (i / (256 * PER_BYTE), i / PER_BYTE % 256, i % PER_BYTE);
        bits[target][byte] |= ((DIGITS[byte][place] as usize >= target) as u8) << place;
        i += 1;
    }
    bits
};

/// A bit for each of a run of results.
pub(super) struct Answers {
    /// Padded, so that a word can be read from any bit on.
    bytes: Vec<u8>,
    next: usize,
}

impl Answers {
    /// The next `count` bits, at most 56, below some that mean nothing.
    #[inline(always)]
    pub(super) fn take(&mut self, count: u32) -> u64 {
        let word = u64::from_le_bytes(*self.bytes[self.next / 8..].first_chunk().expect("it is padded"));
        let bits = word >> (self.next % 8);
        self.next += count as usize;
        bits
    }
}

pub(super) fn stretch<T>(slots: &[T], number: usize) -> &[T] {
    &slots[number * STRETCH..slots.len().min((number + 1) * STRETCH)]
}

pub(super) fn pack<T>(slots: &[T], result: impl Fn(&T) -> Wdl) -> Vec<u8> {
    let byte = |five: &[T]| five.iter().rfold(0, |byte, slot| byte * 3 + result(slot) as u8);
    let (fives, rest) = slots.as_chunks::<PER_BYTE>();
    let mut bytes = vec![byte(rest); slots.len().div_ceil(PER_BYTE)];
    dispatch!(cpu => cpu.run(#[inline(always)] || {
        for (packed, five) in bytes.iter_mut().zip(fives) {
            *packed = byte(five);
        }
    }));
    bytes
}

/// Whether a file is large enough to start with so many results.
pub(super) fn fit<T>(file: &BlockFile<T>, slots: usize) -> bool {
    file.header.blocks >= slots.div_ceil(STRETCH) && file.bytes().len() >= slots.div_ceil(PER_BYTE)
}

impl<T> BlockFile<T> {
    #[inline(always)]
    pub(super) fn prefetch_result(&self, slot: usize) {
        prefetch(self.bytes().as_ptr().wrapping_add(slot / PER_BYTE));
    }

    #[inline(always)]
    pub(super) fn result(&self, slot: usize) -> Result<Wdl, TableError> {
        self.check(slot / STRETCH)?;
        Ok(DIGITS[usize::from(self.bytes()[slot / PER_BYTE])][slot % PER_BYTE])
    }

    /// The checked bytes that hold the results of `slots`.
    fn packed(&self, slots: &Range<usize>) -> Result<&[u8], TableError> {
        (slots.start / STRETCH..slots.end.div_ceil(STRETCH)).try_for_each(|block| self.check(block))?;
        Ok(&self.bytes()[slots.start / PER_BYTE..slots.end.div_ceil(PER_BYTE)])
    }

    /// Whether each of the results of `slots` is at least `target`.
    pub(super) fn at_least(&self, target: Wdl, slots: Range<usize>) -> Result<Answers, TableError> {
        let answers = &AT_LEAST[target as usize];
        // Eight bytes of results make five of answers.
        let forty = |eight: &[u8]| {
            let bits =
                eight.iter().rfold(0, |bits, &byte| bits << PER_BYTE | u64::from(answers[usize::from(byte)]));
            let [five @ .., _, _, _] = bits.to_le_bytes();
            five
        };
        let (eights, rest) = self.packed(&slots)?.as_chunks::<8>();
        let last = [forty(rest), [0; _], [0; _]];
        let bytes = eights.iter().map(|eight| forty(eight)).chain(last).collect::<Vec<_>>().into_flattened();
        Ok(Answers { bytes, next: slots.start % PER_BYTE })
    }

    pub(super) fn results(&self, slots: Range<usize>) -> Result<Vec<Wdl>, TableError> {
        let bytes = self.packed(&slots)?;
        let mut results =
            bytes.iter().map(|&byte| DIGITS[usize::from(byte)]).collect::<Vec<_>>().into_flattened();
        results.drain(..slots.start % PER_BYTE);
        results.truncate(slots.len());
        Ok(results)
    }
}
