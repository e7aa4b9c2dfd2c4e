//! Retrograde analysis of a pair: a table, and the one that its quiet moves lead to.
//!
//! In a row of a table one side's men stand still, so taking back a move of the other side's stays
//! within the row. `seed` counts every position's moves there, and schedules those that leave the
//! pair. Then each `pass` works back a ply from the positions decided last, a bucket of `rows` at
//! a `step`, and `send`s the positions that it decides to the `mailbox` of the other table.

mod complement;
mod flights;
mod half;
mod key;
mod mailbox;
mod marks;
mod mills;
mod pass;
mod placements;
mod rows;
mod schedule;
mod seed;
mod send;
mod shuttles;
mod sieve;
mod step;

use half::Half;
pub(super) use half::Seeded;
pub(super) use mills::Successor;
pub(super) use pass::DTZ_WIN;
use pass::Pass;
use rows::Rows;
pub(super) use seed::Successors;
pub(super) use shuttles::Bans;

use super::dtm::Dtm;
use super::error::Failure;
use crate::system::memory::Zeroed;
use crate::tables::index::distinct_positions;
use crate::tables::stamp::TableRules;
use crate::tables::table::Stats;

/// A solved table in memory.
pub(super) struct Solved {
    pub stats: Stats,
    /// Bytes of the table's metric.
    pub values: Zeroed<u8>,
}

/// Counts the positions that a pass has decided, whose length is the greatest so far.
fn count_decided(stats: &mut Stats, pass: Pass, positions: u64) -> Result<(), Failure> {
    let (count, longest) = match pass.wins {
        _ if positions == 0 => return Ok(()),
        _ if pass.plies > Dtm::MAX_PLIES => return Err(Failure::TooLong(stats.material)),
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
    mut advance: impl FnMut(u64) -> Result<(), Failure>,
) -> Result<Vec<Solved>, Failure> {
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
        let mut decided = 0;
        for pass in Pass::of_ply(metric, plies) {
            for (own, half) in halves.iter_mut().enumerate() {
                let other = rows.len() - 1 - own;
                let positions = half.run(pass, limit, [&rows[own], &rows[other]])?;
                count_decided(&mut stats[other], pass, positions)?;
                decided += positions;
            }
            half::deliver(&mut halves, pass.chain());
        }
        if decided == 0 && plies >= last_scheduled {
            break;
        }
        advance(decided)?;
    }
    Ok(stats.into_iter().zip(halves).map(|(stats, half)| Solved { stats, values: half.values }).collect())
}
