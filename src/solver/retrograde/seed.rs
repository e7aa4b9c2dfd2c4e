//! The first pass over a bucket: count each position's moves, and look up those that leave the pair.
//!
//! A move that closes a mill leads to the best of its captures, in a smaller table. That value is
//! already known, so the move's turn in the backward pass can be scheduled now.

use super::flights::Flights;
use super::key::Key;
use super::mailbox::Message;
use super::mills::{MillFinder, Mills, Successor};
use super::placements::{self, Placements};
use super::rows::{Movement, Row, Rows, boundary};
use super::schedule::{Schedule, ScheduleBuilder};
use super::shuttles::{self, Bans, Shuttles};
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Color, Position};
use crate::solver::batch::for_each_chosen;
use crate::solver::dtm::Dtm;

/// The solved tables that the moving side's captures and placements lead to. A capture that ends
/// the game leads to none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Successors<'a> {
    pub after_capture: Option<Successor<'a>>,
    pub after_placement: Option<Successor<'a>>,
    pub after_both: Option<Successor<'a>>,
    pub bans: Option<Bans<'a>>,
}

/// What the seeding of all buckets shares.
pub(super) struct Seeder<'a> {
    rows: &'a Rows,
    mills: MillFinder<'a>,
    placements: Option<Placements<'a>>,
    shuttles: Option<Shuttles<'a>>,
}

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The moving side's sets in one row.
    sets: Vec<Bitboard>,
    mills: Mills,
    placements: placements::Scratch,
    shuttles: shuttles::Scratch,
    schedule: ScheduleBuilder,
}

impl<'a> Seeder<'a> {
    pub fn new(rows: &'a Rows, successors: Successors<'a>) -> Self {
        let Successors { after_capture, after_placement, after_both, bans } = successors;
        let placements = after_placement.map(|quiet| Placements::new(rows, quiet, after_both));
        let shuttles = bans.map(|bans| Shuttles { rows, bans });
        Self { rows, mills: MillFinder::new(rows, rows.men, after_capture), placements, shuttles }
    }

    /// Fills a bucket's counters of unrefuted moves, which start as zeros. `None` if a smaller table
    /// cannot be read.
    pub fn seed(
        &self,
        cpu: impl Cpu,
        bucket: usize,
        counters: &mut [i8],
        scratch: &mut Scratch,
    ) -> Option<Schedule> {
        let (rules, bucket) = (self.rows.rules, self.rows.bucket(bucket));
        for (number, counters) in counters.chunks_mut(self.rows.sets.len()).enumerate() {
            let row = &bucket.row(rules.board(), number);
            outlined!(cpu, self.list_sets(row, &mut scratch.sets));
            // Where a line wins, one of the standing men's has left the other side no move.
            if !rules.line_wins() || rules.board().mills(row.men).is_empty() {
                outlined!(cpu, self.count_moves(row, counters, &scratch.sets));
                self.mills.find(cpu, row, &mut scratch.mills);
                if let Some(shuttles) = &self.shuttles {
                    shuttles.revalue(
                        cpu,
                        row,
                        &mut scratch.mills,
                        &mut scratch.shuttles,
                        &mut scratch.schedule,
                    )?;
                }
                outlined!(cpu, schedule_mills(cpu, row, &scratch.mills, &mut scratch.schedule));
            }
            if let Some(placements) = &self.placements {
                placements.count(cpu, row, counters, &mut scratch.placements);
            }
            outlined!(cpu, self.set_images_aside(row, counters, &scratch.sets));
            outlined!(cpu, self.schedule_blocked(cpu, row, counters, &mut scratch.schedule));
        }
        Some(scratch.schedule.finish())
    }

    #[inline(always)]
    fn list_sets(&self, row: &Row, sets: &mut Vec<Bitboard>) {
        let free = row.packer;
        sets.resize(self.rows.sets.len(), Bitboard::EMPTY);
        for (men, &set) in sets.iter_mut().zip(&self.rows.sets) {
            *men = Bitboard(free.unpack(set));
        }
    }

    #[inline(always)]
    fn count_moves(&self, row: &Row, counters: &mut [i8], sets: &[Bitboard]) {
        let (rows, board, open) = (self.rows, self.rows.rules.board(), row.open);
        match rows.movement {
            Movement::Slides => {
                for (counter, &men) in counters.iter_mut().zip(sets) {
                    *counter = (boundary(board, men) & open).count_ones() as i8;
                }
            }
            Movement::FewFly => counters.fill((rows.men * (rows.width - rows.men)) as i8),
            Movement::ThreeFly => {
                counters.fill(Flights::PER_POSITION);
                for line in rows.mill_lines(row) {
                    let mill = Key::new(row.packer.pack(line.0));
                    Flights::for_each_origin(mill, rows.width, |origin| {
                        counters[rows.keys.slot(origin)] += 1
                    });
                }
            }
        }
    }

    /// Where the standing men are symmetric, a position has several slots in their row. All but
    /// the least count as decided from the start, so that each position is sent once.
    #[inline(always)]
    fn set_images_aside(&self, row: &Row, counters: &mut [i8], sets: &[Bitboard]) {
        let board = self.rows.rules.board();
        for symmetry in row.symmetries.iter() {
            for (counter, &men) in counters.iter_mut().zip(sets) {
                *counter = if board.transform(symmetry, men) < men { -1 } else { *counter };
            }
        }
    }

    #[inline(always)]
    fn schedule_blocked(&self, cpu: impl Cpu, row: &Row, counters: &[i8], schedule: &mut ScheduleBuilder) {
        if !self.is_drawn_full_board(row) {
            let add = |slot| schedule.blocked.push(self.rows.key(row.number, slot));
            for_each_chosen(cpu, counters, |moves| moves == 0, add);
        }
    }

    /// A full board has no move, yet may be a draw.
    fn is_drawn_full_board(&self, row: &Row) -> bool {
        let outcome = || self.rows.rules.outcome(&Position::new(Color::White, [row.free, row.men], [0, 0]));
        self.rows.width == self.rows.men && outcome().is_some_and(|outcome| outcome.winner.is_none())
    }
}

/// A mill that draws is never due, so its moves stay unrefuted.
#[inline(always)]
fn schedule_mills(cpu: impl Cpu, row: &Row, mills: &Mills, schedule: &mut ScheduleBuilder) {
    let (sets, values) = (&mills.sets[..], &mills.values[..]);
    for_each_chosen(
        cpu,
        values,
        |value| value != Dtm::DRAW,
        #[inline(always)]
        |i| schedule.add_mill(Message::new(row.number, sets[i]), values[i]),
    );
}
