//! How a turn changes a position's ledger.

use std::cmp::Ordering;

use super::{Customs, Duty, Ledger};
use crate::rules::{Bitboard, Board, Color, FEWEST_MEN, FullBoard, Move, PlacingMill, Point, Position};

impl Position {
    /// [`Position::play`] under `customs`.
    #[cold]
    #[inline(never)]
    pub(in crate::rules) fn play_under(self, customs: Customs, mv: Move) -> Self {
        let (next, ledger) = if mv.is_step() { self.take_step(customs, mv) } else { self.hand_over(mv) };
        let ends_placing = self.is_placing() && !next.is_placing();
        next.settled(if ends_placing { next.end_placing(customs, ledger) } else { ledger })
    }

    /// This position with a ledger, in which a full board has been dealt with.
    pub(in crate::rules) fn settled(self, ledger: Ledger) -> Self {
        let Some(customs) = ledger.customs else { return self };
        let is_full = self.mover() | self.opponent() | ledger.marks == customs.board_shape.board().points();
        let ledger = match is_full && ledger.owed == [0; 2] {
            true if self.is_placing() => self.owing(customs.full_board.removals(), self.side(), ledger),
            true => self.end_placing(customs, ledger),
            false => ledger,
        };
        let is_idle = ledger.owed == [0; 2] && ledger.duty.is_none();
        let is_over = is_idle && !self.is_placing() && !customs.outlast_placing();
        self.with_ledger(if is_over { Ledger::NONE } else { ledger })
    }

    /// The men after a placement or a move, and the ledger that goes with them.
    fn take_step(self, customs: Customs, mv: Move) -> (Self, Ledger) {
        let (us, board) = (self.side(), customs.board_shape.board());
        let (mut next, mut ledger) = (self.with_ledger(Ledger::NONE).shift(mv), *self.ledger());
        let (mut mills, men) = (0, next.opponent());
        for line in self.fresh_lines(board, men, mv.to()) {
            mills += 1;
            if customs.mills_count_once {
                ledger.spent[us as usize] |= line;
            }
        }
        let is_placed_mill = mills > 0 && mv.from().is_none();
        match customs.placing_mill {
            PlacingMill::Mark if self.mover_hand() > 0 => ledger.marks |= mv.captured(),
            PlacingMill::Hand if is_placed_mill && !self.must_free() => {
                next = next.with_fewer_in_hand(if customs.capture_per_mill { mills } else { 1 });
            }
            PlacingMill::First if is_placed_mill => ledger.first_mill = ledger.first_mill.or(Some(us)),
            _ => {}
        }
        (next, Ledger { duty: None, ..ledger })
    }

    /// The same after a pass or a removal.
    fn hand_over(self, mv: Move) -> (Self, Ledger) {
        let mut ledger = *self.ledger();
        let is_blocked = mv.is_pass() && !self.must_wait();
        let owed = &mut ledger.owed[self.side() as usize];
        *owed -= u8::from(mv.is_removal());
        ledger.duty = match (is_blocked, mv.is_removal() && *owed > 0) {
            (true, _) => Some(Duty::Free),
            (false, removes_again) => removes_again.then_some(Duty::Pass),
        };
        ledger.removes_own &= ledger.owed != [0; 2];
        (self.without_step(mv, if is_blocked { self.idle_plies() + 1 } else { 0 }), ledger)
    }

    /// The marks go, the removals fall due, and it is settled who acts first.
    fn end_placing(self, customs: Customs, ledger: Ledger) -> Ledger {
        let board = customs.board_shape.board();
        let leader = match customs.placing_mill {
            _ if customs.black_moves_first => Color::Black,
            PlacingMill::First => ledger.first_mill.unwrap_or(Color::Black),
            _ => self.side(),
        };
        let mut ledger = Ledger { marks: Bitboard::EMPTY, first_mill: None, duty: None, ..ledger };
        let is_full = self.mover() | self.opponent() == board.points();
        let removals = match customs.placing_mill {
            PlacingMill::Count => {
                let mills = [leader, !leader].map(|side| board.count_mills(self.men(side)));
                ledger.removes_own = mills == [0; 2];
                removals_by_count(mills)
            }
            PlacingMill::First => [1, 1],
            _ if is_full => customs.full_board.removals(),
            _ => [0, 0],
        };
        // A full board that nobody clears ends the game at once, for the side whose turn has come.
        if is_full && removals == [0, 0] { ledger } else { self.owing(removals, leader, ledger) }
    }

    /// `ledger` with `leader` to act, and with its removals and its opponent's, as far as there are
    /// men for them.
    fn owing(self, removals: [u32; 2], leader: Color, mut ledger: Ledger) -> Ledger {
        for (side, due) in [leader, !leader].into_iter().zip(removals) {
            ledger.owed[side as usize] = due.min(self.removable(side, ledger.removes_own)) as u8;
        }
        ledger.removes_own &= ledger.owed != [0; 2];
        let has_none = ledger.owed[leader as usize] == 0 && ledger.owed != [0; 2];
        let first = if has_none { !leader } else { leader };
        Ledger { duty: (first != self.side()).then_some(Duty::Pass), ..ledger }
    }

    /// The most men that a side can remove. Nobody has to lose the game by removing its own.
    pub(in crate::rules) fn removable(&self, side: Color, removes_own: bool) -> u32 {
        if removes_own { self.men(side).len().saturating_sub(FEWEST_MEN) } else { self.men(!side).len() }
    }

    /// The mills through `to` that `men` of the mover make, other than spent ones.
    pub(in crate::rules) fn fresh_lines(
        &self,
        board: Board,
        men: Bitboard,
        to: Point,
    ) -> impl Iterator<Item = Bitboard> + use<> {
        let spent = self.spent(self.side());
        board.lines_through(to).filter(move |&line| men.covers(line) && !spent.covers(line))
    }
}

impl FullBoard {
    /// The men that the side to move and its opponent remove.
    pub(in crate::rules) const fn removals(self) -> [u32; 2] {
        match self {
            Self::Draw | Self::Loss => [0, 0],
            Self::OneRemoves => [1, 0],
            Self::BothRemove => [1, 1],
        }
    }
}

/// Each side removes as many men as the fewer mills, but at least one, and the side with more
/// mills one more.
fn removals_by_count([ours, theirs]: [u32; 2]) -> [u32; 2] {
    let each = ours.min(theirs).max(1);
    match ours.cmp(&theirs) {
        Ordering::Greater => [each + 1, each],
        Ordering::Equal => [each, each],
        Ordering::Less => [each, each + 1],
    }
}
