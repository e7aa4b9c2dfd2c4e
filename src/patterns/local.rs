//! The patterns under local rules. They serve the evaluation and the order of moves; the moves
//! themselves come from `rules`.

use super::{BoardMasks, Pair, Patterns};
use crate::rules::{Bitboard, Position, Rules};

/// What keeps a line from becoming a mill that counts.
#[derive(Clone, Copy)]
pub(super) struct Obstacles {
    pub marks: Pair,
    pub spent: Pair,
}

/// The empty points, the three sets of lines, and the points on which a side can take or earn a man.
#[cold]
#[inline(never)]
pub(super) fn sets(rules: &Rules, masks: &BoardMasks, position: &Position) -> [Pair; 5] {
    let spent = Pair::new(position.spent(position.side()), position.spent(!position.side()));
    let mut patterns =
        Patterns::of_board(masks, position, Some(Obstacles { marks: Pair::both(position.marks()), spent }));
    // Once the first mill is closed, no other that is placed earns anything.
    if position.first_mill().is_some() {
        patterns.mill_points = Pair::both(Bitboard::EMPTY);
    }
    if rules.intervention() {
        let lands = |hand, men| hand > 0 || masks.flies(men);
        let anywhere = Pair::all_if(
            lands(position.mover_hand(), position.mover()),
            lands(position.opponent_hand(), position.opponent()),
        );
        let gaps = Pair::new(rules.gaps_between(position.opponent()), rules.gaps_between(position.mover()));
        patterns.mill_points = patterns.mill_points | gaps & patterns.empty & (patterns.near() | anywhere);
    }
    if position.must_free() || rules.is_interlude(position) {
        patterns.mill_points = Pair::both(Bitboard::EMPTY);
    }
    let [forward, backward, across] = patterns.lines;
    [patterns.empty, forward, backward, across, patterns.mill_points]
}
