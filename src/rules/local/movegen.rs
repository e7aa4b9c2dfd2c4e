//! The moves under local rules. They are listed plainly, so that the usual rules lose no speed.

use crate::rules::{Bitboard, Blocked, FEWEST_MEN, Move, PlacingMill, Point, Position, Rules};

impl Rules {
    /// Whether a position's moves come from here.
    #[inline(always)]
    pub(crate) const fn is_local(&self, position: &Position) -> bool {
        position.has_customs() | self.intervention()
    }

    /// Whether a turn may only remove a man.
    pub(crate) fn has_removal_turns(&self) -> bool {
        let fills_board = 2 * self.men() >= self.board().points().len();
        matches!(self.placing_mill(), PlacingMill::Count | PlacingMill::First)
            || fills_board && self.full_board().removals() != [0, 0]
    }

    /// Whether a turn may be a pass or a removal.
    pub(crate) fn has_interludes(&self) -> bool {
        self.has_removal_turns() || self.black_moves_first() || self.blocked() == Blocked::Freed
    }

    /// Whether the mover of an unfinished game can only pass, or only remove a man.
    #[cold]
    pub(crate) fn is_interlude(&self, position: &Position) -> bool {
        self.must_pass(position) || position.removals_owed(position.side()) > 0
    }

    /// Whether the mover of an unfinished game can only pass.
    pub(crate) fn must_pass(&self, position: &Position) -> bool {
        let is_to_be_freed = self.blocked() == Blocked::Freed && !position.has_removals_owed();
        position.must_wait() || is_to_be_freed && !self.empty(position).is_empty() && !self.has_step(position)
    }

    /// The passes, removals, mills and interventions of an unfinished game if `forcing`, and else
    /// the other moves.
    #[cold]
    pub(crate) fn local_moves(&self, position: &Position, forcing: bool) -> Vec<Move> {
        if self.is_interlude(position) {
            return if forcing { self.interludes(position) } else { Vec::new() };
        }
        let hot = self.hot_points(position);
        let (mut moves, frees) = (Vec::with_capacity(32), self.can_free(position));
        self.for_each_step(position, if forcing { hot } else { self.empty(position) }, |step| {
            let is_hot = hot.contains(step.to());
            if (is_hot && self.is_forcing(position, step)) != forcing || frees && !self.frees(position, step)
            {
                return;
            }
            let is_mill = is_hot && self.completes_line(position, step);
            match if is_mill { self.admit_mill(position, step) } else { Some(step) } {
                Some(step) if forcing => self.push_with_captures(position, step, &mut moves),
                step => moves.extend(step),
            }
        });
        moves
    }

    fn interludes(&self, position: &Position) -> Vec<Move> {
        if self.must_pass(position) {
            return vec![Move::PASS];
        }
        self.removable_men(position).into_iter().map(Move::removal).collect()
    }

    /// The men among which a turn that only removes chooses. There is always one.
    pub(in crate::rules) fn removable_men(&self, position: &Position) -> Bitboard {
        let men = if position.removes_own() { position.mover() } else { position.opponent() };
        Some(self.victims(men)).filter(|victims| !victims.is_empty()).unwrap_or(men)
    }

    /// The empty points on which a step may be forcing.
    fn hot_points(&self, position: &Position) -> Bitboard {
        (self.board().closers(position.mover()) | self.gaps_between(position.opponent()))
            & self.empty(position)
    }

    /// The points, empty or not, on which an enemy of `men` would take two of them by intervention.
    pub(crate) fn gaps_between(&self, men: Bitboard) -> Bitboard {
        if self.intervention() { self.board().middles(men) } else { Bitboard::EMPTY }
    }

    /// Every placement and move to `targets`, without captures, whether or not it is banned.
    fn for_each_step(&self, position: &Position, targets: Bitboard, mut visit: impl FnMut(Move)) {
        if position.mover_hand() > 0 {
            targets.into_iter().for_each(|to| visit(Move::new(None, to)));
        }
        for from in self.movable(position, targets) {
            for to in self.reach(position.mover_total(), from) & targets {
                visit(Move::new(Some(from), to));
            }
        }
    }

    /// Whether a step closes a mill that counts, or takes men by intervention.
    pub(in crate::rules) fn is_forcing(&self, position: &Position, step: Move) -> bool {
        self.closes_mill(position, step) || !self.intervened(position, step.to()).is_empty()
    }

    /// Whether the mover has to free its opponent, and has a way to.
    pub(in crate::rules) fn can_free(&self, position: &Position) -> bool {
        let mut can_free = false;
        if position.must_free() {
            self.for_each_step(position, self.empty(position), |step| {
                let is_banned =
                    self.completes_line(position, step) && self.admit_mill(position, step).is_none();
                can_free |= self.frees(position, step) && !is_banned;
            });
        }
        can_free
    }

    pub(in crate::rules) fn frees(&self, position: &Position, step: Move) -> bool {
        step.from().is_some_and(|from| self.board().neighbours(position.opponent()).contains(from))
    }

    /// The enemy men that a man on `to` takes by standing between them. Where two lines offer a pair,
    /// the one that crosses the rings counts.
    pub(in crate::rules) fn intervened(&self, position: &Position, to: Point) -> Bitboard {
        if !self.gaps_between(position.opponent()).contains(to) {
            return Bitboard::EMPTY;
        }
        let beside = self.board().neighbours(to.bit()) & position.opponent();
        let pair =
            self.board().lines_through(to).map(|line| line ^ to.bit()).find(|&ends| beside.covers(ends));
        pair.unwrap_or_default() & self.victims(position.opponent())
    }

    fn push_with_captures(&self, position: &Position, step: Move, moves: &mut Vec<Move>) {
        if position.must_free() {
            return moves.push(step);
        }
        let (from_hand, from_board) = self.rewards(position, step);
        // The game ends with the man that leaves two.
        let most = (position.opponent_total() + 1).saturating_sub(FEWEST_MEN + from_hand);
        let pair = self.intervened(position, step.to());
        match (pair.len(), most) {
            (0, _) | (_, 0) => {
                let due = self.captures_due(position, from_board.min(most));
                self.with_captures(position, step, due, &mut |mv| moves.push(mv));
            }
            (2, 2..) => {
                moves.push(pair.into_iter().enumerate().fold(step, |mv, (nth, man)| mv.taking(nth, man)))
            }
            _ => moves.extend(pair.into_iter().map(|man| step.taking(0, man))),
        }
    }

    /// The men that a step's mills take from the opponent's hand, and from the board.
    fn rewards(&self, position: &Position, step: Move) -> (u32, u32) {
        let mills = self.mills_closed(position, step);
        let earned = if self.capture_per_mill() { mills } else { mills.min(1) };
        let from_hand = earned.min(position.opponent_hand());
        match self.placing_mill() {
            PlacingMill::Hand if step.from().is_none() => (from_hand, earned - from_hand),
            PlacingMill::Count | PlacingMill::First if step.from().is_none() => (0, 0),
            _ => (0, earned),
        }
    }

    /// The mills that a step closes, other than spent ones.
    pub(in crate::rules) fn mills_closed(&self, position: &Position, step: Move) -> u32 {
        if self.line_wins() {
            return self.completes_line(position, step).into();
        }
        let men = position.mover() & !step.from().map_or(Bitboard::EMPTY, Point::bit) | step.to().bit();
        position.fresh_lines(self.board(), men, step.to()).count() as u32
    }
}
