//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, io};

use super::score::Value;
use super::static_eval::{EVAL_SLOTS, EvalCache};
use crate::cpu::prefetch;
use crate::host::{Memory, Platform};
use crate::rules::Move;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

/// What a search found out about a position.
///
/// From the low end: the move in 25 bits, the bound in 2, the depth in 7, the generation in 14 and
/// the value in 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(u64);

const MOVE_MASK: u64 = (1 << 25) - 1;
const GENERATIONS: u32 = 1 << 14;
/// The greatest depth that an entry holds.
pub const MAX_DEPTH: i32 = 127;

impl Entry {
    #[inline(always)]
    pub fn new(best: Option<Move>, value: Value, bound: Bound, depth: i32) -> Self {
        let best = u64::from(best.map_or(0, Move::to_bits));
        Self(best | (bound as u64) << 25 | (depth.min(MAX_DEPTH) as u64) << 27 | (value as u64) << 48)
    }

    #[inline(always)]
    pub fn best(self) -> Option<Move> {
        Move::from_bits((self.0 & MOVE_MASK) as u32)
    }

    #[inline(always)]
    pub fn value(self) -> Value {
        Value::from((self.0 >> 48) as i16)
    }

    /// Whether the value is exact or a bound of this kind.
    #[inline(always)]
    pub fn is(self, bound: Bound) -> bool {
        self.0 >> 25 & bound as u64 != 0
    }

    #[inline(always)]
    pub fn depth(self) -> i32 {
        (self.0 >> 27) as i32 & MAX_DEPTH
    }

    #[inline(always)]
    fn generation(self) -> u32 {
        (self.0 >> 34) as u32 % GENERATIONS
    }
}

/// An entry beside its XOR with the key, so that one torn by two writers matches no key.
#[repr(C)]
struct Slot {
    entry: AtomicU64,
    seal: AtomicU64,
}

impl Slot {
    /// The key and the entry.
    #[inline(always)]
    fn load(&self) -> (u64, Entry) {
        let entry = self.entry.load(Relaxed);
        (self.seal.load(Relaxed) ^ entry, Entry(entry))
    }

    #[inline(always)]
    fn store(&self, key: u64, entry: Entry) {
        self.entry.store(entry.0, Relaxed);
        self.seal.store(entry.0 ^ key, Relaxed);
    }
}

type Bucket = [Slot; 2];

const WORDS_PER_MEGABYTE: usize = (1 << 20) / size_of::<u64>();

/// The memory of the table, and of the cache of evaluations. Each search is a generation, and clearing only raises the oldest
/// generation that counts, so it takes no time at any size.
pub struct HashMemory {
    pages: Memory,
    evaluations: Memory,
    generation: u32,
    oldest: u32,
}

impl HashMemory {
    /// An empty table. The system supplies its pages when they are first written.
    pub fn new(platform: &dyn Platform, megabytes: usize) -> io::Result<Self> {
        let pages = platform.allocate(megabytes.saturating_mul(WORDS_PER_MEGABYTE))?;
        Ok(Self { pages, evaluations: platform.allocate(EVAL_SLOTS)?, generation: 0, oldest: 1 })
    }

    pub fn megabytes(&self) -> usize {
        self.pages.len() / WORDS_PER_MEGABYTE
    }

    /// Empties the table by writing all of it, so that no search has to wait for a page.
    pub fn wipe(&mut self) {
        self.pages.fill(0);
        (self.generation, self.oldest) = (0, 1);
    }

    /// Empties the table: what follows does not depend on what it held.
    pub fn clear(&mut self) {
        // Better now than in the middle of a game.
        if self.generation > GENERATIONS / 2 {
            self.wipe();
        }
        self.oldest = self.generation + 1;
    }

    /// For other rules or weights.
    pub fn forget_evaluations(&mut self) {
        self.evaluations.fill(0);
    }

