//! Retrograde analysis of a table together with the one that its quiet moves lead to.

use std::io;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::SolveError;
use super::rows::Rows;
use super::seed::{self, Schedule, Seeding, Smaller};
use super::step::{self, Post, Step};
use crate::cpu::{Cpu, dispatch, prefetch_all};
use crate::memory::Zeroed;
use crate::rules::Rules;
use crate::tables::Stats;
use crate::tables::index::{Material, distinct_positions};
use crate::tables::value::Value;

/// A solved table in memory.
pub(super) struct Solved {
    pub stats: Stats,
    pub values: Zeroed<Value>,
}

/// The rows of one table. They hold its values, and the counters of the other table's positions,
/// whose moves lead into it.
pub(super) struct Half {
    table: Material,
    rows: Rows,
    counters: Zeroed<i8>,
    schedules: Vec<Schedule>,
}

impl Half {
    /// Counts the moves that lead into `table`. The captures among them lead to `smaller`.
    pub(super) fn seed(rules: Rules, table: Material, smaller: Option<Smaller>) -> io::Result<Self> {
        let rows = Rows::new(rules, table);
        let mut counters = Zeroed::new(rows.layout.len())?;
        let seeding = Seeding::new(&rows, smaller);
        let buckets = counters.par_chunks_mut(rows.bucket_slots()).enumerate();
        let schedules = buckets
            .map_init(seed::Scratch::default, |scratch, (bucket, counters)| {
                dispatch!(cpu => cpu.run(#[inline(always)] || seeding.bucket(cpu, bucket, counters, scratch)))
            })
            .collect();
        Ok(Self { table, rows, counters, schedules })
    }

    fn last_scheduled(&self) -> u32 {
        self.schedules.iter().map(Vec::len).max().unwrap_or(0) as u32
    }
}

/// One thread's letters to one half, and its working memory.
struct Desk {
    post: Post,
    scratch: Box<step::Scratch>,
}

/// A half while it is being solved.
struct Work {
    counters: Zeroed<i8>,
    values: Zeroed<Value>,
    schedules: Vec<Schedule>,
    /// Each thread's letters from the last ply.
    inbox: Vec<Post>,
    /// Each thread's letters from this ply, to the other half.
    desks: Vec<Mutex<Desk>>,
}

impl Work {
    /// Decides the positions that end in `plies`, and returns how many there are.
    fn step(&mut self, plies: u32, rows: &Rows, sibling: &Rows) -> u64 {
        let (slots, inbox, desks) = (rows.bucket_slots(), &self.inbox, &self.desks);
        let buckets =
            (self.counters.par_chunks_mut(slots), self.values.par_chunks_mut(slots), &mut self.schedules);
        let solve_bucket = |(bucket, (counters, values, schedule)): (
            usize,
            (&mut [i8], &mut [Value], &mut Schedule),
        )| {
            let due = schedule.get_mut(plies as usize).map(std::mem::take).unwrap_or_default();
            // Once most cache lines will be touched, streaming them in beats missing each.
            if inbox.iter().map(|post| post[bucket].len()).sum::<usize>() * 256 > counters.len() {
                prefetch_all(counters);
            }
            let desk = &desks[rayon::current_thread_index().unwrap_or(0)];
            let Desk { post, scratch } = &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
            dispatch!(cpu => cpu.run(#[inline(always)] || {
                let rows_here = rows.bucket(bucket);
                let mut step = Step { cpu, plies, rows, bucket: rows_here, counters, values, sibling, post, scratch, decided: 0 };
                for post in inbox {
                    step.receive(&post[bucket]);
                }
                step.capture(&due);
                step.decided
            }))
        };
        buckets.into_par_iter().enumerate().map(solve_bucket).sum()
    }
}

/// Hands each half the letters written to it, and its emptied ones back to the writer.
fn deliver(works: &mut [Work]) {
    for to in 0..works.len() {
        let mut inbox = std::mem::take(&mut works[to].inbox);
        let from = works.len() - 1 - to;
        for (post, desk) in inbox.iter_mut().zip(&mut works[from].desks) {
            post.iter_mut().for_each(Vec::clear);
            std::mem::swap(post, &mut desk.get_mut().unwrap_or_else(PoisonError::into_inner).post);
        }
        works[to].inbox = inbox;
    }
}

/// Solves the two halves of a pair, or the one half of a table with equal sides.
/// `advance` hears how many positions each ply has decided.
pub(super) fn solve(halves: Vec<Half>, mut advance: impl FnMut(u64)) -> Result<Vec<Solved>, SolveError> {
    let last_scheduled = halves.iter().map(Half::last_scheduled).max().unwrap_or(0);
    let mut stats: Vec<_> = halves
        .iter()
        .map(|half| Stats::drawn(half.table, distinct_positions(half.rows.rules.board(), half.table)))
        .collect();
    let buckets: Vec<_> = halves.iter().map(|half| half.rows.buckets()).collect();
    let (mut rows, mut works) = (Vec::new(), Vec::new());
    for (half, &sibling_buckets) in halves.into_iter().zip(buckets.iter().rev()) {
        let threads = 0..rayon::current_num_threads();
        let desk =
            |_| Mutex::new(Desk { post: vec![Vec::new(); sibling_buckets], scratch: step::Scratch::new() });
        works.push(Work {
            values: Zeroed::new(half.counters.len()).map_err(SolveError::Memory)?,
            counters: half.counters,
            schedules: half.schedules,
            inbox: vec![vec![Vec::new(); half.rows.buckets()]; threads.len()],
            desks: threads.map(desk).collect(),
        });
        rows.push(half.rows);
    }
    for plies in 0.. {
        let mut decided = 0;
        for (own, work) in works.iter_mut().enumerate() {
            let other = rows.len() - 1 - own;
            let count = work.step(plies, &rows[own], &rows[other]);
            if count > 0 && plies > Value::MAX_PLIES {
                return Err(SolveError::TooLong(stats[other].material));
            }
            stats[other].decide(plies, count);
            decided += count;
        }
        if decided == 0 && plies >= last_scheduled {
            break;
        }
        advance(decided);
        deliver(&mut works);
    }
    Ok(stats.into_iter().zip(works).map(|(stats, work)| Solved { stats, values: work.values }).collect())
}
