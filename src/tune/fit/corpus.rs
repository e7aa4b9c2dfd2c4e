//! Samples, reduced to what a fit needs: the counts of their features, and their labels.

use rayon::prelude::*;

use crate::eval::features;
use crate::params::Param;
use crate::record::GameResult;
use crate::rules::Color;
use crate::tune::data::Sample;

/// The rows of one piece of parallel work. Being fixed, it keeps sums the same on any machine.
const ROWS_A_BLOCK: usize = 1 << 14;

const _: () = assert!(Param::COUNT <= 1 << u8::BITS, "a term holds its weight's index in a byte");

/// The samples to fit, and those that are held out to judge the fit.
pub struct Corpus {
    pub training: Dataset,
    pub held_out: Dataset,
    /// The samples that are left out, because the evaluation is never asked about such positions.
    pub unquiet: u64,
    holdout_share: f64,
    games: u64,
    last_game: Option<u64>,
}

impl Corpus {
    pub fn new(holdout_share: f64) -> Self {
        Self {
            training: Dataset::default(),
            held_out: Dataset::default(),
            unquiet: 0,
            holdout_share,
            games: 0,
            last_game: None,
        }
    }

    pub fn add(&mut self, sample: &Sample) {
        if !is_quiet(sample) {
            self.unquiet += 1;
            return;
        }
        // A game's positions are so alike that they must all fall on the same side.
        self.games += u64::from(self.last_game.replace(sample.game) != Some(sample.game));
        let held_among = |games: u64| (games as f64 * self.holdout_share) as u64;
        let is_held_out = held_among(self.games) > held_among(self.games - 1);
        if is_held_out { &mut self.held_out } else { &mut self.training }.push(sample);
    }
}

fn is_quiet(Sample { rules, position, .. }: &Sample) -> bool {
    let mut closes_mill = false;
    rules.for_each_mill_move(position, |_| closes_mill = true);
    !closes_mill && rules.outcome(position).is_none()
}

#[derive(Default)]
pub struct Dataset {
    blocks: Vec<Block>,
}

/// Rows without their zeros, at about 50 bytes each.
#[derive(Default)]
struct Block {
    /// Each row's number of terms, and its label.
    rows: Vec<(u8, Label)>,
    terms: Vec<Term>,
}

/// A weight's index and its count.
#[derive(Clone, Copy)]
pub struct Term(u8, [u8; 2]);

impl Term {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn count(self) -> f64 {
        i16::from_ne_bytes(self.1).into()
    }
}

/// What a position is worth to its mover.
#[derive(Clone, Copy)]
pub struct Label {
    half_points: Option<u8>,
    score: Option<i16>,
}

impl Label {
    fn of(sample: &Sample) -> Self {
        let mover = sample.position.side();
        let half_points = |verdict| match verdict {
            GameResult::Win(winner) => 2 * u8::from(winner == mover),
            GameResult::Draw => 1,
        };
        let sign = if mover == Color::White { 1 } else { -1 };
        Self {
            half_points: sample.exact.or(sample.result).map(half_points),
            score: sample.score.filter(|_| sample.exact.is_none()).map(|score| sign * narrow(score)),
        }
    }

    /// The exact value if there is one, or else the game's result: 0, ½ or 1.
    pub fn points(self) -> Option<f64> {
        self.half_points.map(|halves| f64::from(halves) / 2.0)
    }

    pub fn score(self) -> Option<f64> {
        self.score.map(f64::from)
    }
}

fn narrow(value: i32) -> i16 {
    value.clamp((-i16::MAX).into(), i16::MAX.into()) as i16
}

impl Dataset {
    pub fn len(&self) -> usize {
        self.blocks.iter().map(|block| block.rows.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    fn push(&mut self, sample: &Sample) {
        let mut block = self.blocks.pop_if(|block| block.rows.len() < ROWS_A_BLOCK).unwrap_or_default();
        let start = block.terms.len();
        features(&sample.rules, &sample.position, |param, count| {
            if count != 0 {
                block.terms.push(Term(param as u8, narrow(count).to_ne_bytes()));
            }
        });
        block.rows.push(((block.terms.len() - start) as u8, Label::of(sample)));
        if block.rows.len() == ROWS_A_BLOCK {
            block.terms.shrink_to_fit();
        }
        self.blocks.push(block);
    }

    /// Adds up a list of `length` sums over all rows, on all threads.
    pub fn sum(&self, length: usize, add: impl Fn(&mut [f64], &[Term], Label) + Sync) -> Vec<f64> {
        let sum_block = |block: &Block| {
            let (mut sums, mut rest) = (vec![0.0; length], &block.terms[..]);
            for &(terms, label) in &block.rows {
                let (row, after) = rest.split_at(terms.into());
                add(&mut sums, row, label);
                rest = after;
            }
            sums
        };
        let mut total = vec![0.0; length];
        for sums in self.blocks.par_iter().map(sum_block).collect::<Vec<_>>() {
            total.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
        }
        total
    }
}
