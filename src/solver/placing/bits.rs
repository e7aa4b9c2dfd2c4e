//! A yes or no for each of a run of slots, and its way from and to the results of a file.

use std::ops::Range;

use crate::tables::results::{BLOCK_SLOTS, DIGITS, PER_BYTE};
use crate::tables::table::Table;
use crate::tables::{TableError, Wdl};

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

/// Five bits read as digits in base three.
static TERNARY: [u8; 1 << PER_BYTE] = {
    let mut numbers = [0; 1 << PER_BYTE];
    let mut bits = 1;
    while bits < numbers.len() {
        numbers[bits] = 3 * numbers[bits / 2] + bits as u8 % 2;
        bits += 1;
    }
    numbers
};

#[derive(Default)]
pub(super) struct Bits {
    /// The full words, and the bits after them.
    words: Vec<u64>,
    tail: u64,
    tail_len: u32,
}

impl Bits {
    pub fn with_capacity(bits: usize) -> Self {
        Self { words: Vec::with_capacity(bits / 64), ..Self::default() }
    }

    /// Whether the results of a table are at least `target`, and where among the bits `slots` begin.
    pub fn at_least(table: &Table, target: Wdl, slots: Range<usize>) -> Result<(Self, usize), TableError> {
        let packed = table.results.packed(slots.start / BLOCK_SLOTS..slots.end.div_ceil(BLOCK_SLOTS))?;
        let (mut bits, answers) = (Self::with_capacity(packed.len() * PER_BYTE), &AT_LEAST[target as usize]);
        for bytes in packed.chunks(12) {
            let word =
                bytes.iter().rfold(0, |word, &byte| word << PER_BYTE | u64::from(answers[usize::from(byte)]));
            bits.push(word, (bytes.len() * PER_BYTE) as u32);
        }
        Ok((bits, slots.start % BLOCK_SLOTS))
    }

    /// Appends `count` bits, above which `bits` has none set.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: u32) {
        self.tail |= bits << self.tail_len;
        self.tail_len += count;
        if self.tail_len >= u64::BITS {
            self.tail_len -= u64::BITS;
            self.words.push(std::mem::replace(&mut self.tail, bits.unbounded_shr(count - self.tail_len)));
        }
    }

    pub fn followed_by(mut self, more: Self) -> Self {
        more.words.into_iter().for_each(|word| self.push(word, u64::BITS));
        self.push(more.tail, more.tail_len);
        self
    }

    /// The 64 bits from `at` on. Those past the end mean nothing.
    #[inline(always)]
    pub fn word_at(&self, at: usize) -> u64 {
        let word = |index| u128::from(self.words.get(index).copied().unwrap_or(self.tail));
        ((word(at / 64 + 1) << 64 | word(at / 64)) >> (at % 64)) as u64
    }
}

/// The results of some slots, five to a byte, from whether each is at least a draw and at least a win.
pub(super) fn pack(at_least: &[Bits], slots: Range<usize>) -> Vec<u8> {
    let byte = |first: usize| {
        let mask = (1 << (slots.end - first).min(PER_BYTE)) - 1;
        at_least.iter().map(|bits| TERNARY[bits.word_at(first) as usize & mask]).sum::<u8>()
    };
    slots.clone().step_by(PER_BYTE).map(byte).collect()
}
