//! One table of a pair while it is being solved.

use std::io;
use std::sync::{Mutex, PoisonError};

use bytemuck::zeroed_box;
use rayon::prelude::*;

use super::flights::Flights;
use super::mailbox::Mailbox;
use super::marks::{self, mark};
use super::pass::Pass;
use super::rows::{Movement, Rows};
use super::schedule::Schedule;
use super::seed::{self, Seeder, Successors};
use super::send::{self, Sender};
use super::step::{self, Step};
use crate::cpu::{Cpu, dispatch, outlined};
use crate::rules::Rules;
use crate::solver::error::Failure;
use crate::sync::lock;
use crate::system::memory::Zeroed;
use crate::tables::Material;
use crate::tables::index::distinct_positions;

/// A mailbox for each chain of passes, and one for the exceptions to a pass that decides most positions.
type Mailboxes = [Mailbox; 3];
const EXCEPTIONS: usize = 2;

/// The rows of one table, with the counters of the other table's positions, whose moves lead into it.
pub(crate) struct Seeded {
    pub(super) rows: Rows,
    counters: Zeroed<i8>,
    schedules: Vec<Schedule>,
}

impl Seeded {
    /// Counts the moves that lead into `table`, and those that lead to `successors` instead.
    pub fn new(rules: Rules, table: Material, successors: Successors) -> Result<Self, Failure> {
        let rows = Rows::new(rules, table);
        let mut counters = Zeroed::new(rows.layout.len())?;
        let seeder = Seeder::new(&rows, successors);
        let buckets = counters.par_chunks_mut(rows.bucket_slots()).enumerate();
        let schedules = buckets
            .map_init(
                seed::Scratch::default,
                |scratch, (bucket, counters)| dispatch!(cpu => seeder.seed(cpu, bucket, counters, scratch)),
            )
            .collect::<Option<_>>()
            .ok_or(Failure::Unreadable(table))?;
        Ok(Self { rows, counters, schedules })
    }

    pub(super) fn last_scheduled(&self) -> u32 {
        self.schedules.iter().map(Schedule::plies).max().unwrap_or(0)
    }
}

/// What one thread has for one table.
struct Worker {
    /// Its messages of this ply to the other table.
    outboxes: Mailboxes,
    tallies: Vec<u8>,
    stepping: Box<step::Scratch>,
    sending: Box<send::Scratch>,
}

pub(super) struct Half {
    counters: Zeroed<i8>,
    pub values: Zeroed<u8>,
    /// By bucket.
    schedules: Vec<Schedule>,
    flights: Vec<Flights>,
    /// By thread: the messages of the last ply from the other table.
    inboxes: Vec<Mailboxes>,
    workers: Vec<Mutex<Worker>>,
    /// Whether the last pass of the first chain has sent exceptions: this half's, and the other's.
    sent_exceptions: bool,
    got_exceptions: bool,
}

/// What a pass does in each bucket.
#[derive(Clone, Copy)]
enum Task {
    /// Marks the positions that follow from all positions but some exceptions.
    ReceiveAllBut,
    /// Sends the marked positions, or all others as exceptions.
    SendMarked { complement: bool },
    /// Records the positions that have arrived, and sends those that follow from them.
    TakeBack,
    /// Only records them.
    Record,
}

/// What one bucket has of its half.
type Share<'a> = (&'a mut [i8], &'a mut [u8], &'a mut Schedule, &'a mut Flights);

impl Half {
    pub fn new(
        Seeded { rows, counters, schedules }: Seeded,
        sibling_buckets: usize,
    ) -> io::Result<(Rows, Self)> {
        let threads = 0..rayon::current_num_threads();
        let mailboxes = |buckets| {
            io::Result::Ok([Mailbox::new(buckets)?, Mailbox::new(buckets)?, Mailbox::new(buckets)?])
        };
        let worker = |outboxes| {
            Mutex::new(Worker {
                outboxes,
                tallies: Vec::new(),
                stepping: zeroed_box(),
                sending: zeroed_box(),
            })
        };
        let flights = |number| dispatch!(cpu => outlined!(cpu, Flights::new(&rows, rows.bucket(number))));
        let half = Self {
            values: Zeroed::new(counters.len())?,
            counters,
            schedules,
            flights: (0..rows.buckets()).into_par_iter().map(flights).collect(),
            inboxes: threads.clone().map(|_| mailboxes(rows.buckets())).collect::<Result<_, _>>()?,
            workers: threads.map(|_| mailboxes(sibling_buckets).map(worker)).collect::<Result<_, _>>()?,
            sent_exceptions: false,
            got_exceptions: false,
        };
        Ok((rows, half))
    }

