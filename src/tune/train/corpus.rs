//! The samples gathered so far.

use rayon::prelude::*;

use super::sample::Sample;

/// One class in so many is held out.
const HELD_OUT_ONE_IN: u64 = 128;

/// Labelled positions, no two of them images of each other, in an order that looks random.
#[derive(Default)]
pub struct Corpus {
    samples: Vec<Sample>,
    /// So many of the first are never learnt from.
    held_out: usize,
}

/// Sorting by this shuffles the classes, and still brings the twins of each together.
fn scrambled(sample: &Sample) -> u64 {
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mix(mix(sample.class))
}

impl Corpus {
    /// Adds those of `samples` whose classes are new.
    pub fn extend(&mut self, samples: impl IntoIterator<Item = Sample>) {
        self.samples.extend(samples);
        self.samples.par_sort_by_key(scrambled);
        self.samples.dedup_by_key(|sample| sample.class);
        self.held_out = self.samples.partition_point(|sample| scrambled(sample) < u64::MAX / HELD_OUT_ONE_IN);
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn held_out(&self) -> &[Sample] {
        &self.samples[..self.held_out]
    }

    pub fn for_training(&mut self) -> &mut [Sample] {
        &mut self.samples[self.held_out..]
    }
}
