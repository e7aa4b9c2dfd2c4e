//! One thread of a search: its state, and its count of nodes against the limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::hash::HashTable;
use super::history::{Context, History, landing};
use super::order::{Clues, MoveStack, Picker};
use super::path::{Path, hash_key};
use super::score::{MAX_EVAL, MAX_PLY, TABLE_WIN, Value, mated_at};
use super::timer::Timer;
use super::{Job, Stats};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::params::{Param, Params};
use crate::rules::{Bitboard, Move, Position, Rules};

/// The nodes between two looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 512;

/// What a thread keeps from one search to the next: its history, and buffers to use again.
#[derive(Debug)]
pub struct Workspace {
    pub(super) history: History,
    pub(super) moves: MoveStack,
    /// For each ply, the best line from there, last move first.
    pub(super) lines: [Vec<Move>; MAX_PLY + 1],
}

impl Workspace {
    pub fn new() -> Self {
        Self { history: History::EMPTY, moves: Vec::new(), lines: std::array::from_fn(|_| Vec::new()) }
    }

    pub fn clear(&mut self) {
        self.history = History::EMPTY;
    }

    /// Makes the best line at `ply` the move followed by the best line of its child.
    pub(super) fn extend_line(&mut self, ply: usize, mv: Move) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }
}

/// What the threads of a search tell each other.
#[derive(Debug, Default)]
pub struct Team {
    dismissed: AtomicBool,
    nodes: AtomicU64,
    tbhits: AtomicU64,
}

impl Team {
    /// A guard that stops all threads when it is dropped.
    pub fn dismiss_on_drop(&self) -> impl Drop {
        struct Dismissal<'a>(&'a AtomicBool);
        impl Drop for Dismissal<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Dismissal(&self.dismissed)
    }
}

/// The search has been cut short, and the value being worked on means nothing.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub struct Worker<'a, C, E> {
    pub cpu: C,
    pub job: &'a Job<'a>,
    pub space: &'a mut Workspace,
    pub evaluator: E,
    pub hash: HashTable<'a>,
    pub timer: Timer,
    pub path: Path,
    // Copies of the job's, which save the nodes a pointer to follow.
    pub rules: Rules,
    pub params: Params,
    /// Whether no move may be pruned or reduced, as a proof that there is no mate requires.
    pub exhaustive: bool,
    /// Where the move that led to each ply went, shifted by one so that the root has two.
    landings: [u8; MAX_PLY + 2],
    team: &'a Team,
    /// Positions found in tables that the team has not been told of.
    pub tbhits: u64,
    pub nodes: u64,
    /// The part of `nodes` that the team has been told of.
    published: u64,
    next_poll: u64,
    pub seldepth: usize,
}

impl<'a, C: Cpu, E: Evaluator> Worker<'a, C, E> {
    pub fn new(
        cpu: C,
        job: &'a Job,
        team: &'a Team,
        hash: HashTable<'a>,
        space: &'a mut Workspace,
        mut evaluator: E,
        timer: Timer,
    ) -> Self {
        evaluator.set_root(job.game.position());
        space.moves.clear();
        space.history.killers.fill(None);
        Self {
            cpu,
            job,
            space,
            evaluator,
            hash,
            timer,
            path: Path::new(job.game),
            rules: *job.game.rules(),
            params: job.params.clone(),
            // A game without captures is small enough to search in full.
            exhaustive: job.limits.mate.is_some() || job.game.rules().line_wins(),
            landings: [0; MAX_PLY + 2],
            team,
            tbhits: 0,
            nodes: 0,
            published: 0,
            // The first look comes late enough for even a search with no time to see a ply ahead.
            next_poll: POLL_INTERVAL.min(job.limits.nodes.unwrap_or(u64::MAX)),
            seldepth: 0,
        }
    }

