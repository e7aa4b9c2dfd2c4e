//! The openings of a whole match.

use super::generator::Generator;
use super::opening::Opening;

/// An opening for every round. They are made as they are needed, since an SPRT seldom needs all
/// that it might; when no more are to be had, the list starts over.
pub struct Book {
    openings: Vec<Opening>,
    generator: Option<Generator>,
}

impl Book {
    /// A book that starts with `openings` and goes on with what `generator` makes after them.
    pub fn new(openings: Vec<Opening>, mut generator: Option<Generator>) -> Self {
        if let Some(generator) = &mut generator {
            openings.iter().for_each(|opening| generator.count_as_made(opening));
        }
        Self { openings, generator }
    }

    /// The opening of a round, counted from 0, unless the book is empty.
    pub fn opening(&mut self, round: usize) -> Option<&Opening> {
        while round >= self.openings.len()
            && let Some(generator) = &mut self.generator
        {
            match generator.next() {
                Some(opening) => self.openings.push(opening),
                None => self.generator = None,
            }
        }
        self.openings.get(round.checked_rem(self.openings.len())?)
    }

    /// The distinct openings so far.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }
}
