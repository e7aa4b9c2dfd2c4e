//! One thread of a search: its state, and its count of nodes against the limits.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::glance::Glances;
use super::hash::HashTable;
use super::history::{Context, History, landing};
use super::order::{Clues, MoveList, Picker};
use super::path::{Path, hash_key};
use super::prune::without_pruning;
use super::score::{MAX_PLY, TABLE_WIN, Value};
use super::tablebase::Tablebase;
use super::timer::Timer;
use super::{Job, Stats};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Survey, Terrain};
use crate::params::Params;
use crate::rules::{Move, Position, Rules};

/// The nodes between two looks at the clock and the signals: about a tenth of a millisecond.
const POLL_INTERVAL: u64 = 512;

/// What a thread keeps from one search to the next: its history, and buffers to use again.
#[derive(Debug)]
pub struct Workspace {
    pub(super) history: History,
    pub(super) glances: Glances,
    pub(super) lists: [MoveList; MAX_PLY],
    /// For each ply, the best line from there, last move first.
    pub(super) lines: [Vec<Move>; MAX_PLY + 1],
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            history: History::EMPTY,
            glances: Glances::new(),
            lists: [const { MoveList::new() }; MAX_PLY],
            lines: std::array::from_fn(|_| Vec::new()),
        }
    }

    /// Forgets the evaluations, which other rules or weights would change.
    pub fn forget_evaluations(&mut self) {
        self.glances = Glances::new();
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
    pub timer: Timer<'a>,
    pub path: Path,
    // Copies of the job's, which save the nodes a pointer to follow.
    pub terrain: &'a Terrain,
    pub rules: Rules,
    pub params: Params,
    /// Keeps a search that prunes nothing from leaning on what others have left in the hash.
    salt: u64,
    tables: Option<&'a dyn Tablebase>,
    /// Where the move that led to each ply went.
    landings: [u8; MAX_PLY],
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
        evaluator: E,
        timer: Timer<'a>,
    ) -> Self {
        // A mate must not be missed, and a game without captures is small enough to search in full.
        let exhaustive = job.limits.mate.is_some() || job.game.rules().line_wins();
        Self {
            cpu,
            job,
            space,
            evaluator,
            hash,
            timer,
            path: Path::new(job.game),
            terrain: &job.terrain,
            rules: *job.game.rules(),
            params: if exhaustive { without_pruning(job.params) } else { job.params.clone() },
            salt: exhaustive.into(),
            // A search for a mate needs lengths, which the tables do not give here.
            tables: job.tables.filter(|_| !exhaustive),
            landings: [0; MAX_PLY],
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
    pub fn step(&mut self, ply: usize, parent: &Position, mv: Move) -> Result<Position, Stopped> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply + 1);
        self.landings[(ply + 1) % MAX_PLY] = landing(mv) as u8;
        Ok(parent.play(mv))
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

    /// The tables' value of a position that a capture or the last placement has just reached.
    #[inline(always)]
    pub fn look_up(&mut self, ply: usize, position: &Position) -> Option<Value> {
        let tables = self.tables.filter(|_| position.idle_plies() == 0 && !position.is_placing())?;
        let wdl = tables.probe(position)?;
        self.tbhits += 1;
        Some(wdl.sign() * (TABLE_WIN - ply as Value))
    }

    /// A position's key in the hash.
    #[inline(always)]
    pub fn key(&self, position: &Position) -> u64 {
        hash_key(&self.rules, position) ^ self.salt
    }

    #[inline(always)]
    pub fn context(&self, ply: usize, position: &Position) -> Context {
        Context { side: position.side(), last: self.landings[ply % MAX_PLY].into() }
    }

    /// The next move of the surveyed position at `ply`.
    #[inline(always)]
    pub fn pick(&mut self, picker: &mut Picker, ply: usize, survey: &Survey) -> Option<Move> {
        let context = self.context(ply, survey.position);
        let Workspace { history, lists, .. } = &mut *self.space;
        picker.next(&mut lists[ply % MAX_PLY], &Clues { rules: &self.rules, survey, history, context })
    }
}
