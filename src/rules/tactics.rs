//! What a player sees without looking ahead: mills to close, and men that fly or are stuck.

use super::{Bitboard, Color, Move, Position, Rules};

impl Rules {
    /// The points on which the mover can close a mill now.
    pub(crate) fn mill_points(&self, position: &Position) -> Bitboard {
        let mut points = Bitboard::EMPTY;
        if self.outcome(position).is_none() {
            self.for_each_mill_move(position, |mv| points |= mv.to().bit());
        }
        points
    }

    /// Greater for the move that looks better at first sight: it closes a mill, or else it leaves
    /// the opponent none to close.
    pub(crate) fn appeal(&self, position: &Position, mv: Move) -> (bool, bool) {
        (self.closes_mill(position, mv), self.mill_points(&position.play(mv)).is_empty())
    }

    /// Whether a side may fly with the men that it has now.
    pub(crate) fn may_fly(&self, position: &Position, color: Color) -> bool {
        let position = position.with_turn(color);
        self.flies_with(position.mover_total()) && self.may_move(&position) && !position.mover().is_empty()
    }
}
