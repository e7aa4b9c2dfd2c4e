//! One copy of the sort for all code that is not hot. The standard library makes a copy for each
//! call site, which is about 10 KB of WebAssembly.

use std::cmp::Ordering;
use std::mem;

/// As `slice::sort_by_key`.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut sources = order(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    // Each cycle of the permutation is walked once, and leaves its places pointing at themselves.
    for first in 0..items.len() {
        let mut place = first;
        while let source = mem::replace(&mut sources[place], place)
            && source != first
        {
            items.swap(place, source);
            place = source;
        }
    }
}

/// For each place, the index of the item that belongs there.
#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for count in 0..100 {
            let mut ours: Vec<_> = (0..count).map(|index| (rng.random_range(0..10), index)).collect();
            let mut standard = ours.clone();
            super::by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
