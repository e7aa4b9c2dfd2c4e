//! The principal-variation search of one node.

use super::hash::{Bound, Entry};
use super::history::HISTORY_LIMIT;
use super::order::Picker;
use super::score::{INFINITE, MAX_PLY, Value, mated_at, rebase};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::eval::patterns::threats;
use crate::rules::{Bitboard, Move, Position};

/// The values that matter to the caller: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// The window that only asks whether the value is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The same window from the opponent's side.
    #[inline(always)]
    pub fn flip(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A node whose moves are being searched.
pub struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    /// The evaluation, corrected by the hash where that knows better.
    pub estimate: Value,
    /// Where the opponent threatens to close a mill.
    pub threats: Bitboard,
    /// How many moves have been searched.
    pub searched: i32,
    pub best_value: Value,
    /// The last move to raise alpha.
    pub best_move: Option<Move>,
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The value of the position at `ply`, or a bound on it if it lies outside the window. `PV`
    /// marks the nodes whose window is wide, and whose best line is wanted.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Result<Value, Stopped> {
        if PV {
            self.space.lines[ply].clear();
        }
        if depth <= 0 {
            return self.quiesce(position, ply, window);
        }
        self.cpu.run(
            #[inline(always)]
            || self.search_node::<PV>(position, ply, depth, window),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        window: Window,
    ) -> Result<Value, Stopped> {
        if let Some(value) = self.settled(ply, position) {
            return Ok(value);
        }
        if ply >= MAX_PLY - 1 {
            return Ok(self.evaluate(ply, position));
        }
        // No line from here can beat a mate that is already shorter.
        let (worst, best) = (mated_at(ply + 2), -mated_at(ply + 1));
        if !PV && (worst >= window.beta || best <= window.alpha) {
            return Ok(window.alpha.clamp(worst, best));
        }

        // Evaluating first gives the hash entry time to arrive from memory.
        let mut estimate = self.evaluate(ply, position);
        let key = self.key(position);
        let entry = self.hash.probe(key);
        if let Some(entry) = entry {
            let value = rebase(entry.value(), -(ply as i32));
            let proves = |bar| entry.is(if value >= bar { Bound::Lower } else { Bound::Upper });
            if !PV && entry.depth() >= depth && proves(window.beta) {
                return Ok(value);
            }
            if proves(estimate) {
                estimate = value;
            }
        }

        self.path.enter(ply, position);
        let hash_move = entry.and_then(Entry::best);
        let mut node = Node {
            position,
            ply,
            depth: self.affordable_depth(depth, hash_move),
            window,
            estimate,
            threats: threats(&self.rules, position),
            searched: 0,
            best_value: -INFINITE,
            best_move: None,
        };
        if !PV && let Some(value) = self.holds_without_moving(&node)? {
            return Ok(value);
        }
        self.search_moves::<PV>(&mut node, hash_move)?;

        let bound = match node.best_move {
            None => Bound::Upper,
            Some(_) if node.best_value >= window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let value = rebase(node.best_value, ply as i32);
        self.hash.store(key, Entry::new(node.best_move.or(hash_move), value, bound, node.depth));
        Ok(node.best_value)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &mut Node,
        hash_move: Option<Move>,
    ) -> Result<(), Stopped> {
        let mut picker = Picker::new(&self.space.moves, hash_move);
        loop {
            let (stack, clues) = self.ordering(node.ply, node.position, node.threats);
            let Some(mv) = picker.next(stack, &clues) else { break };
            if !PV && self.is_hopeless(node, mv) {
                break;
            }
            let value = self.search_move::<PV>(node, mv)?;
            node.searched += 1;
            node.best_value = node.best_value.max(value);
            if value > node.window.alpha {
                (node.window.alpha, node.best_move) = (value, Some(mv));
                if PV {
                    self.space.extend_line(node.ply, mv);
                }
                if !PV || value >= node.window.beta {
                    self.learn(node, &picker, mv);
                    break;
                }
            }
        }
        picker.finish(&mut self.space.moves);
        Ok(())
    }

    /// Any move but the first has to show, at a reduced depth and then at the full one, that it
    /// beats alpha before its exact value is sought.
    #[inline(always)]
    pub fn search_move<const PV: bool>(&mut self, node: &Node, mv: Move) -> Result<Value, Stopped> {
        let child = self.step(node.ply, node.position, Some(mv))?;
        self.hash.prefetch(child.key());
        let (ply, depth, alpha) =
            (node.ply + 1, node.depth - 1 + self.extension::<PV>(node, mv), node.window.alpha);
        if !PV || node.searched > 0 {
            let (scout, reduction) = (Window::above(alpha).flip(), self.reduction::<PV>(node, mv));
            let mut value = -self.search::<false>(&child, ply, depth - reduction, scout)?;
            if value > alpha && reduction > 0 {
                value = -self.search::<false>(&child, ply, depth, scout)?;
            }
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(&child, ply, depth, node.window.flip())?)
    }

    /// Credits the move that caused a cutoff, and debits those that were tried in vain before it.
    #[inline(always)]
    fn learn(&mut self, node: &Node, picker: &Picker, best: Move) {
        let (context, space) = (self.context(node.ply, node.position), &mut *self.space);
        let bonus = (node.depth * HISTORY_LIMIT / 64).min(HISTORY_LIMIT / 6);
        space.history.update(context, best, bonus);
        for mv in picker.tried(&space.moves).filter(|&mv| mv != best) {
            space.history.update(context, mv, -bonus);
        }
        if !best.is_capture() {
            space.history.killers[node.ply] = Some(best);
        }
    }
}
