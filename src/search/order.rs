//! The order in which a node tries its moves. Each kind is generated only when it is needed.

use super::history::{Context, HISTORY_LIMIT, History};
use crate::eval::patterns::{any, twice, two_makers};
use crate::params::{Param, Params};
use crate::rules::{Bitboard, Move, Position, Rules};

/// A move below its priority, so that the greater number is the better move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i64);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, priority: i32) -> Self {
        Self(i64::from(priority) << 32 | i64::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> Option<Move> {
        Move::from_bits(self.0 as u32)
    }
}

/// The moves of every node on the path, end to end. It grows as needed, so no turn is too rich.
pub type MoveStack = Vec<Ranked>;

/// What the priorities of a node's moves are made from.
#[derive(Clone, Copy)]
pub struct Clues<'a> {
    pub rules: &'a Rules,
    pub params: &'a Params,
    pub history: &'a History,
    pub position: &'a Position,
    pub context: Context,
    pub killer: Option<Move>,
    /// Where the opponent threatens to close a mill.
    pub threats: Bitboard,
}

impl Clues<'_> {
    /// First the captures that break up a threat or clear the way for another mill.
    #[inline(always)]
    fn push_mills(&self, stack: &mut MoveStack) {
        let (board, position) = (self.rules.board(), self.position);
        self.rules.for_each_mill_move(
            position,
            #[inline(always)]
            |mv| {
                let gaps = self.rules.empty(position) & !mv.to().bit();
                let twos_left = board.closers(position.opponent() ^ mv.captured()) & gaps;
                let clears_way = board.closers(position.mover() | mv.to().bit()).meets(mv.captured());
                let room = board.neighbours(mv.captured()) & gaps;
                let shape = i32::from(clears_way) + room.len() as i32 - 4 * twos_left.len() as i32;
                let history = self.history.capture(position.side(), mv);
                stack.push(Ranked::new(mv, shape * HISTORY_LIMIT / 4 + history));
            },
        );
    }

    #[inline(always)]
    fn push_quiets(&self, stack: &mut MoveStack) {
        let (board, empty) = (self.rules.board(), self.rules.empty(self.position));
        let makers = if self.position.mover_hand() > 0 {
            two_makers(board, self.position.mover(), empty)
        } else {
            [Bitboard::EMPTY; 3]
        };
        let (twos, forks) = (any(makers), twice(makers));
        let steps = board.steps(empty);
        let roomy = twice([steps[0], steps[1], steps[2]]) | any([steps[0], steps[1], steps[2]]) & steps[3];
        let bonus = |param, earned: bool| self.params[param] * i32::from(earned);
        self.rules.for_each_quiet_move(
            self.position,
            #[inline(always)]
            |mv| {
                let priority = self.history.quiet(self.context, mv)
                    + bonus(Param::OrderKiller, Some(mv) == self.killer)
                    + bonus(Param::OrderBlock, self.threats.contains(mv.to()))
                    + bonus(Param::OrderRoom, roomy.contains(mv.to()))
                    + bonus(Param::OrderTwo, twos.contains(mv.to()))
                    + 4 * bonus(Param::OrderTwo, forks.contains(mv.to()));
                stack.push(Ranked::new(mv, priority));
            },
        );
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    HashMove,
    Mills,
    Quiets,
    Done,
}

/// Hands out one node's moves, best first: the hash move, the mills, then the quiet moves.
#[derive(Debug)]
pub struct Picker {
    hash_move: Option<Move>,
    /// What to turn to when the moves on the stack run out.
    pending: Stage,
    /// The node's part of the stack is `start..end`, and `start..next` has been handed out.
    start: usize,
    next: usize,
    end: usize,
}

impl Picker {
    #[inline(always)]
    pub fn new(stack: &MoveStack, hash_move: Option<Move>) -> Self {
        let pending = if hash_move.is_some() { Stage::HashMove } else { Stage::Mills };
        Self { hash_move, pending, start: stack.len(), next: stack.len(), end: stack.len() }
    }

    /// A picker of the mills alone, for use with [`Picker::next_generated`].
    #[inline(always)]
    pub fn mills(stack: &mut MoveStack, clues: &Clues) -> Self {
        let start = stack.len();
        clues.push_mills(stack);
        Self { hash_move: None, pending: Stage::Done, start, next: start, end: stack.len() }
    }

    #[inline(always)]
    pub fn next(&mut self, stack: &mut MoveStack, clues: &Clues) -> Option<Move> {
        loop {
            match self.next_generated(stack) {
                None => {}
                mv if mv == self.hash_move => continue,
                mv => return mv,
            }
            self.pending = match self.pending {
                Stage::HashMove => {
                    self.pending = Stage::Mills;
                    return self.hash_move;
                }
                Stage::Mills => {
                    clues.push_mills(stack);
                    Stage::Quiets
                }
                Stage::Quiets => {
                    clues.push_quiets(stack);
                    Stage::Done
                }
                Stage::Done => return None,
            };
            self.end = stack.len();
        }
    }

    /// The best of the moves on the stack. Most nodes want one or two, so they are never sorted.
    #[inline(always)]
    pub fn next_generated(&mut self, stack: &mut MoveStack) -> Option<Move> {
        let (first, rest) = stack[self.next..self.end].split_first_mut()?;
        let mut best = *first;
        for other in rest {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        *first = best;
        self.next += 1;
        best.mv()
    }

    /// The moves handed out so far, and perhaps the hash move among them once more.
    #[inline(always)]
    pub fn tried<'a>(&self, stack: &'a MoveStack) -> impl Iterator<Item = Move> + 'a {
        stack[self.start..self.next].iter().filter_map(|ranked| ranked.mv())
    }

    /// Gives the node's part of the stack back.
    #[inline(always)]
    pub fn finish(self, stack: &mut MoveStack) {
        stack.truncate(self.start);
    }
}