    /// The table for a new search.
    pub fn next_generation(&mut self) -> HashTable<'_> {
        if self.generation + 1 == GENERATIONS {
            self.wipe();
        }
        self.generation += 1;
        // SAFETY: the pages are aligned for a `Bucket`, any bytes are valid atomics, and nothing
        // else can reach them while `self` is borrowed.
        let (_, buckets, _) = unsafe { self.pages.align_to_mut::<Bucket>() };
        // SAFETY: as above.
        let (_, slots, _) = unsafe { self.evaluations.align_to_mut::<AtomicU64>() };
        let evaluations = EvalCache((&*slots).try_into().expect("a word is aligned for an atomic"));
        HashTable { evaluations, buckets, generation: self.generation, oldest: self.oldest }
    }
}

impl fmt::Debug for HashMemory {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "HashMemory({} MB)", self.megabytes())
    }
}

/// One search's view of the table.
#[derive(Clone, Copy)]
pub struct HashTable<'a> {
    pub evaluations: EvalCache<'a>,
    buckets: &'a [Bucket],
    generation: u32,
    oldest: u32,
}

impl HashTable<'_> {
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let [first, second] = self.bucket(key);
        let (first, second) = (first.load(), second.load());
        let (found, entry) = if self.holds(first, key) { first } else { second };
        self.holds((found, entry), key).then_some(entry)
    }

    /// Replaces the position's own entry, or else the one that is worth less.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let bucket = self.bucket(key);
        let (first, second) = (bucket[0].load(), bucket[1].load());
        let second_is_weaker = self.worth(second.1) < self.worth(first.1);
        let use_second = !self.holds(first, key) & (self.holds(second, key) | second_is_weaker);
        bucket[usize::from(use_second)].store(key, Entry(entry.0 | u64::from(self.generation) << 34));
    }

    /// The thousandths of the table that this search has written, from a sample.
    pub fn fullness(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(250);
        4 * sample.filter(|slot| slot.load().1.generation() == self.generation).count() as u32
    }

    #[inline(always)]
    fn holds(&self, (found, entry): (u64, Entry), key: u64) -> bool {
        (found == key) & (entry.generation() >= self.oldest)
    }

    /// Deep and recent entries are worth most. All that have been cleared are worth nothing.
    #[inline(always)]
    fn worth(&self, entry: Entry) -> i32 {
        let counts = entry.generation() >= self.oldest;
        if counts { entry.depth() + 4 * entry.generation() as i32 } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::Bare;

    #[test]
    fn an_entry_keeps_its_fields() {
        let best = Move::from_bits(0x0188_4218);
        let mut memory = HashMemory::new(&Bare(None), 1).unwrap();
        let table = memory.next_generation();
        table.store(7, Entry::new(best, -30_999, Bound::Upper, 300));
        let entry = table.probe(7).unwrap();
        assert_eq!((entry.best(), entry.value(), entry.depth()), (best, -30_999, MAX_DEPTH));
        assert!(entry.is(Bound::Upper) && !entry.is(Bound::Lower));
        assert_eq!(table.probe(8), None);
    }

    #[test]
    fn the_deeper_entry_of_a_full_bucket_stays() {
        let mut memory = HashMemory::new(&Bare(None), 1).unwrap();
        let table = memory.next_generation();
        for (key, depth) in [(1, 2), (2, 9), (3, 1)] {
            table.store(key, Entry::new(None, 0, Bound::Exact, depth));
        }
        assert_eq!([1, 2, 3].map(|key| table.probe(key).is_some()), [false, true, true]);
    }

    #[test]
    fn cleared_entries_never_return_when_the_generations_run_out() {
        let mut memory = HashMemory::new(&Bare(None), 1).unwrap();
        memory.next_generation().store(7, Entry::new(None, 0, Bound::Exact, 1));
        assert!(memory.next_generation().probe(7).is_some());
        memory.clear();
        for _ in 0..2 * GENERATIONS {
            assert_eq!(memory.next_generation().probe(7), None);
        }
    }
}
