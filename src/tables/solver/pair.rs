//! Retrograde analysis of a table together with the one that its quiet moves lead to.

use std::io;
use std::sync::{Mutex, PoisonError};

use bytemuck::zeroed_box;
use rayon::prelude::*;

use super::SolveError;
use super::agenda::Agenda;
use super::flights::Flights;
use super::post::Post;
use super::publish::{self, Publisher};
use super::rows::Rows;
use super::seed::{self, Seeding, Smaller};
use super::step::{self, Step};
use crate::cpu::{Cpu, dispatch, outlined, prefetch_all};
use crate::native::memory::Zeroed;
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
    agendas: Vec<Agenda>,
}

impl Half {
    /// Counts the moves that lead into `table`. The captures among them lead to `smaller`.
    pub(super) fn seed(rules: Rules, table: Material, smaller: Option<Smaller>) -> io::Result<Self> {
        let rows = Rows::new(rules, table);
        let mut counters = Zeroed::new(rows.layout.len())?;
        let seeding = Seeding::new(&rows, smaller);
        let buckets = counters.par_chunks_mut(rows.bucket_slots()).enumerate();
        let agendas = buckets
            .map_init(seed::Scratch::default, |scratch, (bucket, counters)| {
                dispatch!(cpu => seeding.bucket(cpu, bucket, counters, scratch))
            })
            .collect();
        Ok(Self { table, rows, counters, agendas })
    }

    fn last_scheduled(&self) -> u32 {
        self.agendas.iter().map(Agenda::plies).max().unwrap_or(0)
    }
}

/// One thread's letters to one half, and its working memory.
struct Desk {
    post: Post,
    stepping: Box<step::Scratch>,
    publishing: Box<publish::Scratch>,
}

/// A half while it is being solved.
struct Work {
    counters: Zeroed<i8>,
    values: Zeroed<Value>,
    /// By bucket.
    agendas: Vec<Agenda>,
    flights: Vec<Flights>,
    /// Each thread's letters from the last ply.
    inbox: Vec<Post>,
    /// Each thread's letters from this ply, to the other half.
    desks: Vec<Mutex<Desk>>,
}

/// What one bucket has of its half's work.
type Share<'a> = (&'a mut [i8], &'a mut [Value], &'a mut Agenda, &'a mut Flights);

impl Work {
    fn new(half: Half, sibling_buckets: usize) -> io::Result<(Rows, Self)> {
        let Half { rows, counters, agendas, .. } = half;
        let threads = 0..rayon::current_num_threads();
        let desk = |post| Mutex::new(Desk { post, stepping: zeroed_box(), publishing: zeroed_box() });
        let flights =
            |number| dispatch!(cpu => outlined!(cpu, Flights::new(cpu, &rows, rows.bucket(number))));
        let work = Self {
            values: Zeroed::new(counters.len())?,
            counters,
            agendas,
            flights: (0..rows.buckets()).into_par_iter().map(flights).collect(),
            inbox: threads.clone().map(|_| Post::new(rows.buckets())).collect::<Result<_, _>>()?,
            desks: threads.map(|_| Post::new(sibling_buckets).map(desk)).collect::<Result<_, _>>()?,
        };
        Ok((rows, work))
    }

    /// Decides the positions that end in `plies`, and returns how many there are.
    fn step(&mut self, plies: u32, rows: &Rows, sibling: &Rows) -> io::Result<u64> {
        let (slots, inbox, desks) = (rows.bucket_slots(), &self.inbox, &self.desks);
        let (counters, values) = (self.counters.par_chunks_mut(slots), self.values.par_chunks_mut(slots));
        let buckets = (counters, values, &mut self.agendas, &mut self.flights).into_par_iter().enumerate();
        let solve_bucket = |(number, (counters, values, agenda, flights)): (_, Share)| {
            let (lost, mills) = agenda.take_due(plies);
            let pages = || inbox.iter().flat_map(|post| post.pages(number));
            // Once most cache lines will be touched, streaming them in beats missing each.
            if (mills.len() + pages().map(<[_]>::len).sum::<usize>()) * 256 > counters.len() {
                prefetch_all(counters);
                flights.prefetch();
            }
            let desk = &desks[rayon::current_thread_index().unwrap_or(0)];
            let Desk { post, stepping, publishing } =
                &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
            let bucket = rows.bucket(number);
            dispatch!(cpu => {
                let publisher = Publisher { cpu, rows, bucket, sibling, post, scratch: publishing, published: 0 };
                let mut step = Step { cpu, plies, rows, bucket, counters, flights, values, publisher, scratch: stepping };
                step.publisher.publish(&lost)?;
                step.receive(pages())?;
                step.capture(&mills)?;
                Ok(step.publisher.published)
            })
        };
        buckets.map(solve_bucket).sum()
    }
}

/// Hands each half the letters written to it, and its emptied ones back to the writer.
fn deliver(works: &mut [Work]) {
    for to in 0..works.len() {
        let mut inbox = std::mem::take(&mut works[to].inbox);
        let from = works.len() - 1 - to;
        for (post, desk) in inbox.iter_mut().zip(&mut works[from].desks) {
            post.clear();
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
    let begun =
        halves.into_iter().zip(buckets.into_iter().rev()).map(|(half, buckets)| Work::new(half, buckets));
    let (rows, mut works): (Vec<_>, Vec<_>) = begun.collect::<Result<_, _>>().map_err(SolveError::Memory)?;
    for plies in 0.. {
        let mut decided = 0;
        for (own, work) in works.iter_mut().enumerate() {
            let other = rows.len() - 1 - own;
            let count = work.step(plies, &rows[own], &rows[other]).map_err(SolveError::Memory)?;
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
