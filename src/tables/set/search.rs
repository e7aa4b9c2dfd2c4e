//! Recovering what a set does not store, by a search to what it does.
//!
//! That is the result of a position with a ban, of the half of all positions that a pack leaves
//! out, and the exact length of a result that a pack has roughly. The solver values a capture that
//! bans its return by this search too, so the tables and their readers cannot disagree.

use std::collections::HashMap;

use super::TableSet;
use super::duels::Duel;
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Color, Move, Position};
use crate::tables::budget::Budget;
use crate::tables::entry::{ENDLESS, Length};
use crate::tables::{Material, Wdl};

pub(crate) struct Search<'a> {
    set: &'a TableSet,
    /// By key and winner: the most plies that are known to be too few, and the fewest known to be
    /// enough. A search of a ply or two does without.
    known: Option<HashMap<(u64, Color), (u32, u32)>>,
    /// Those of each position on the path, with how often each has been put off.
    moves: Vec<(Move, u8)>,
    /// The positions looked up so far.
    pub nodes: u64,
    most_nodes: u64,
    budget: Budget<'a>,
}

impl<'a> Search<'a> {
    /// One for results.
    #[inline(always)]
    pub fn new(set: &'a TableSet) -> Self {
        Self {
            set,
            known: None,
            moves: Vec::with_capacity(64),
            nodes: 0,
            most_nodes: u64::MAX,
            budget: Budget::default(),
        }
    }

    /// One for lengths, whose questions share their work and so many nodes.
    pub fn measuring(set: &'a TableSet, most_nodes: u64, budget: Budget<'a>) -> Self {
        Self { known: Some(HashMap::new()), most_nodes, budget, ..Self::new(set) }
    }

    /// A position's result with its counter at zero. `None` if a table is missing.
    #[inline(never)]
    pub fn wdl(&mut self, position: &Position) -> Option<Wdl> {
        Some(match self.gets(position, Wdl::Draw, 0)? {
            false => Wdl::Loss,
            true if self.gets(position, Wdl::Win, 0)? => Wdl::Win,
            true => Wdl::Draw,
        })
    }

    /// Whether it is at least `target`, which is a draw or a win, after so many idle plies.
    #[inline(never)]
    pub fn gets(&mut self, position: &Position, target: Wdl, idle_plies: u32) -> Option<bool> {
        let (is_own, plies) = (target == Wdl::Win, self.limit(position).saturating_sub(idle_plies));
        let side = if is_own { position.side() } else { !position.side() };
        Some(self.wins_within(position, side, plies)? == is_own)
    }

    /// The length of a win by `side`, as exactly as the nodes allow. Once it is known to be more
    /// than `wanted` plies, that is enough.
    pub fn narrow(&mut self, position: &Position, side: Color, length: Length, wanted: u32) -> Length {
        let (too_few, enough) = self.recall(position, side);
        let (mut least, mut most) = (length.least.max(too_few + 1), length.most.plies().min(enough));
        while least < most && least <= wanted {
            match self.wins_within(position, side, least) {
                Some(true) => most = least,
                Some(false) => least += 1,
                None => break,
            }
        }
        length.with_plies(least, most)
    }

