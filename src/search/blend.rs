//! Mixing a node's evaluation into the value that its moves give it.
//!
//! Plain minimax trusts one leaf, and among thousands it picks those that the evaluation overrates.
//! With a share of each evaluation on the way, a line has to look good throughout. That gains only
//! while men are placed; later it would blur the draws by rule.

use super::score::{MIN_WIN, Value, Window, is_decisive};

/// The share is reckoned in this fraction.
const WHOLE: i32 = 256;

#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// The evaluation's part, and a half to round with.
    offset: i32,
    /// The share that is left for the moves' value.
    rest: i32,
}

impl Blend {
    #[inline(always)]
    pub fn new(evaluation: Value, share: i32) -> Self {
        Self { offset: evaluation * share + WHOLE / 2, rest: WHOLE - share }
    }

    /// The node's value, if its best move has this one. A proven result stays as it is.
    #[inline(always)]
    pub fn apply(self, value: Value) -> Value {
        if is_decisive(value) { value } else { (value * self.rest + self.offset).div_euclid(WHOLE) }
    }

    /// The window in which a move's value must lie for the node's to lie in `window`.
    #[inline(always)]
    pub fn window_for_moves(self, window: Window) -> Window {
        Window { alpha: self.least_for(window.alpha + 1) - 1, beta: self.least_for(window.beta) }
    }

    /// The least value of a move that gives the node `target`.
    #[inline(always)]
    fn least_for(self, target: Value) -> Value {
        if self.rest == WHOLE || is_decisive(target) {
            return target;
        }
        (target * WHOLE - self.offset + self.rest - 1).div_euclid(self.rest).clamp(1 - MIN_WIN, MIN_WIN)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::score::MAX_EVAL;
    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_move_beats_its_window_just_if_the_node_beats_its_own(
            evaluation in -MAX_EVAL..=MAX_EVAL, share in 0..=128, alpha in -11_000..11_000,
        ) {
            let blend = Blend::new(evaluation, share);
            let window = blend.window_for_moves(Window::above(alpha));
            prop_assert_eq!(window.beta, window.alpha + 1);
            prop_assert!(blend.apply(window.alpha) <= alpha && blend.apply(window.beta) > alpha);
        }
    }
}