    /// Records the positions that have arrived, and decides those of the other table that follow
    /// from them within `limit` plies. Returns how many these are.
    pub fn run(&mut self, pass: Pass, limit: Option<u32>, tables: [&Rows; 2]) -> io::Result<u64> {
        let ([rows, sibling], limit) = (tables, limit.unwrap_or(u32::MAX));
        if pass.plies > limit {
            return self.in_each_bucket(Task::Record, pass, tables);
        }
        let (is_first_chain, mut decided) = (pass.chain() == 0, 0);
        let got_exceptions = is_first_chain && std::mem::take(&mut self.got_exceptions);
        if got_exceptions {
            self.in_each_bucket(Task::ReceiveAllBut, pass, tables)?;
        }
        // Seeding has marked what placements decide.
        if got_exceptions || pass.plies == 1 && rows.table.other_hand > 0 {
            let may_complement = is_first_chain && pass.plies < limit && sibling.movement == Movement::Slides;
            let complement = may_complement && marks::are_most(&self.counters, mark(pass.wins));
            let sent = self.in_each_bucket(Task::SendMarked { complement }, pass, tables)?;
            decided =
                if complement { distinct_positions(rows.rules.board(), rows.table) - sent } else { sent };
            self.sent_exceptions |= complement;
        }
        Ok(decided + self.in_each_bucket(Task::TakeBack, pass, tables)?)
    }

    /// Returns how many positions have been sent.
    fn in_each_bucket(&mut self, task: Task, pass: Pass, [rows, sibling]: [&Rows; 2]) -> io::Result<u64> {
        let (slots, inboxes, workers) = (rows.bucket_slots(), &self.inboxes, &self.workers);
        let (counters, values) = (self.counters.par_chunks_mut(slots), self.values.par_chunks_mut(slots));
        let buckets = (counters, values, &mut self.schedules, &mut self.flights).into_par_iter().enumerate();
        let is_exceptional = matches!(task, Task::ReceiveAllBut | Task::SendMarked { complement: true });
        let mailbox = if is_exceptional { EXCEPTIONS } else { pass.chain() };
        let work_on_bucket = |(number, (counters, values, schedule, flights)): (_, Share)| {
            let pages = || inboxes.iter().flat_map(|inbox| inbox[mailbox].pages(number));
            let worker = &workers[rayon::current_thread_index().unwrap_or(0)];
            let Worker { outboxes, tallies, stepping, sending } = &mut *lock(worker);
            let (bucket, outbox) = (rows.bucket(number), &mut outboxes[mailbox]);
            dispatch!(cpu => {
                let sender = Sender { cpu, rows, bucket, sibling, outbox, scratch: sending, sent: 0 };
                let mut step = Step { cpu, pass, rows, bucket, counters, flights, values, sender, scratch: stepping };
                match task {
                    Task::ReceiveAllBut => step.receive_all_but(pages(), tallies),
                    Task::SendMarked { complement } => step.send_marked(complement)?,
                    Task::TakeBack => step.run(schedule, pages)?,
                    Task::Record => step.only_record(pages()),
                }
                Ok(step.sender.sent)
            })
        };
        buckets.map(work_on_bucket).sum()
    }
}

/// Hands each half the messages of a chain that were sent to it, and its emptied mailboxes back.
pub(super) fn deliver(halves: &mut [Half], chain: usize) {
    for to in 0..halves.len() {
        let (mut inboxes, from) = (std::mem::take(&mut halves[to].inboxes), halves.len() - 1 - to);
        let has_exceptions = std::mem::take(&mut halves[from].sent_exceptions);
        for (inbox, worker) in inboxes.iter_mut().zip(&mut halves[from].workers) {
            let outboxes = &mut worker.get_mut().unwrap_or_else(PoisonError::into_inner).outboxes;
            for mailbox in std::iter::once(chain).chain(has_exceptions.then_some(EXCEPTIONS)) {
                inbox[mailbox].clear();
                std::mem::swap(&mut inbox[mailbox], &mut outboxes[mailbox]);
            }
        }
        halves[to].inboxes = inboxes;
        halves[to].got_exceptions |= has_exceptions;
    }
}