    /// Counts a step from `parent`, at `ply`, and returns the position that it leads to.
    #[inline(always)]
    pub fn step(&mut self, ply: usize, parent: &Position, mv: Option<Move>) -> Result<Position, Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply + 1);
        self.landings[ply + 2] = landing(mv) as u8;
        self.evaluator.on_move(ply, parent, mv);
        Ok(match mv {
            Some(mv) => parent.play(mv),
            None => parent.pass(),
        })
    }

    /// Looks at everything that can end the search early.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.publish();
        let left = self.job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.team.nodes.load(Relaxed));
        self.next_poll = self.nodes + left.min(POLL_INTERVAL);
        let told = self.job.signals.is_stopped() || self.team.dismissed.load(Relaxed);
        if told || left == 0 || self.timer.is_up(self.job.signals) { Err(Stopped) } else { Ok(()) }
    }

    pub fn publish(&mut self) {
        self.team.nodes.fetch_add(self.nodes - self.published, Relaxed);
        self.team.tbhits.fetch_add(std::mem::take(&mut self.tbhits), Relaxed);
        self.published = self.nodes;
    }

    pub fn stats(&mut self) -> Stats {
        self.publish();
        Stats {
            nodes: self.team.nodes.load(Relaxed),
            tbhits: self.team.tbhits.load(Relaxed),
            hashfull: self.hash.fullness(),
            time: self.timer.elapsed(),
        }
    }

    /// The value of a position that needs no search: one that is over, or drawn by its past.
    #[inline(always)]
    pub fn settled(&mut self, ply: usize, position: &Position) -> Option<Value> {
        let drawn = match self.rules.outcome(position) {
            // A move can only end the game against the side that is to move next.
            Some(outcome) if outcome.winner.is_some() => return Some(mated_at(ply)),
            Some(_) => true,
            None => self.path.is_draw(&self.rules, ply, position),
        };
        if !drawn && let Some(value) = self.look_up(ply, position) {
            return Some(value);
        }
        let contempt = self.params[Param::Contempt];
        drawn.then_some(if ply.is_multiple_of(2) { -contempt } else { contempt })
    }

    /// The tables' value of a position that a capture or the last placement has just reached. A
    /// search for a mate needs lengths, so it goes without.
    #[inline(always)]
    fn look_up(&mut self, ply: usize, position: &Position) -> Option<Value> {
        let tables = self
            .job
            .tables
            .filter(|_| position.idle_plies() == 0 && !position.is_placing() && !self.exhaustive)?;
        let wdl = self.cpu.run(
            #[inline(always)]
            || tables.wdl(self.cpu, position),
        )?;
        self.tbhits += 1;
        Some(wdl.sign() * (TABLE_WIN - ply as Value))
    }

    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> Value {
        self.evaluator.evaluate(&self.rules, ply, position).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// A position's key in the hash. A proof must not lean on what a selective search has stored.
    #[inline(always)]
    pub fn key(&self, position: &Position) -> u64 {
        hash_key(&self.rules, position) ^ u64::from(self.exhaustive)
    }

    #[inline(always)]
    pub fn context(&self, ply: usize, position: &Position) -> Context {
        let (before_last, last) = (self.landings[ply].into(), self.landings[ply + 1].into());
        Context { side: position.side(), last, before_last }
    }

    /// The move stack, and the clues by which to order the moves of the position at `ply`.
    #[inline(always)]
    pub fn ordering<'s>(
        &'s mut self,
        ply: usize,
        position: &'s Position,
        threats: Bitboard,
    ) -> (&'s mut MoveStack, Clues<'s>) {
        let context = self.context(ply, position);
        let Workspace { history, moves, .. } = &mut *self.space;
        let killer = history.killers[ply];
        (
            moves,
            Clues { rules: &self.rules, params: &self.params, history, position, context, killer, threats },
        )
    }

    /// All moves of the root, in the order of a node that knows nothing of it.
    pub fn ordered_moves(&mut self, root: &Position) -> Vec<Move> {
        let hash_move = self.hash.probe(self.key(root)).and_then(|entry| entry.best());
        let threats = crate::eval::patterns::threats(&self.rules, root);
        let (stack, clues) = self.ordering(0, root, threats);
        let mut picker = Picker::new(stack, None);
        let mut moves: Vec<_> = std::iter::from_fn(|| picker.next(stack, &clues)).collect();
        picker.finish(stack);
        moves.sort_by_key(|&mv| Some(mv) != hash_move);
        moves
    }
}
