//! A position with its exact value.

use crate::eval::network::WIN_THRESHOLD;
use crate::rules::{Bitboard, Board, Position, Symmetry};
use crate::tables::Wdl;

/// How hard the length of a win pulls on the output, beside the result.
const LENGTH_WEIGHT: f32 = 0.04;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The position's class under symmetry.
    pub class: u64,
    pub wdl: Wdl,
    /// The plies to the end, if they were looked up.
    pub plies: Option<u8>,
    /// How far the network was off when it last saw the position, from 0 to 1.
    pub error: f32,
}

impl Sample {
    pub fn new(class: u64, wdl: Wdl, plies: Option<u32>) -> Self {
        Self { class, wdl, plies: plies.and_then(|plies| plies.try_into().ok()), error: 1.0 }
    }

    /// An output is a place on a line, which two thresholds cut into loss, draw and win. So among
    /// draws it tells how near a win is.
    pub fn result_of(output: f32) -> Wdl {
        Wdl::ALL[usize::from(output >= -WIN_THRESHOLD) + usize::from(output > WIN_THRESHOLD)]
    }

    /// Notes the error of an output, and returns the slope of the loss there. Quick wins lie further out.
    #[inline(always)]
    pub fn judge(&mut self, output: f32) -> f32 {
        let odds = (-output.clamp(-16.0, 16.0)).exp();
        let excess = |threshold: f32, truth: bool| 1.0 / (1.0 + odds * threshold.exp()) - f32::from(truth);
        let (of_winning, of_holding) =
            (excess(WIN_THRESHOLD, self.wdl == Wdl::Win), excess(-WIN_THRESHOLD, self.wdl != Wdl::Loss));
        let of_length = self.plies.map_or(0.0, |plies| {
            let place = WIN_THRESHOLD + 240.0 / (16.0 + f32::from(plies));
            LENGTH_WEIGHT * (output - self.wdl.sign() as f32 * place).clamp(-4.0, 4.0)
        });
        // One lucky guess does not clear a sample.
        self.error = (of_winning.abs() + of_holding.abs() + of_length.abs()).max(self.error / 4.0);
        of_winning + of_holding + of_length
    }

    /// One image of the position.
    #[inline(always)]
    pub fn position(self, board: Board, symmetry: Symmetry) -> Position {
        let class = self.class;
        let men = |bits: u64| board.look_up_image(symmetry, Bitboard(bits as u32) & board.points());
        Position::unkeyed([men(class >> 24), men(class)], [(class >> 52) as u32, (class >> 48) as u32 % 16])
    }
}
