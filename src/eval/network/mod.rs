//! The neural evaluation: pattern tables that feed a small network, in whole numbers.
//!
//! Each of a position's `inputs` picks a row of the tables. The rows' sum, clipped, is multiplied
//! half by half, which lets one pattern depend on another. Two dense `layers`, of which each stage
//! of the game has its own, turn the products into the odds of a win and of a loss, and the
//! `evaluator` makes a score of those. A move changes so many patterns that summing the rows afresh
//! costs no more than updating them would.

mod evaluator;
mod file;
pub mod inputs;
pub mod layers;
mod shapes;
mod sparse;

use std::sync::OnceLock;

pub use evaluator::NetworkEvaluator;
#[cfg(feature = "cli")]
pub use evaluator::Scoring;
pub use file::NetworkError;
use inputs::{HEADS, Inputs, ROWS};
use layers::{Activations, Embedding, Head, OUTPUT_ONE, ROW_ONE, WEIGHT_ONE};
use sparse::SparseHead;

use crate::cpu::Cpu;
use crate::patterns::Patterns;
use crate::rules::Rules;

/// The logarithm of the odds against a win, and against a loss, in a position that scores 0.
pub const LEVEL_ODDS: i32 = 3 * OUTPUT_ONE;

/// The natural logarithms of the odds that perfect play wins a position for its mover, and that it
/// loses it, with [`OUTPUT_ONE`] for 1. The chance of a draw is what the two leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub win: i32,
    pub loss: i32,
}

#[derive(Debug)]
pub struct Network {
    /// The rules that it has learnt.
    pub rules: Rules,
    /// That of the file that it was read from.
    pub checksum: u32,
    /// Whether it turns a position before it looks.
    orients: bool,
    /// Whether it has learnt its two outputs apart. Otherwise the one follows from the other.
    pub knows_risk: bool,
    /// The bits by which the rows are finer than their sums.
    pub row_shift: u32,
    pub rows: Box<[Embedding; ROWS.next_power_of_two()]>,
    pub heads: Box<[Head; HEADS]>,
    /// The same heads for WebAssembly, where no trainer changes them.
    sparse_heads: OnceLock<Vec<SparseHead>>,
}

impl Network {
    pub fn zeroed(rules: Rules) -> Self {
        Self {
            rules,
            checksum: 0,
            orients: true,
            knows_risk: true,
            row_shift: (ROW_ONE / WEIGHT_ONE).ilog2(),
            rows: vec![Embedding::new([0; _]); ROWS.next_power_of_two()]
                .try_into()
                .expect("the length is right"),
            heads: bytemuck::zeroed_box(),
            sparse_heads: OnceLock::new(),
        }
    }

    /// Whether it has learnt this game. The other rule options change too little to matter.
    pub fn suits(&self, rules: &Rules) -> bool {
        self.rules.is_same_game(rules)
    }

    /// Those of an unfinished position.
    #[inline(always)]
    pub fn odds(&self, cpu: impl Cpu, patterns: &Patterns) -> Odds {
        let (head, activations) = self.activations(cpu, patterns);
        let [win, loss] = &self.heads[head].outputs;
        Odds { win: win.of(cpu.simd(), &activations), loss: loss.of(cpu.simd(), &activations) }
    }

    /// The head of an unfinished position, and what its last hidden layer makes of it.
    #[inline(always)]
    pub fn activations(&self, cpu: impl Cpu, patterns: &Patterns) -> (usize, Activations) {
        let inputs = Inputs::of(cpu, self.rules.board(), patterns, self.orients);
        let activations = match cpu.with_dot() {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || self.forward(cpu, &inputs),
            ),
            None => self.forward(cpu, &inputs),
        };
        (inputs.head.into(), activations)
    }

    #[inline(always)]
    fn forward(&self, cpu: impl Cpu, inputs: &Inputs) -> Activations {
        let products =
            Embedding::products(cpu.simd(), &self.rows, inputs.rows().as_chunks().0, self.row_shift);
        if cfg!(target_arch = "wasm32") {
            let heads = self.sparse_heads.get_or_init(|| self.heads.iter().map(SparseHead::new).collect());
            return heads[usize::from(inputs.head)].forward(cpu.simd(), &products);
        }
        self.heads[usize::from(inputs.head)].forward(cpu, &products)
    }
}

#[cfg(test)]
mod tests;
