//! A move and the play after it, replayed, and what can be seen along the way.

use crate::rules::{Bitboard, Game, Move, Outcome, Position, Rules};

/// A side with no more men than this that can move is short of room.
const FEW_FREE_MEN: u32 = 2;

/// The first move is ply 0, so the opponent's are odd.
pub(crate) struct Sequel {
    rules: Rules,
    /// Where the first move is played.
    root: Position,
    first: Move,
    /// After the first move, and after each ply.
    positions: Vec<Position>,
    pub moves: Vec<Move>,
    pub outcome: Option<Outcome>,
}

impl Sequel {
    /// `replies` count up to the end of the game.
    pub fn new(game: &Game, first: Move, replies: &[Move]) -> Self {
        let (root, mut game) = (*game.position(), game.after(first));
        let start = game.moves().len();
        for &mv in replies {
            if game.outcome().is_none() {
                game.play(mv);
            }
        }
        let (positions, moves) = (game.positions()[start..].to_vec(), game.moves()[start..].to_vec());
        Self { rules: *game.rules(), root, first, positions, moves, outcome: game.outcome() }
    }

    pub fn last_position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn before(&self, ply: usize) -> &Position {
        if ply == 0 { &self.root } else { &self.positions[ply - 1] }
    }

    pub fn after(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    /// Whether the game goes on after a ply with a turn that no custom dictates.
    pub fn is_free_turn_after(&self, ply: usize) -> bool {
        self.rules.outcome(self.after(ply)).is_none() && !self.rules.is_interlude(self.after(ply))
    }

    pub fn mv(&self, ply: usize) -> Move {
        if ply == 0 { self.first } else { self.moves[ply - 1] }
    }

    /// The mover's plies up to `last`.
    pub fn own_plies(&self, last: usize) -> impl Iterator<Item = usize> + use<> {
        (0..=last.min(self.moves.len())).step_by(2)
    }

    /// The opponent's plies up to `last`.
    pub fn opponent_plies(&self, last: usize) -> impl Iterator<Item = usize> + use<> {
        (1..=last.min(self.moves.len())).step_by(2)
    }

    /// Whether it tells what happens at `ply`, which may be that the game is over.
    pub fn reaches(&self, ply: usize) -> bool {
        self.moves.len() >= ply || self.outcome.is_some()
    }

    /// The points on which the opponent can close a mill at once.
    pub fn open_mills(&self) -> Bitboard {
        self.rules.mill_points(&self.positions[0])
    }

    pub fn closes_mill(&self, ply: usize) -> bool {
        self.rules.closes_mill(self.before(ply), self.mv(ply))
    }

    /// Whether the ply's side could close a mill if it moved again, on a point where it could not before.
    pub fn threatens(&self, ply: usize) -> bool {
        let threats = self.rules.mill_points(&self.after(ply).passed());
        self.is_free_turn_after(ply) && !(threats & !self.rules.mill_points(self.before(ply))).is_empty()
    }

    /// Whether the opponent's ply takes men by stepping between them.
    pub fn intervenes(&self, ply: usize) -> bool {
        let (mv, gaps) = (self.mv(ply), self.rules.gaps_between(self.positions[ply - 1].opponent()));
        mv.is_step() && mv.is_capture() && gaps.contains(mv.to())
    }

    /// Those of the mover, up to `last`.
    pub fn own_mills(&self, last: usize) -> usize {
        self.own_plies(last).filter(|&ply| self.closes_mill(ply)).count()
    }

    /// Those of the opponent, up to `last`.
    pub fn mills(&self, last: usize) -> usize {
        self.opponent_plies(last).filter(|&ply| self.closes_mill(ply)).count()
    }

    /// Whether the ply threatens mills on two points, of which a reply can stop one but not all.
    pub fn makes_double_threat(&self, ply: usize) -> bool {
        let threats = |position: &Position| self.rules.mill_points(position).len();
        let made = threats(&self.positions[ply].passed());
        let left = || self.replies(ply).iter().map(threats).min();
        made > 1 && threats(self.before(ply)) < 2 && left().is_some_and(|left| (1..made).contains(&left))
    }

    /// Whether the ply leaves its side a double mill that is new, and that no reply breaks.
    pub fn makes_double_mill(&self, ply: usize) -> bool {
        let replies = self.replies(ply);
        let at_first = if ply.is_multiple_of(2) { self.root } else { self.root.passed() };
        let is_new = !self.has_double_mill(&at_first) && self.has_double_mill(&self.positions[ply].passed());
        is_new && !replies.is_empty() && replies.iter().all(|reply| self.has_double_mill(reply))
    }

    /// Whether a man of the mover can leave a mill to close another, and so come back for the first.
    fn has_double_mill(&self, position: &Position) -> bool {
        let in_mills = self.rules.board().mills(position.mover());
        let shuttles = |mv: &Move| mv.is_capture() && mv.from().is_some_and(|from| in_mills.contains(from));
        !self.rules.has_bans()
            && !self.rules.mills_count_once()
            && self.rules.moves(position).iter().any(shuttles)
    }

    /// The men that had room before the first move, and have none from `ply` to the end. They count
    /// only if their side must move and is short of room, and for two plies unless the game ends.
    pub fn shut_in(&self, ply: usize) -> Bitboard {
        let (side, position) = (self.root.side(), &self.positions[ply]);
        let stuck = |position: &Position| self.rules.stuck_men(position, side);
        let free = position.mover() & !stuck(position);
        let is_short = free.len() <= FEW_FREE_MEN && free.len() < stuck(position).len();
        if !is_short || position.mover_hand() > 0 || !self.reaches(ply + 2) {
            return Bitboard::EMPTY;
        }
        let had_room = self.root.mover() & !stuck(&self.root);
        let stayed = self.positions[..ply].iter().fold(had_room, |men, position| men & position.men(side));
        self.positions[ply..].iter().fold(stayed, |men, position| men & stuck(position))
    }

    /// The position after each answer to a ply.
    fn replies(&self, ply: usize) -> Vec<Position> {
        let position = &self.positions[ply];
        self.rules.moves(position).into_iter().map(|mv| position.play(mv)).collect()
    }
}
