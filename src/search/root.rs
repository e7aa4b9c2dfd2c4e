//! The moves at the root, and one pass over them.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::node::Node;
use super::order::MovePicker;
use super::score::{INFINITE, Value, Window, is_decisive};
use super::worker::{Stopped, Worker};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::patterns::Patterns;
use crate::rules::{Game, Move};
use crate::sort;

/// After so many nodes, which take a second or two, each move is announced.
const LONG_SEARCH: u64 = 10_000_000;

#[derive(Clone, Debug)]
pub struct RootMove {
    pub mv: Move,
    /// Its place among the job's tiers.
    pub tier: Option<usize>,
    /// The error that a limited skill makes in judging the move.
    error: Value,
    /// The value, error included, when the move last came out best.
    pub judged: Value,
    /// The best line at that time; empty before then.
    pub line: Vec<Move>,
}

impl RootMove {
    /// The value without the error.
    pub fn value(&self) -> Value {
        shift(self.judged, -self.error)
    }
}

/// Adds to a value, unless it is a win or a loss: a beginner who sees one does not misjudge it.
fn shift(value: Value, by: Value) -> Value {
    if is_decisive(value) { value } else { value + by }
}

/// Keeps one of each set of moves that are mirror images of each other.
fn drop_mirror_images(game: &Game, moves: &mut Vec<Move>) {
    let (board, root) = (game.rules().board(), game.position());
    let keeps =
        |symmetry| [root.mover(), root.opponent()].iter().all(|&men| board.transform(symmetry, men) == men);
    // A past that can be repeated tells the images apart.
    if game.repeatable().is_empty() && board.symmetries().skip(1).any(keeps) {
        let mut seen = HashSet::new();
        moves.retain(|&mv| seen.insert(board.class(&root.play(mv))));
    }
}

impl<C: Cpu, E: Evaluator> Worker<'_, C, E> {
    /// The moves to choose from in an unfinished game, most promising first. Never empty.
    pub fn root_moves(&mut self) -> Vec<RootMove> {
        let (job, root) = (self.job, self.job.game.position());
        let (patterns, mut picker) = (Patterns::new(self.masks, root), MovePicker::new(None, false));
        let mut moves: Vec<_> = std::iter::from_fn(|| self.pick(&mut picker, 0, &patterns)).collect();
        let hash_move = self.hash.probe(self.key(root)).and_then(|entry| entry.best());
        sort::by_key(&mut moves, |&mv| Some(mv) != hash_move);
        job.narrow(&mut moves);
        sort::by_key(&mut moves, |&mv| job.tier(mv));
        let last_tier = job.tier(moves[job.multi_pv.min(moves.len()) - 1]);
        moves.retain(|&mv| job.tier(mv) <= last_tier);
        if job.multi_pv == 1 && job.skill.is_full() {
            drop_mirror_images(job.game, &mut moves);
        }
        let mut moves: Vec<_> = moves
            .into_iter()
            .map(|mv| RootMove { mv, tier: job.tier(mv), error: 0, judged: -INFINITE, line: Vec::new() })
            .collect();
        if let Some(mut error) = job.skill.errors(root) {
            // In an order of their own, so that a move's error does not depend on the history.
            let mut by_bits: Vec<_> = moves.iter_mut().collect();
            sort::by_key(&mut by_bits, |root_move| root_move.mv.to_bits());
            for root_move in by_bits {
                root_move.error =
                    error(root_move.mv.is_capture() || patterns.threats().contains(root_move.mv.to()));
            }
        }
        moves
    }

    /// Searches `moves` and returns the best value, or a bound on it. Each move that raises alpha
    /// goes to the front at once, so the first is the best known even if the search is stopped.
    #[inline(always)]
    pub fn search_root(
        &mut self,
        moves: &mut [RootMove],
        depth: i32,
        mut window: Window,
        announce: &mut dyn FnMut(usize, Move),
    ) -> Result<Value, Stopped> {
        let position = self.job.game.position();
        let mut node = Node {
            position,
            ply: 0,
            depth,
            window,
            estimate: INFINITE,
            searched: 0,
            best_value: -INFINITE,
            best_move: None,
            singular: None,
        };
        for index in 0..moves.len() {
            let RootMove { mv, error, .. } = moves[index];
            if self.nodes >= LONG_SEARCH {
                announce(index, mv);
            }
            node.window = Window { alpha: shift(window.alpha, -error), beta: shift(window.beta, -error) };
            let judged = shift(self.search_move::<true>(&node, mv)?, error);
            node.searched += 1;
            node.best_value = node.best_value.max(judged);
            if judged > window.alpha {
                let replies = self.space.lines[1].iter().rev().copied();
                moves[index].line = std::iter::once(mv).chain(replies).collect();
                moves[index].judged = judged;
                moves[..=index].rotate_right(1);
                window.alpha = judged;
                if judged >= window.beta {
                    break;
                }
            }
        }
        Ok(node.best_value)
    }
}

/// Puts lines that have all been searched in the order of their tiers and their values.
pub fn sort(lines: &mut [RootMove]) {
    lines.sort_by_key(|line| (line.tier, Reverse(line.judged)));
}
