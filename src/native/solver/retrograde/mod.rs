//! Retrograde analysis of a pair: a table, and the one that its quiet moves lead to.
//!
//! In a row of a table one side's men stand still, so taking back a move of the other side's stays
//! within the row. `seed` counts every position's moves there, and schedules those that leave the
//! pair. Then each `pass` works back a ply from the positions decided last, a bucket of `rows` at
//! a `step`, and `send`s the positions that it decides to the `mailbox` of the other table.

mod flights;
mod key;
mod mailbox;
mod mills;
mod pass;
mod placements;
mod rows;
mod schedule;
mod seed;
mod send;
mod step;

use std::io;
use std::sync::{Mutex, PoisonError};

use bytemuck::zeroed_box;
use flights::Flights;
use mailbox::Mailbox;
pub(super) use mills::Successor;
pub(super) use pass::DTZ_WIN;
use pass::Pass;
use rayon::prelude::*;
use rows::Rows;
use schedule::Schedule;
use seed::Seeder;
pub(super) use seed::Successors;
use send::Sender;
use step::Step;

use super::dtm::Dtm;
use super::error::SolveError;
use crate::cpu::{Cpu, dispatch, outlined, prefetch_all};
use crate::native::memory::Zeroed;
use crate::rules::Rules;
use crate::tables::Material;
use crate::tables::index::distinct_positions;
use crate::tables::stamp::TableRules;
use crate::tables::table::Stats;

/// A solved table in memory.
pub(super) struct Solved {
    pub stats: Stats,
    /// Bytes of the table's metric.
    pub values: Zeroed<u8>,
}

/// The rows of one table, with the counters of the other table's positions, whose moves lead into it.
pub(super) struct Seeded {
    rows: Rows,
    counters: Zeroed<i8>,
    schedules: Vec<Schedule>,
}

impl Seeded {
    /// Counts the moves that lead into `table`, and those that lead to `successors` instead.
    pub fn new(rules: Rules, table: Material, successors: Successors) -> io::Result<Self> {
        let rows = Rows::new(rules, table);
        let mut counters = Zeroed::new(rows.layout.len())?;
        let seeder = Seeder::new(&rows, successors);
        let buckets = counters.par_chunks_mut(rows.bucket_slots()).enumerate();
        let schedules = buckets
            .map_init(
                seed::Scratch::default,
                |scratch, (bucket, counters)| dispatch!(cpu => seeder.seed(cpu, bucket, counters, scratch)),
            )
            .collect();
        Ok(Self { rows, counters, schedules })
    }

    fn last_scheduled(&self) -> u32 {
        self.schedules.iter().map(Schedule::plies).max().unwrap_or(0)
    }
}

/// What one thread has for one table.
struct Worker {
    /// By chain: its messages of this ply to the other table.
    outboxes: [Mailbox; 2],
    stepping: Box<step::Scratch>,
    sending: Box<send::Scratch>,
}

/// One table of a pair while it is being solved.
struct Half {
    counters: Zeroed<i8>,
    values: Zeroed<u8>,
    /// By bucket.
    schedules: Vec<Schedule>,
    flights: Vec<Flights>,
    /// By thread, then by chain: the messages of the last ply from the other table.
    inboxes: Vec<[Mailbox; 2]>,
    workers: Vec<Mutex<Worker>>,
}

/// What one bucket has of its half.
type Share<'a> = (&'a mut [i8], &'a mut [u8], &'a mut Schedule, &'a mut Flights);

impl Half {
    fn new(Seeded { rows, counters, schedules }: Seeded, sibling_buckets: usize) -> io::Result<(Rows, Self)> {
        let threads = 0..rayon::current_num_threads();
        let mailboxes = |buckets| io::Result::Ok([Mailbox::new(buckets)?, Mailbox::new(buckets)?]);
        let worker =
            |outboxes| Mutex::new(Worker { outboxes, stepping: zeroed_box(), sending: zeroed_box() });
        let flights = |number| dispatch!(cpu => outlined!(cpu, Flights::new(&rows, rows.bucket(number))));
        let half = Self {
            values: Zeroed::new(counters.len())?,
            counters,
            schedules,
            flights: (0..rows.buckets()).into_par_iter().map(flights).collect(),
            inboxes: threads.clone().map(|_| mailboxes(rows.buckets())).collect::<Result<_, _>>()?,
            workers: threads.map(|_| mailboxes(sibling_buckets).map(worker)).collect::<Result<_, _>>()?,
        };
        Ok((rows, half))
    }

