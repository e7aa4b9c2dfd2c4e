//! Settling a stored win that a draw rule may prevent.
//!
//! A search tries the winning moves, and every defence, until it reaches positions that the tables
//! prove by themselves.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::reader::{Detail, Readers};
use super::verdict::{Verdict, winner};
use crate::rules::{Color, Position, Rules};
use crate::tables::Distance;

/// With more men in the two hands, the tables are too far off to search for.
const MOST_IN_HAND: u32 = 6;
/// The most plies without progress that are followed.
const HORIZON: u32 = 256;

pub(super) struct Settler<'a> {
    rules: &'a Rules,
    /// By key and winner: the most plies that are known to be too few, and the fewest known to be enough.
    known: HashMap<(u64, Color), (u32, u32)>,
    /// Whether some line has failed only for lack of knowledge, so that a failure proves nothing.
    has_gaps: bool,
    pub nodes: u64,
    /// Where the present try ends, with the nodes of the readers' proofs.
    last_node: u64,
}

impl<'a> Settler<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, known: HashMap::new(), has_gaps: false, nodes: 0, last_node: 0 }
    }

    /// What becomes of an unfinished position's verdict after a search of at most so many nodes.
    pub fn settle(
        &mut self,
        readers: &mut Readers,
        position: &Position,
        verdict: Verdict,
        nodes: u64,
    ) -> Verdict {
        let Verdict::Guide(guide) = verdict else { return verdict };
        let is_near = position.mover_hand() + position.opponent_hand() <= MOST_IN_HAND;
        let Some(winner) = winner(position, guide.wdl).filter(|_| is_near) else { return verdict };
        self.last_node = self.nodes + readers.nodes() + nodes;
        match self.wins(readers, position, winner, self.plies_left(position)) {
            Some(true) => Verdict::of(guide.wdl),
            Some(false) if !self.has_gaps => Verdict::spoiled(guide.wdl),
            _ => verdict,
        }
    }

    fn plies_left(&self, position: &Position) -> u32 {
        self.rules.plies_to_stall(position).map_or(HORIZON, |plies| plies.min(HORIZON))
    }

    /// Whether `side` is shown to win, with progress within `plies`. `None` if the nodes run out.
    fn wins(&mut self, readers: &mut Readers, position: &Position, side: Color, plies: u32) -> Option<bool> {
        self.has_gaps |= plies == 0;
        let (too_few, enough) = self.known.get(&(position.key(), side)).copied().unwrap_or((0, u32::MAX));
        if plies <= too_few || plies >= enough {
            return Some(plies >= enough);
        }
        let wins = self.wins_by_moves(readers, position, side, plies)?;
        let known = self.known.entry((position.key(), side)).or_insert((too_few, enough));
        *known = if wins { (known.0, known.1.min(plies)) } else { (plies, known.1) };
        Some(wins)
    }

    /// One move must win for `side`, and all for its opponent.
    fn wins_by_moves(
        &mut self,
        readers: &mut Readers,
        position: &Position,
        side: Color,
        plies: u32,
    ) -> Option<bool> {
        if self.nodes + readers.nodes() > self.last_node {
            return None;
        }
        let (is_own_turn, mut doubtful) = (position.side() == side, Vec::new());
        for child in self.rules.moves(position).into_iter().map(|mv| position.play(mv)) {
            readers.budget.spend()?;
            self.nodes += 1;
            let wins = match readers.look_up(&child, readers.outcome(&child), Detail::Result) {
                Verdict::Guide(guide) if winner(&child, guide.wdl) == Some(side) => {
                    doubtful.push((child, guide.distance.map_or(u32::MAX, Distance::plies)));
                    continue;
                }
                verdict => {
                    self.has_gaps |= verdict == Verdict::Unknown;
                    verdict.wdl().and_then(|wdl| winner(&child, wdl)) == Some(side)
                }
            };
            if wins == is_own_turn {
                return Some(wins);
            }
        }
        // The winner hurries to restart the counter, and the loser delays.
        let delay = |(child, plies): &(Position, u32)| (child.idle_plies() > 0, *plies);
        if is_own_turn {
            doubtful.sort_by_key(delay)
        } else {
            doubtful.sort_by_key(|child| Reverse(delay(child)))
        }
        for (child, _) in doubtful {
            let plies = if child.idle_plies() == 0 { self.plies_left(&child) } else { plies - 1 };
            if self.wins(readers, &child, side, plies)? == is_own_turn {
                return Some(is_own_turn);
            }
        }
        Some(!is_own_turn)
    }
}