    fn wins_within(&mut self, position: &Position, side: Color, plies: u32) -> Option<bool> {
        self.moves.clear();
        dispatch!(cpu => cpu.run(#[inline(always)] || self.wins(cpu, position, side, plies)))
    }

    /// The plies that a position has after progress. Even with no limit, they are not known to be enough.
    #[inline(always)]
    fn limit(&self, position: &Position) -> u32 {
        self.set.limit(Material::of(position)).min(ENDLESS - 1)
    }

    #[inline(always)]
    fn recall(&self, position: &Position, side: Color) -> (u32, u32) {
        let known = self.known.as_ref().and_then(|known| known.get(&(position.key(), side)));
        known.copied().unwrap_or((0, ENDLESS))
    }

    /// Whether `side` wins, with the next progress in so many plies.
    #[inline(always)]
    fn wins(&mut self, cpu: impl Cpu, position: &Position, side: Color, plies: u32) -> Option<bool> {
        match self.set.rules().outcome(position) {
            Some(outcome) => return Some(outcome.winner == Some(side)),
            None if plies == 0 => return Some(false),
            None => {}
        }
        let (too_few, enough) = self.recall(position, side);
        if plies <= too_few || plies >= enough {
            return Some(plies >= enough);
        }
        if !self.set.leaves_out(position) {
            self.count_node()?;
            let entry = self.set.entry(position, plies)?;
            let is_won = entry.wdl == if position.side() == side { Wdl::Win } else { Wdl::Loss };
            if !is_won || plies < entry.least || plies >= entry.most {
                return Some(is_won && plies >= entry.most);
            }
        }
        let wins = match position.has_ban() {
            true => self.wins_with_bans(cpu, position, side, plies)?,
            false => self.wins_by_moves(cpu, position, side, plies)?,
        };
        if let Some(known) = &mut self.known {
            let known = known.entry((position.key(), side)).or_insert((too_few, enough));
            *known = if wins { (known.0, known.1.min(plies)) } else { (plies, known.1) };
        }
        Some(wins)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Option<()> {
        if self.nodes >= self.most_nodes {
            return None;
        }
        self.budget.spend()?;
        self.nodes += 1;
        Some(())
    }

    fn wins_unbanned(&mut self, cpu: impl Cpu, position: &Position, side: Color, plies: u32) -> Option<bool> {
        cpu.run(
            #[inline(always)]
            || self.wins(cpu, &position.without_bans(), side, plies),
        )
    }

    /// A ban only hurts. A side that cannot win without its own cannot with it, and one that beats an
    /// enemy without one beats him with one.
    fn wins_with_bans(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        side: Color,
        plies: u32,
    ) -> Option<bool> {
        if let Some(banned) = position.sole_banned_side() {
            let unbanned = self.wins_unbanned(cpu, position, side, plies)?;
            return if unbanned == (side != banned) {
                Some(unbanned)
            } else {
                self.wins_by_moves(cpu, position, side, plies)
            };
        }
        let (duels, duel) = (&self.set.duels, Duel::new(position, side));
        if plies < self.limit(position) {
            return self.wins_by_moves(cpu, position, side, plies);
        }
        let search =
            || self.wins_by_moves(cpu, position, side, plies).inspect(|&wins| duels.remember(duel, wins));
        duels.recall(duel).or_else(search)
    }

    /// One move must win for `side`, and all for its opponent. A new ban makes the search longer,
    /// so those moves come last, and last of all those that would fail were there no bans.
    fn wins_by_moves(&mut self, cpu: impl Cpu, position: &Position, side: Color, plies: u32) -> Option<bool> {
        cpu.run(
            #[inline(always)]
            || {
                let (set, first, is_own_turn) = (self.set, self.moves.len(), position.side() == side);
                set.rules().for_each_move(
                    position,
                    #[inline(always)]
                    |mv| self.moves.push((mv, 0)),
                );
                let (mut next, mut wins) = (first, !is_own_turn);
                while wins != is_own_turn
                    && let Some(&(mv, delays)) = self.moves.get(next)
                {
                    next += 1;
                    let child = position.play(mv);
                    let plies = if child.idle_plies() == 0 { self.limit(&child) } else { plies - 1 };
                    match delays {
                        0 if mv.is_shuttle() => self.moves.push((mv, 1)),
                        1 if self.wins_unbanned(cpu, &child, side, plies)? != is_own_turn => {
                            self.moves.push((mv, 2))
                        }
                        _ => wins = self.wins(cpu, &child, side, plies)?,
                    }
                }
                self.moves.truncate(first);
                Some(wins)
            },
        )
    }
}