    /// Records the positions that have arrived and, unless `is_past_limit`, decides those of the
    /// other table that follow from them. Returns how many these are.
    fn run(&mut self, pass: Pass, is_past_limit: bool, rows: &Rows, sibling: &Rows) -> io::Result<u64> {
        let (slots, inboxes, workers) = (rows.bucket_slots(), &self.inboxes, &self.workers);
        let (counters, values) = (self.counters.par_chunks_mut(slots), self.values.par_chunks_mut(slots));
        let buckets = (counters, values, &mut self.schedules, &mut self.flights).into_par_iter().enumerate();
        let solve_bucket = |(number, (counters, values, schedule, flights)): (_, Share)| {
            let mills = pass.scheduled_plies().map(|plies| schedule.take_mills(plies)).unwrap_or_default();
            let pages = || inboxes.iter().flat_map(|inbox| inbox[pass.chain()].pages(number));
            // Once most cache lines will be touched, streaming them in beats missing each.
            if (mills.len() + pages().map(<[_]>::len).sum::<usize>()) * 256 > counters.len() {
                prefetch_all(counters);
                flights.prefetch();
            }
            let worker = &workers[rayon::current_thread_index().unwrap_or(0)];
            let Worker { outboxes, stepping, sending } =
                &mut *worker.lock().unwrap_or_else(PoisonError::into_inner);
            let (bucket, outbox) = (rows.bucket(number), &mut outboxes[pass.chain()]);
            dispatch!(cpu => {
                let sender = Sender { cpu, rows, bucket, sibling, outbox, scratch: sending, sent: 0 };
                let mut step = Step { cpu, pass, rows, bucket, counters, flights, values, sender, scratch: stepping };
                if is_past_limit {
                    step.only_record(pages());
                } else {
                    step.sender.send(&schedule.take_blocked())?;
                    step.decide_by_placing()?;
                    step.receive(pages())?;
                    step.capture(&mills)?;
                }
                Ok(step.sender.sent)
            })
        };
        buckets.map(solve_bucket).sum()
    }
}

/// Hands each half the messages of a chain that were sent to it, and its emptied mailboxes back.
fn deliver(halves: &mut [Half], chain: usize) {
    for to in 0..halves.len() {
        let mut inboxes = std::mem::take(&mut halves[to].inboxes);
        let from = halves.len() - 1 - to;
        for (inbox, worker) in inboxes.iter_mut().zip(&mut halves[from].workers) {
            let outboxes = &mut worker.get_mut().unwrap_or_else(PoisonError::into_inner).outboxes;
            inbox[chain].clear();
            std::mem::swap(&mut inbox[chain], &mut outboxes[chain]);
        }
        halves[to].inboxes = inboxes;
    }
}

/// Counts the positions that a pass has decided, whose length is the greatest so far.
fn count_decided(stats: &mut Stats, pass: Pass, positions: u64) -> Result<(), SolveError> {
    let (count, longest) = match pass.wins {
        _ if positions == 0 => return Ok(()),
        _ if pass.plies > Dtm::MAX_PLIES => return Err(SolveError::TooLong(stats.material)),
        true => (&mut stats.wins, &mut stats.longest_win),
        false => (&mut stats.losses, &mut stats.longest_loss),
    };
    (*count, *longest) = (*count + positions, pass.plies);
    stats.draws -= positions;
    Ok(())
}

/// Solves the two tables of a pair, or the one table if the sides are equal. `advance` hears how
/// many positions each ply has decided.
pub(super) fn solve(
    rules: &TableRules,
    tables: Vec<Seeded>,
    mut advance: impl FnMut(u64),
) -> Result<Vec<Solved>, SolveError> {
    let (metric, limit) = (rules.metric(tables[0].rows.table), rules.idle_limit(tables[0].rows.table));
    let last_scheduled = tables.iter().map(Seeded::last_scheduled).fold(1, u32::max);
    let all_drawn = |&Seeded { rows: Rows { table: material, .. }, .. }| {
        let draws = distinct_positions(rules.rules.board(), material);
        Stats { material, wins: 0, losses: 0, draws, longest_win: 0, longest_loss: 0 }
    };
    let mut stats: Vec<_> = tables.iter().map(all_drawn).collect();
    let buckets: Vec<_> = tables.iter().rev().map(|table| table.rows.buckets()).collect();
    let halves = tables.into_iter().zip(buckets).map(|(table, buckets)| Half::new(table, buckets));
    let (rows, mut halves): (Vec<_>, Vec<_>) = halves.collect::<Result<_, _>>()?;
    for plies in 0.. {
        let (is_past_limit, mut decided) = (limit.is_some_and(|limit| plies > limit), 0);
        for pass in Pass::of_ply(metric, plies) {
            for (own, half) in halves.iter_mut().enumerate() {
                let other = rows.len() - 1 - own;
                let positions = half.run(pass, is_past_limit, &rows[own], &rows[other])?;
                count_decided(&mut stats[other], pass, positions)?;
                decided += positions;
            }
            deliver(&mut halves, pass.chain());
        }
        if decided == 0 && plies >= last_scheduled {
            break;
        }
        advance(decided);
    }
    Ok(stats.into_iter().zip(halves).map(|(stats, half)| Solved { stats, values: half.values }).collect())
}
