//! Proving the value of a position with men in hand, by searching down to the tables.

use std::collections::HashMap;

use super::Wdl;
use super::budget::Budget;
use super::set::TableSet;
use crate::cpu::{Cpu, dispatch};
use crate::rules::{Move, Point, Position, Rules};

/// With fewer men in the two hands, proving a position again is cheaper than remembering it.
const REMEMBERED_HANDS: u32 = 4;
/// What fits in about 4 MB.
const MOST_REMEMBERED: usize = 200_000;
const KILLER_BONUS: i32 = 7;

/// An alpha-beta search whose only values are win, draw and loss.
pub(crate) struct Prover<'a> {
    tables: &'a TableSet,
    budget: Budget<'a>,
    /// The least and the most that a position can be worth, by its class under symmetry.
    bounds: HashMap<u64, (Wdl, Wdl)>,
    /// The moves of each position on the path, with their priorities.
    moves: Vec<(i32, Move)>,
    /// By the men in both hands: the move that last did what was needed.
    killers: [Option<Move>; Point::COUNT + 1],
    pub nodes: u64,
    pub hits: u64,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(tables: &'a TableSet, budget: Budget<'a>) -> Self {
        Self {
            tables,
            budget,
            bounds: HashMap::new(),
            moves: Vec::new(),
            killers: [None; _],
            nodes: 0,
            hits: 0,
        }
    }

    /// The position's value, or `None` if a table is missing or the caller gave up.
    pub(crate) fn value(&mut self, position: &Position) -> Option<Wdl> {
        dispatch!(cpu => {
            let stored = cpu.run(#[inline(always)] || self.look_up(position));
            if stored.is_some() || !self.tables.is_before_tables(position) || !self.tables.reaches(position) {
                return stored;
            }
            self.moves.clear();
            Some(if !self.gets(cpu, position, Wdl::Draw)? {
                Wdl::Loss
            } else if self.gets(cpu, position, Wdl::Win)? {
                Wdl::Win
            } else {
                Wdl::Draw
            })
        })
    }

    #[inline(always)]
    fn look_up(&mut self, position: &Position) -> Option<Wdl> {
        self.tables.wdl(position).inspect(|_| self.hits += 1)
    }

    /// Whether the mover gets at least `target`, which is a draw or a win.
    fn gets(&mut self, cpu: impl Cpu, position: &Position, target: Wdl) -> Option<bool> {
        cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                self.nodes += 1;
                if let Some(gets) = self.tables.gets(position, target) {
                    self.hits += 1;
                    return Some(gets);
                }
                match position.mover_hand() + position.opponent_hand() {
                    0 if !position.has_customs() => None,
                    REMEMBERED_HANDS.. => self.remembering(cpu, position, target),
                    _ => self.some_move_gets(cpu, position, target),
                }
            },
        )
    }

    #[inline(always)]
    fn remembering(&mut self, cpu: impl Cpu, position: &Position, target: Wdl) -> Option<bool> {
        let class = self.tables.rules().board().class(position);
        let (least, most) = self.bounds.get(&class).copied().unwrap_or((Wdl::Loss, Wdl::Win));
        if least >= target || most < target {
            return Some(least >= target);
        }
        let gets = self.some_move_gets(cpu, position, target)?;
        if self.bounds.len() >= MOST_REMEMBERED {
            self.bounds.clear();
        }
        self.bounds.insert(class, if gets { (target, most) } else { (least, -refutation(target)) });
        Some(gets)
    }

    #[inline(always)]
    fn some_move_gets(&mut self, cpu: impl Cpu, position: &Position, target: Wdl) -> Option<bool> {
        let (rules, first) = (self.tables.rules(), self.moves.len());
        let stage = (position.mover_hand() + position.opponent_hand()) as usize;
        let bonus = |mv| KILLER_BONUS * i32::from(Some(mv) == self.killers[stage]);
        rules.for_each_move(
            position,
            #[inline(always)]
            |mv| self.moves.push((priority(rules, position, mv) + bonus(mv), mv)),
        );
        let mut gets = false;
        while !gets && let Some(best) = (first..self.moves.len()).max_by_key(|&i| self.moves[i].0) {
            let (_, mv) = self.moves.swap_remove(best);
            gets = !self.gets(cpu, &position.play(mv), refutation(target))?;
            self.killers[stage] = if gets { Some(mv) } else { self.killers[stage] };
        }
        self.moves.truncate(first);
        Some(gets)
    }
}

/// What the opponent needs in order to keep the mover from `target`.
fn refutation(target: Wdl) -> Wdl {
    if target == Wdl::Win { Wdl::Draw } else { Wdl::Win }
}

/// How likely a move is to be the best: it takes a man, leaves the opponent no mill to close,
/// threatens one, and keeps more room to slide than it leaves.
#[inline(always)]
fn priority(rules: &Rules, position: &Position, mv: Move) -> i32 {
    let (board, child) = (rules.board(), position.play(mv));
    let empty = rules.empty(&child);
    let threats = |men| (board.closers(men) & empty).len().min(2) as i32;
    let room = |men| (board.neighbours(men) & empty).len() as i32;
    let (ours, theirs) = (child.opponent(), child.mover());
    let their_threats = threats(theirs).min(child.mover_hand() as i32);
    12 * i32::from(mv.is_capture()) + 3 * threats(ours) - 10 * their_threats + 2 * (room(ours) - room(theirs))
}
