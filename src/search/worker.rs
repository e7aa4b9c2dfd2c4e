//! One thread of a search: its state, and its count of nodes against the limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::hash::HashTable;
use super::history::{Context, History, destination};
use super::order::{MoveList, MovePicker, MoveSource};
use super::path::Path;
use super::prune::without_pruning;
use super::score::{MAX_PLY, Value, Window};
use super::static_eval::{Need, StaticEval};
use super::tablebase::Tablebase;
use super::timer::Timer;
use super::{Job, Stats};
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::params::Params;
use crate::patterns::{BoardMasks, Patterns};
use crate::rules::{Color, Move, Position, Rules};

/// The nodes between two looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 512;
const BLACK_SALT: u64 = 0x9E37_79B9_7F4A_7C14;

/// What a thread keeps from one search to the next: its history, and buffers to use again.
#[derive(Debug)]
pub struct Workspace {
    pub(super) history: History,
    pub(super) lists: [MoveList; MAX_PLY],
    /// For each ply, the best line from there, last move first.
    pub(super) lines: [Vec<Move>; MAX_PLY + 1],
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            history: History::EMPTY,
            lists: [const { MoveList::new() }; MAX_PLY],
            lines: std::array::from_fn(|_| Vec::new()),
        }
    }

    pub fn forget_history(&mut self) {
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
pub struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
    tbhits: AtomicU64,
}

impl Shared {
    /// A guard that stops all threads when it is dropped.
    pub fn stop_on_drop(&self) -> impl Drop {
        struct StopGuard<'a>(&'a AtomicBool);
        impl Drop for StopGuard<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        StopGuard(&self.stopped)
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
    pub timer: Timer<'a>,
    pub path: Path,
    // Copied from the job, which saves each node an indirection.
    pub masks: &'a BoardMasks,
    pub rules: Rules,
    pub params: Params,
    /// Mixed into the keys, so that a search without pruning trusts no entry of one with it, and one
    /// that plays safe for one side none of one for the other.
    pub salt: u64,
    tables: Option<Tablebase<'a>>,
    /// Where the move that led to each ply went.
    destinations: [u8; MAX_PLY],
    shared: &'a Shared,
    /// Positions found in tables that the other threads have not been told of.
    pub tbhits: u64,
    pub nodes: u64,
    /// The part of `nodes` that the other threads have been told of.
    published: u64,
    next_poll: u64,
    pub seldepth: usize,
}

impl<'a, C: Cpu, E: Evaluator> Worker<'a, C, E> {
    pub fn new(
        cpu: C,
        job: &'a Job,
        shared: &'a Shared,
        hash: HashTable<'a>,
        space: &'a mut Workspace,
        evaluator: E,
        timer: Timer<'a>,
    ) -> Self {
        // A mate must not be missed, and a game without captures is small enough to search in full.
        let exhaustive = job.limits.mate.is_some() || job.game.rules().line_wins();
        let is_for_black = evaluator.takes_sides() && job.game.position().side() == Color::Black;
        Self {
            cpu,
            job,
            space,
            evaluator,
            hash,
            timer,
            path: Path::new(job.game),
            masks: &job.masks,
            rules: *job.game.rules(),
            params: if exhaustive { without_pruning(job.params) } else { job.params.clone() },
            salt: u64::from(exhaustive) ^ if is_for_black { BLACK_SALT } else { 0 },
            // A search for a mate needs lengths, which the tables do not give here.
            tables: job.tables.filter(|_| !exhaustive),
            destinations: [0; MAX_PLY],
            shared,
            tbhits: 0,
            nodes: 0,
            published: 0,
            // The first look comes late enough for even a search with no time to see a ply ahead.
            next_poll: POLL_INTERVAL.min(job.limits.nodes.unwrap_or(u64::MAX)),
            seldepth: 0,
        }
    }

    /// Counts a move at `ply`. The caller plays it, which spares a copy of the position.
    #[inline(always)]
    pub fn count_move(&mut self, ply: usize, mv: Move) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply + 1);
        self.destinations[(ply + 1) % MAX_PLY] = destination(mv) as u8;
        Ok(())
    }

    /// Looks at everything that can end the search early.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.publish();
        let left = self.job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.shared.nodes.load(Relaxed));
        self.next_poll = self.nodes + left.min(POLL_INTERVAL);
        let told = self.job.signals.is_stopped() || self.shared.stopped.load(Relaxed);
        if told || left == 0 || self.timer.is_up(self.job.signals) { Err(Stopped) } else { Ok(()) }
    }

    pub fn publish(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.published, Relaxed);
        self.shared.tbhits.fetch_add(std::mem::take(&mut self.tbhits), Relaxed);
        self.published = self.nodes;
    }

    pub fn stats(&mut self) -> Stats {
        self.publish();
        Stats {
            nodes: self.shared.nodes.load(Relaxed),
            tbhits: self.shared.tbhits.load(Relaxed),
            hashfull: self.hash.fullness(),
            time: self.timer.elapsed(),
        }
    }

    /// The tables' value of a position that a capture or the last placement has just reached.
    #[inline(always)]
    pub fn probe_tables(&mut self, ply: usize, position: &Position, window: Window) -> Option<Value> {
        let tables = self.tables.filter(|_| position.idle_plies() == 0 && !position.is_placing())?;
        tables.probe(position, ply, window, &mut self.tbhits)
    }

    #[inline(always)]
    pub fn static_eval(&self, position: &Position, need: Need) -> StaticEval {
        let Self { cpu, evaluator, rules, masks, hash, .. } = self;
        hash.evaluations.get_or_insert_with::<E>(
            position.key() ^ self.salt,
            need,
            #[inline(always)]
            || {
                cpu.run(
                    #[inline(always)]
                    || StaticEval::of(*cpu, evaluator, rules, &Patterns::new(masks, position), need),
                )
            },
        )
    }

    /// A position's key in the hash.
    #[inline(always)]
    pub fn key(&self, position: &Position) -> u64 {
        self.path.hash_key(&self.rules, position) ^ self.salt
    }

    #[inline(always)]
    pub fn context(&self, ply: usize, position: &Position) -> Context {
        Context { side: position.side(), last: self.destinations[ply % MAX_PLY].into() }
    }

    /// The next move of the position at `ply`.
    #[inline(always)]
    pub fn pick(&mut self, picker: &mut MovePicker, ply: usize, patterns: &Patterns) -> Option<Move> {
        let context = self.context(ply, patterns.position);
        let Workspace { history, lists, .. } = &mut *self.space;
        picker.next(&mut lists[ply % MAX_PLY], &MoveSource { rules: &self.rules, patterns, history, context })
    }
}
