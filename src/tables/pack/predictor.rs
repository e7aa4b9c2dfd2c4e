//! A network that has learnt some of a pack's parts, with an output for each kind of question.
//!
//! Its bytes are those outputs, head by head, as little-endian words, and then a network file. All
//! is in whole numbers, so every processor makes the same guesses.

use super::grade::Question;
use crate::cpu::Cpu;
use crate::eval::network::inputs::HEADS;
use crate::eval::network::{ACTIVATION_ONE, Activations, Network, OUTPUT_ONE, Output};
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::Position;

/// An output is the logarithm of the odds of a yes. They double with so much more.
const DOUBLING: u32 = (ACTIVATION_ONE * OUTPUT_ONE) as u32 * 693 / 1000;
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
    activations: Activations<C::Simd>,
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
        let (words, network) = bytes.split_at_checked(size_of::<Outputs>())?;
        let mut outputs: Box<Outputs> = bytemuck::zeroed_box();
        for (number, &word) in bytemuck::cast_slice_mut(&mut outputs[..]).iter_mut().zip(words.as_chunks().0)
        {
            *number = i32::from_le_bytes(word);
        }
        Some(Self { network: Network::from_bytes(network).ok()?, outputs })
    }

    #[cfg(feature = "cli")]
    pub fn into_bytes(self) -> Vec<u8> {
        let numbers = bytemuck::cast_slice::<_, i32>(&self.outputs[..]);
        numbers.iter().flat_map(|number| number.to_le_bytes()).chain(self.network.into_bytes()).collect()
    }

    #[inline(always)]
    pub fn forecast<C: Cpu>(&self, cpu: C, masks: &BoardMasks, position: &Position) -> Forecast<'_, C> {
        let (head, activations) = self.network.activations(cpu, &Patterns::new(masks, position));
        Forecast { activations, outputs: &self.outputs[head] }
    }
}

impl<C: Cpu> Forecast<'_, C> {
    #[inline(always)]
    pub fn output(&self, question: Question) -> i32 {
        self.outputs[question.kind()].of(self.activations)
    }

    #[inline(always)]
    pub fn guess(&self, question: Question) -> Guess {
        let output = self.output(question);
        Guess { answer: output > 0, bits: (output.unsigned_abs() / DOUBLING).min(MOST_BITS) as u8 }
    }
}
