//! The principal-variation search of one node.

use super::blend::Blend;
use super::hash::{Bound, Entry};
use super::history::HISTORY_LIMIT;
use super::order::MovePicker;
use super::prune::{self, LateMove};
use super::score::{INFINITE, MAX_PLY, Value, Window, mated_at, rebase};
use super::static_eval::{Need, Status};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::params::Param;
use crate::patterns::Patterns;
use crate::rules::{Move, Position};

/// How many of the moves that fail before a cutoff are remembered, to lower their history.
const MOVES_DEBITED: usize = 8;

/// A node whose moves are being searched.
pub struct Node<'a> {
    pub position: &'a Position,
    pub ply: usize,
    pub depth: i32,
    /// For the values of its moves.
    pub window: Window,
    /// The evaluation, corrected by the hash where that knows better.
    pub estimate: Value,
    /// How many moves have been searched.
    pub searched: i32,
    pub best_value: Value,
    /// The last move to raise alpha.
    pub best_move: Option<Move>,
    /// The move that is searched a ply deeper.
    pub singular: Option<Move>,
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
        // Most nodes end here, so this part is inlined and only `expand` costs a call.
        let need = if depth <= 0 && ply < MAX_PLY - 1 { Need::Horizon } else { Need::Full };
        let eval = self.static_eval(position, need);
        match eval.status() {
            Status::Lost => return Ok(mated_at(ply)),
            Status::Drawn => return Ok(self.draw_value(ply)),
            _ if self.path.is_draw(&self.rules, ply, position) => return Ok(self.draw_value(ply)),
            _ => {}
        }
        if let Some(value) = self.probe_tables(ply, position, window) {
            return Ok(value);
        }
        if ply >= MAX_PLY - 1 {
            return Ok(eval.evaluation());
        }
        if depth <= 0 {
            return self.quiesce(position, eval, ply, window);
        }
        if !PV
            && let Some(value) = prune::reverse_futility(&self.params, eval.evaluation(), depth, window)
            && eval.status() != Status::Interlude
        {
            return Ok(value);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.expand::<PV>(position, ply, depth, window, eval.evaluation()),
        )
    }

    #[inline(always)]
    fn draw_value(&self, ply: usize) -> Value {
        self.params[Param::Contempt] * if ply.is_multiple_of(2) { -1 } else { 1 }
    }

    /// Answers from the hash, or else searches the moves and stores the result.
    #[inline(always)]
    fn expand<const PV: bool>(
        &mut self,
        position: &Position,
        ply: usize,
        depth: i32,
        window: Window,
        evaluation: Value,
    ) -> Result<Value, Stopped> {
        // No line from here can beat a mate that is already shorter.
        let (worst, best) = (mated_at(ply + 2), -mated_at(ply + 1));
        if !PV && (worst >= window.beta || best <= window.alpha) {
            return Ok(window.alpha.clamp(worst, best));
        }
        let (key, mut estimate) = (self.key(position), evaluation);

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
        let ceiling = if PV { None } else { prune::futility_bound(&self.params, estimate, depth, window) };
        let blends = E::IS_NETWORK && position.is_placing();
        let blend = Blend::new(evaluation, if blends { self.params[Param::NetworkShare] } else { 0 });
        let mut node = Node {
            position,
            ply,
            depth,
            window: blend.window_for_moves(window),
            estimate,
            searched: 0,
            best_value: -INFINITE,
            best_move: None,
            singular: None,
        };
        node.singular = self.singular_move(&node, entry, blend)?;
        self.search_moves::<PV>(&mut node, MovePicker::new(hash_move, ceiling.is_some()))?;
        let value = blend.apply(node.best_value).max(ceiling.unwrap_or(-INFINITE));

        let bound = match node.best_move {
            None => Bound::Upper,
            Some(_) if value >= window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.hash
            .store(key, Entry::new(node.best_move.or(hash_move), rebase(value, ply as i32), bound, depth));
        Ok(value)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &mut Node,
        mut picker: MovePicker,
    ) -> Result<(), Stopped> {
        let patterns = Patterns::new(self.masks, node.position);
        let mut tried = [None; MOVES_DEBITED];
        while let Some(mv) = self.pick(&mut picker, node.ply, &patterns) {
            let value = self.search_move::<PV>(node, mv)?;
            node.best_value = node.best_value.max(value);
            if value > node.window.alpha {
                (node.window.alpha, node.best_move) = (value, Some(mv));
                if PV {
                    self.space.extend_line(node.ply, mv);
                }
                if !PV || value >= node.window.beta {
                    self.update_history(node, mv, &tried);
                    break;
                }
            }
            tried[node.searched as usize % MOVES_DEBITED] = Some(mv);
            node.searched += 1;
        }
        Ok(())
    }

    /// Any move but the first has to show, at a reduced depth and then at the full one, that it
    /// beats alpha before its exact value is sought.
    #[inline(always)]
    pub fn search_move<const PV: bool>(&mut self, node: &Node, mv: Move) -> Result<Value, Stopped> {
        self.count_move(node.ply, mv)?;
        let child = node.position.play(mv);
        if node.depth > 1 {
            self.hash.prefetch(child.key() ^ self.salt);
        }
        let extension = i32::from(node.singular == Some(mv));
        let (ply, depth, alpha) = (node.ply + 1, node.depth - 1 + extension, node.window.alpha);
        if !PV || node.searched > 0 {
            let (scout, mut reduced) =
                (Window::above(alpha).flip(), depth - self.reduction::<PV>(node, mv, &child));
            let value = loop {
                let value = -self.search::<false>(&child, ply, reduced, scout)?;
                if value <= alpha || reduced == depth {
                    break value;
                }
                reduced = depth;
            };
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(&child, ply, depth, node.window.flip())?)
    }

    /// The plies by which a move's first search is shortened.
    #[inline(always)]
    fn reduction<const PV: bool>(&mut self, node: &Node, mv: Move, child: &Position) -> i32 {
        if node.searched == 0 || node.depth < 3 {
            return 0;
        }
        // The network cannot tell one clear win from another.
        let is_open = E::IS_NETWORK && node.window.alpha.abs() < self.params[Param::NetworkCertainty];
        let shortfall =
            if is_open { node.window.alpha + self.static_eval(child, Need::Full).evaluation() } else { 0 };
        let quiets = self.space.history.quiets(self.context(node.ply, node.position));
        let late_move = LateMove {
            depth: node.depth,
            searched: node.searched,
            history: (!mv.is_capture()).then(|| quiets.of(mv)),
            shortfall,
            behind: node.estimate <= node.window.alpha,
        };
        (late_move.reduction(&self.params) - i32::from(PV)).clamp(0, node.depth - 2)
    }

    /// Credits the move that caused a cutoff, and debits those that were tried in vain before it.
    #[inline(always)]
    fn update_history(&mut self, node: &Node, best: Move, tried: &[Option<Move>]) {
        let (context, space) = (self.context(node.ply, node.position), &mut *self.space);
        let bonus = (node.depth * HISTORY_LIMIT / 64).min(HISTORY_LIMIT / 6);
        space.history.update(context, best, bonus);
        for mv in tried.iter().map_while(|&mv| mv) {
            space.history.update(context, mv, -bonus);
        }
    }
}
