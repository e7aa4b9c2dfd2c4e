//! What a player sees without looking ahead: mills to close, and men that fly or are stuck.

use std::cmp::Reverse;

use super::{Bitboard, Color, Move, PlacingMill, Position, Rules};

impl Rules {
    /// The points on which the mover can close a mill now, or take men by intervention.
    pub(crate) fn mill_points(&self, position: &Position) -> Bitboard {
        let mut points = Bitboard::EMPTY;
        if self.outcome(position).is_none() && !self.is_interlude(position) {
            self.for_each_mill_move(position, |mv| points |= mv.to().bit());
        }
        points
    }

    /// Greater for the move that looks better at first sight: it closes a mill, or else it leaves
    /// the opponent none to close.
    fn appeal(&self, position: &Position, mv: Move) -> (bool, bool) {
        (self.closes_mill(position, mv), self.mill_points(&position.play(mv)).is_empty())
    }

    /// The legal moves, those that look best first.
    pub(crate) fn moves_by_appeal(&self, position: &Position) -> Vec<Move> {
        let mut moves = self.moves(position);
        moves.sort_by_cached_key(|&mv| Reverse(self.appeal(position, mv)));
        moves
    }

    /// The moves that look as good as any.
    pub(crate) fn most_appealing(&self, position: &Position) -> Vec<Move> {
        let mut moves = self.moves(position);
        let best = moves.iter().map(|&mv| self.appeal(position, mv)).max();
        moves.retain(|&mv| Some(self.appeal(position, mv)) == best);
        moves
    }

    /// 1, 0 or -1: whose mills will earn more once all men are placed.
    #[cold]
    pub(crate) fn placing_lead(&self, position: &Position) -> i32 {
        let mills = |men| self.board().count_mills(men) as i32;
        match (self.placing_mill(), position.first_mill()) {
            (PlacingMill::Count, _) => (mills(position.mover()) - mills(position.opponent())).signum(),
            (_, Some(side)) => {
                if side == position.side() {
                    1
                } else {
                    -1
                }
            }
            (_, None) => 0,
        }
    }

    /// A side's men with no empty point within their reach.
    pub(crate) fn stuck_men(&self, position: &Position, color: Color) -> Bitboard {
        let free = if self.may_fly(position, color) {
            self.board().points()
        } else {
            self.board().neighbours(self.empty(position))
        };
        position.men(color) & !free
    }

    /// The ways in which a side's men could slide, if it were their time to.
    pub(crate) fn slides(&self, position: &Position, color: Color) -> u32 {
        let room = |man: super::Point| (self.board().neighbours(man.bit()) & self.empty(position)).len();
        position.men(color).into_iter().map(room).sum()
    }

    /// Whether a side may fly with the men that it has now.
    pub(crate) fn may_fly(&self, position: &Position, color: Color) -> bool {
        let position = position.with_turn(color);
        self.flies_with(position.mover_total()) && self.may_move(&position) && !position.mover().is_empty()
    }
}
