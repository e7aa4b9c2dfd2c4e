//! Move generation. Moves go to a closure, so no list can overflow and the search can take the
//! mills first.

use super::ban::BanRule;
use super::moves::FROM;
use super::{Bitboard, Move, Point, Position, Rules, TakeFromMills};

/// A side flies with this many men, and has lost with fewer.
pub(crate) const FEWEST_MEN: u32 = 3;

impl Rules {
    /// The legal moves, mills first. A finished game has none; the draw rules play no part.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        if self.outcome(position).is_none() {
            self.for_each_move(position, |mv| moves.push(mv));
        }
        moves
    }

    /// The number of move sequences `depth` plies long, the draw rules aside.
    pub fn perft(&self, position: &Position, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let mut leaves = 0;
        if self.outcome(position).is_none() {
            if depth == 1 {
                self.for_each_move(position, |_| leaves += 1);
            } else {
                self.for_each_move(position, |mv| leaves += self.perft(&position.play(mv), depth - 1));
            }
        }
        leaves
    }

    /// Every move of an unfinished game.
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "a call through a reference is not inlined")]
    pub(crate) fn for_each_move(&self, position: &Position, mut visit: impl FnMut(Move)) {
        self.for_each_mill_move(
            position,
            #[inline(always)]
            |mv| visit(mv),
        );
        self.for_each_quiet_move(position, visit);
    }

    /// The moves of an unfinished game that close a mill, each with its captures. Under local rules
    /// the interventions, removals and passes come with them.
    #[inline(always)]
    pub(crate) fn for_each_mill_move(&self, position: &Position, mut visit: impl FnMut(Move)) {
        if self.is_local(position) {
            return self.local_moves(position, true).into_iter().for_each(visit);
        }
        let (board, men) = (self.board(), position.mover());
        let closers = board.closers(men) & self.empty(position);
        if closers.is_empty() {
            return;
        }
        if position.mover_hand() > 0 {
            for to in closers {
                let due = self.captures_due(position, self.earned(men, to));
                self.with_captures(position, Move::new(None, to), due, &mut visit);
            }
        }
        for from in self.movable(position, closers) {
            let rest = men ^ from.bit();
            for to in self.reach(position.mover_total(), from) & closers & board.closers(rest) {
                if let Some(mill) = self.admit_mill(position, Move::new(Some(from), to)) {
                    self.with_captures(
                        position,
                        mill,
                        self.captures_due(position, self.earned(rest, to)),
                        &mut visit,
                    );
                }
            }
        }
    }

    /// The other moves of an unfinished game.
    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, position: &Position, mut visit: impl FnMut(Move)) {
        if self.is_local(position) {
            return self.local_moves(position, false).into_iter().for_each(visit);
        }
        let (board, men, empty) = (self.board(), position.mover(), self.empty(position));
        let closers = board.closers(men);
        if position.mover_hand() > 0 {
            for to in empty & !closers {
                visit(Move::new(None, to));
            }
        }
        for from in self.movable(position, empty) {
            let mut targets = self.reach(position.mover_total(), from) & empty;
            if targets.meets(closers) {
                targets &= !board.closers(men ^ from.bit());
            }
            for to in targets {
                visit(Move::new(Some(from), to));
            }
        }
    }

    /// Whether `mv`, which may be any move at all, is one of those under the usual rules.
    #[inline(always)]
    pub(super) fn is_quiet_move(&self, position: &Position, mv: Move) -> bool {
        let (from, to) = (mv.field_bit(FROM), mv.to());
        let is_placement = from.is_empty() & (position.mover_hand() > 0);
        let arrives = is_placement | self.movable(position, to.bit()).meets(from);
        let is_quiet = !self.board().closers(position.mover() & !from).contains(to);
        arrives & is_quiet & self.empty(position).contains(to) & mv.is_bare() & !self.is_local(position)
    }

    /// A step that closes a mill, as it must be played: `None` if it is banned, and marked if it
    /// bans its own return. Whoever makes such a move passes it through here, before its captures.
    #[inline(always)]
    pub(crate) fn admit_mill(&self, position: &Position, step: Move) -> Option<Move> {
        if !self.has_bans() {
            return Some(step);
        }
        let leaves_mill = step.from().is_some_and(|from| self.board().mills(position.mover()).contains(from));
        let mill = if leaves_mill { step.shuttling(BanRule::of(self)) } else { step };
        (position.bans()[0].step() != Some(step)).then_some(mill)
    }

    /// Whether the mover can place or move a man at all. A ban never decides this: a man of the
    /// mill that was left can step onto the empty point.
    #[inline(always)]
    pub(super) fn has_step(&self, position: &Position) -> bool {
        let empty = self.empty(position);
        !empty.is_empty() && (position.mover_hand() > 0 || !self.movable(position, empty).is_empty())
    }

    /// Whether the mover, putting a man where `mv` does, closes a mill that is not spent.
    #[inline(always)]
    pub(crate) fn closes_mill(&self, position: &Position, mv: Move) -> bool {
        match position.has_customs() {
            true => mv.is_step() && self.mills_closed(position, mv) > 0,
            false => self.completes_line(position, mv),
        }
    }

    /// Whether a step leaves three men in a line.
    #[inline(always)]
    pub(super) fn completes_line(&self, position: &Position, mv: Move) -> bool {
        let rest = position.mover() & !mv.from().map_or(Bitboard::EMPTY, Point::bit);
        self.board().closers(rest).contains(mv.to())
    }

    /// The points that a man may enter.
    #[inline(always)]
    pub(crate) fn empty(&self, position: &Position) -> Bitboard {
        self.board().points() ^ position.mover() ^ position.opponent() ^ position.marks()
    }

    /// Whether a side with so many men, board and hand together, flies.
    #[inline(always)]
    pub(crate) fn flies_with(&self, total: u32) -> bool {
        total == FEWEST_MEN && self.flying()
    }

    /// Whether the mover may move a man that is already on the board.
    #[inline(always)]
    pub(crate) fn may_move(&self, position: &Position) -> bool {
        position.mover_hand() == 0 || self.moves_while_placing()
    }

    /// The mover's men that may go to one of `targets`, if that is not empty.
    #[inline(always)]
    pub(super) fn movable(&self, position: &Position, targets: Bitboard) -> Bitboard {
        if !self.may_move(position) {
            Bitboard::EMPTY
        } else if self.flies_with(position.mover_total()) {
            position.mover()
        } else {
            position.mover() & self.board().neighbours(targets)
        }
    }

    /// Where a man on `from`, one of `total`, could go if the board were empty.
    #[inline(always)]
    pub(crate) fn reach(&self, total: u32, from: Point) -> Bitboard {
        if self.flies_with(total) { self.board().points() } else { self.board().neighbours(from.bit()) }
    }

    /// Those of `men` that a mill may take. If there are none, it takes nothing.
    #[inline(always)]
    pub(crate) fn victims(&self, men: Bitboard) -> Bitboard {
        self.victims_given(men, men & !self.board().closers(men))
    }

    /// [`Rules::victims`] for a caller that knows which of `men` are `loose`: in no mill.
    #[inline(always)]
    pub(crate) fn victims_given(&self, men: Bitboard, loose: Bitboard) -> Bitboard {
        let takes_any = match self.take_from_mills() {
            TakeFromMills::Last => loose.is_empty(),
            TakeFromMills::Never => false,
            TakeFromMills::Always => true,
        };
        if takes_any { men } else { loose }
    }

    /// How many men the mills on `to` earn, with the mover's other men on `rest`.
    #[inline(always)]
    fn earned(&self, rest: Bitboard, to: Point) -> u32 {
        match self.capture_per_mill() {
            true => self.board().closers_by_line(rest).iter().filter(|line| line.contains(to)).count() as u32,
            false => 1,
        }
    }

    /// How many men the mover takes from the board, if its mills have `earned` so many.
    #[inline(always)]
    pub(super) fn captures_due(&self, position: &Position, earned: u32) -> u32 {
        // Where men in mills are taken last, each capture lays the next ones open.
        let immune = self.take_from_mills() == TakeFromMills::Never;
        let exposed = if immune { self.victims(position.opponent()) } else { position.opponent() };
        match earned {
            _ if self.line_wins() || exposed.is_empty() => 0,
            0 | 1 => earned,
            _ => earned.min(exposed.len()).min(position.opponent_total() + 1 - FEWEST_MEN),
        }
    }

    #[inline(always)]
    pub(super) fn with_captures(
        &self,
        position: &Position,
        mill: Move,
        due: u32,
        visit: &mut impl FnMut(Move),
    ) {
        match due {
            0 => visit(mill),
            1 => {
                for victim in self.victims(position.opponent()) {
                    visit(mill.taking(0, victim));
                }
            }
            due => {
                for mv in self.multiple_captures(position.opponent(), mill, due) {
                    visit(mv);
                }
            }
        }
    }

    /// Each set of `due` men that can be taken one after another, once.
    #[cold]
    fn multiple_captures(&self, enemy: Bitboard, mill: Move, due: u32) -> Vec<Move> {
        let mut moves = vec![mill];
        for nth in 0..due as usize {
            let extend = |mv: Move| {
                self.victims(enemy ^ mv.captured()).into_iter().map(move |man| mv.taking(nth, man))
            };
            moves = moves.into_iter().flat_map(extend).collect();
            moves.sort_by_key(|mv| mv.captured());
            moves.dedup_by_key(|mv| mv.captured());
        }
        moves
    }
}
