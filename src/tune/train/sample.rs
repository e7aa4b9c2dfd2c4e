//! A position with its exact value.

use crate::eval::network::Odds;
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

    pub fn likeliest(odds: Odds) -> Wdl {
        match odds.win.max(odds.loss) {
            ..=0 => Wdl::Draw,
            _ if odds.win > odds.loss => Wdl::Win,
            _ => Wdl::Loss,
        }
    }

    /// Notes the error of the outputs for a win and a loss, and returns the slopes of the loss there.
    /// The quicker a result comes, the greater its output should be.
    #[inline(always)]
    pub fn judge(&mut self, [win, loss]: [f32; 2]) -> [f32; 2] {
        let slope = |output: f32, is_true: bool| {
            let of_length = self.plies.filter(|_| is_true).map_or(0.0, |plies| {
                LENGTH_WEIGHT * (output - 240.0 / (16.0 + f32::from(plies))).clamp(-4.0, 4.0)
            });
            1.0 / (1.0 + (-output.clamp(-16.0, 16.0)).exp()) - f32::from(is_true) + of_length
        };
        let slopes = [slope(win, self.wdl == Wdl::Win), slope(loss, self.wdl == Wdl::Loss)];
        // One lucky guess does not clear a sample.
        self.error = (slopes[0].abs() + slopes[1].abs()).max(self.error / 4.0);
        slopes
    }

    /// One image of the position.
    #[inline(always)]
    pub fn position(self, board: Board, symmetry: Symmetry) -> Position {
        let class = self.class;
        let men = |bits: u64| board.look_up_image(symmetry, Bitboard(bits as u32) & board.points());
        Position::unkeyed([men(class >> 24), men(class)], [(class >> 52) as u32, (class >> 48) as u32 % 16])
    }
}
