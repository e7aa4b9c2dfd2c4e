//! A network that has learnt some of a pack's parts, with an output for each kind of question.
//!
//! Its bytes are those outputs, head by head, as little-endian words, and then a network file. All
//! is in whole numbers, so every processor makes the same guesses.

use super::grade::Question;
use crate::cpu::Cpu;
use crate::eval::network::Network;
use crate::eval::network::inputs::HEADS;
use crate::eval::network::layers::{Activations, OUTPUT_ONE, Output};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::Position;

/// An output is the logarithm of the odds of a yes. They double with so much more.
const DOUBLING: u32 = OUTPUT_ONE as u32 * 693 / 1000;
/// No guess is trusted further.
pub(crate) const MOST_BITS: u32 = 20;

pub(crate) type Outputs = [[Output; Question::KINDS]; HEADS];

#[derive(Debug)]
pub(crate) struct Predictor {
    pub network: Network,
    pub outputs: Box<Outputs>,
}

/// What a predictor makes of one position.
pub(crate) struct Forecast<'a, C: Cpu> {
    cpu: C,
    activations: Activations,
    outputs: &'a [Output; Question::KINDS],
}

#[derive(Clone, Copy)]
pub(crate) struct Guess {
    pub answer: bool,
    /// The odds that it is right are about two to this power.
    pub bits: u8,
}

impl Predictor {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (words, network) = bytes.split_at_checked(HEADS * Question::KINDS * Output::BYTES)?;
        let mut outputs: Box<Outputs> = bytemuck::zeroed_box();
        for (output, bytes) in outputs.as_flattened_mut().iter_mut().zip(words.as_chunks().0) {
            *output = Output::from_bytes(bytes)?;
        }
        Some(Self { network: Network::from_bytes(network).ok()?, outputs })
    }

    #[cfg(feature = "cli")]
    pub fn into_bytes(self) -> Vec<u8> {
        self.outputs
            .as_flattened()
            .iter()
            .flat_map(|output| output.bytes())
            .chain(self.network.to_bytes())
            .collect()
    }

    #[inline(always)]
    pub fn forecast<C: Cpu>(&self, cpu: C, masks: &BoardMasks, position: &Position) -> Forecast<'_, C> {
        let (head, activations) = self.network.activations(cpu, &Patterns::new(masks, position));
        Forecast { cpu, activations, outputs: &self.outputs[head] }
    }
}

impl<C: Cpu> Forecast<'_, C> {
    #[inline(always)]
    pub fn output(&self, question: Question) -> i32 {
        self.outputs[question.kind()].of(self.cpu.simd(), &self.activations)
    }

    #[inline(always)]
    pub fn guess(&self, question: Question) -> Guess {
        let output = self.output(question);
        Guess { answer: output > 0, bits: (output.unsigned_abs() / DOUBLING).min(MOST_BITS) as u8 }
    }
}
