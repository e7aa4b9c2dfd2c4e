//! Proof by search: every defence is followed to the end of the game, or into a table.
//!
//! Nothing is pruned or evaluated, and running out of depth or nodes proves nothing. Repetition
//! needs no attention: the quickest win from a position with no past repeats none, and a draw that
//! holds without that rule holds with it.

use crate::rules::{Color, Move, Position};
use crate::tables::{Oracle, Verdict, Wdl};

const MOST_PLIES: u32 = 15;
const MEMORY_SLOTS: usize = 1 << 14;

/// That a side gets at least so much, whatever its opponent does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub side: Color,
    pub at_least: Wdl,
}

#[derive(Clone, Copy)]
struct Finding {
    /// Whole, so that no two positions are ever taken for each other.
    position: Position,
    claim: Claim,
    depth: u32,
    is_proven: bool,
}

/// What searches under one set of rules have found.
pub(super) struct Memory(Vec<Option<Finding>>);

impl Memory {
    pub fn new() -> Self {
        Self(vec![None; MEMORY_SLOTS])
    }
}

pub(super) struct Search<'a> {
    oracle: &'a Oracle,
    memory: &'a mut Memory,
    /// The moves of each position on the path.
    moves: Vec<Move>,
    nodes_left: u32,
}

impl<'a> Search<'a> {
    pub fn new(oracle: &'a Oracle, memory: &'a mut Memory) -> Self {
        Self { oracle, memory, moves: Vec::new(), nodes_left: 0 }
    }

    /// The fewest plies that prove a claim, if `nodes` are enough to find them.
    pub fn prove(&mut self, position: &Position, claim: Claim, nodes: u32) -> Option<u32> {
        self.prove_within(position, claim, MOST_PLIES, nodes)
    }

    pub fn prove_within(&mut self, position: &Position, claim: Claim, plies: u32, nodes: u32) -> Option<u32> {
        self.nodes_left = nodes;
        self.moves.clear();
        for depth in 0..=plies {
            if self.holds(position, claim, depth)? {
                return Some(depth);
            }
        }
        None
    }

    /// Whether `depth` plies prove the claim; `None` if the nodes run out.
    fn holds(&mut self, position: &Position, claim: Claim, depth: u32) -> Option<bool> {
        if let Some(holds) = self.settled(position, claim) {
            return Some(holds);
        }
        if depth == 0 {
            return Some(false);
        }
        let (position, slot) =
            (position.with_counters(position.idle_plies(), 1), position.key() as usize % MEMORY_SLOTS);
        let answers = |known: &Finding| {
            let is_deep_enough = if known.is_proven { known.depth <= depth } else { known.depth >= depth };
            known.position == position && known.claim == claim && is_deep_enough
        };
        if let Some(known) = self.memory.0[slot].filter(answers) {
            return Some(known.is_proven);
        }
        let is_proven = self.holds_after_moves(&position, claim, depth)?;
        self.memory.0[slot] = Some(Finding { position, claim, depth, is_proven });
        Some(is_proven)
    }

    /// One move must do for the claim's side, and all for the other.
    fn holds_after_moves(&mut self, position: &Position, claim: Claim, depth: u32) -> Option<bool> {
        let (first, is_own_turn) = (self.moves.len(), position.side() == claim.side);
        self.oracle.rules().for_each_move(position, |mv| self.moves.push(mv));
        let mut holds = !is_own_turn;
        for index in first..self.moves.len() {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            holds = self.holds(&position.play(self.moves[index]), claim, depth - 1)?;
            if holds == is_own_turn {
                break;
            }
        }
        self.moves.truncate(first);
        Some(holds)
    }

    /// Whether the end of the game or a table proves the claim, if either has a say.
    fn settled(&self, position: &Position, claim: Claim) -> Option<bool> {
        if let Some(outcome) = self.oracle.rules().outcome_in_game(position, || 0) {
            return Some(Wdl::of(outcome, claim.side) >= claim.at_least);
        }
        let verdict = Some(self.oracle.look_up(position)).filter(|&verdict| verdict != Verdict::Unknown)?;
        let bounds = if position.side() == claim.side { verdict.bounds() } else { -verdict.bounds() };
        Some(bounds.least >= claim.at_least)
    }
}
