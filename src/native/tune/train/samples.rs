//! Positions with their exact values, from games that stay close to perfect play.
//!
//! A walker labels every move of a position, keeps the results as samples, and mostly goes on with
//! a move that keeps the value and looks good. Now and then it errs, follows the punishment for a
//! while, and comes back. So the samples crowd where a search has to tell a draw from a loss.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::cpu::Portable;
use crate::eval::{Evaluator, Handwritten};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::{Bitboard, Position, Rules, Symmetry};
use crate::tables::{Distance, Prover, Tables, Wdl};

/// The chance of a move at random, and at each ply after a mistake that of taking it back.
const MISTAKE_CHANCE: f64 = 0.12;
const TAKE_BACK_CHANCE: f64 = 0.3;
/// The share of games that are played on into the endgame, and how many steps either kind takes.
const LONG_GAMES: f64 = 0.2;
const STEPS: [usize; 2] = [56, 170];
/// The share that is kept of positions with a mill to close, which the search plays out anyway.
const TACTICAL_SHARE: f64 = 0.4;
/// The share of won and lost positions whose length is looked up, which is slow.
const MEASURED_SHARE: f64 = 0.08;

/// A position's class under symmetry, above a byte for its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample(u64);

impl Sample {
    /// The byte is a result's number, or three more than the plies to the end.
    pub fn new(class: u64, wdl: Wdl, plies: Option<u32>) -> Self {
        let plies = plies.and_then(|plies| u8::try_from(plies + 3).ok());
        Self(class << 8 | u64::from(!plies.unwrap_or(wdl as u8)))
    }

    pub fn class(self) -> u64 {
        self.0 >> 8
    }

    /// The complement makes a sample with a length sort before its twin without.
    fn byte(self) -> u8 {
        !(self.0 as u8)
    }

    pub fn plies(self) -> Option<u8> {
        self.byte().checked_sub(3)
    }

    pub fn wdl(self) -> Wdl {
        match self.plies() {
            None => Wdl::ALL[usize::from(self.byte())],
            Some(plies) if plies % 2 == 1 => Wdl::Win,
            Some(_) => Wdl::Loss,
        }
    }

    /// One image of the position.
    #[inline(always)]
    pub fn position(self, rules: &Rules, symmetry: Symmetry) -> Position {
        let (class, board) = (self.class(), rules.board());
        let men = |bits: u64| board.look_up_image(symmetry, Bitboard(bits as u32) & board.points());
        Position::unkeyed([men(class >> 24), men(class)], [(class >> 52) as u32, (class >> 48) as u32 % 16])
    }
}

pub struct Walker<'a, R> {
    pub tables: &'a Tables,
    pub evaluator: &'a Handwritten,
    pub rng: R,
    pub samples: Vec<Sample>,
}

impl<R: Rng> Walker<'_, R> {
    /// Samples one game. `None` if a table is missing.
    pub fn walk(&mut self) -> Option<()> {
        let rules = self.tables.rules();
        let masks = BoardMasks::new(rules);
        let is_long = self.rng.random_bool(LONG_GAMES);
        // How much worse a move may look, and still be played.
        let temperature = self.rng.random_range(8.0..60.0);
        let (mut position, mut last_drawn) = (rules.start(), Vec::new());
        for step in 0..STEPS[usize::from(is_long)] {
            let mut children = self.label_children(&position)?;
            let Some(mut best) = children.iter().map(|&(_, wdl)| wdl).min() else { break };
            if best == Wdl::Draw {
                last_drawn.clone_from(&children);
            } else if step < STEPS[0] && !last_drawn.is_empty() && self.rng.random_bool(TAKE_BACK_CHANCE) {
                (children, best) = (last_drawn.clone(), Wdl::Draw);
            }
            position = if self.rng.random_bool(MISTAKE_CHANCE) {
                children.choose(&mut self.rng)?.0
            } else {
                let score = |child: &Position| {
                    -self.evaluator.evaluate(Portable, &Patterns::new(&masks, child)) as f32
                };
                let sound = children.iter().filter(|&&(_, wdl)| wdl == best);
                let noisy = sound
                    .map(|&(child, _)| (score(&child) - temperature * self.rng.random::<f32>().ln(), child));
                noisy.max_by(|a, b| a.0.total_cmp(&b.0))?.1
            };
        }
        Some(())
    }

    fn label_children(&mut self, position: &Position) -> Option<Vec<(Position, Wdl)>> {
        let (rules, mut prover) = (self.tables.rules(), Prover::new(self.tables.plain(), |_| false));
        let moves = rules.moves(position);
        // A flier's many moves are much alike.
        let share = (12.0 / moves.len() as f64).min(1.0);
        let mut children = Vec::with_capacity(moves.len());
        for child in moves.into_iter().map(|mv| position.play(mv)) {
            let wdl = prover.value(&child)?;
            let mut is_tactical = false;
            rules.for_each_mill_move(&child, |_| is_tactical = true);
            let share = if is_tactical { share * TACTICAL_SHARE } else { share };
            if rules.outcome(&child).is_none() && self.rng.random_bool(share) {
                let plies = self
                    .rng
                    .random_bool(MEASURED_SHARE)
                    .then(|| self.tables.plain().distance(&child))
                    .flatten()
                    .map(Distance::plies);
                self.samples.push(Sample::new(rules.board().class(&child), wdl, plies));
            }
            children.push((child, wdl));
        }
        Some(children)
    }
}
