//! Which parts a pack has, how finely it keeps their lengths, and which share a predictor.

use super::grades::Solved;
use crate::rules::{FEWEST_MEN, Rules};
use crate::solver::graph::{self, Extent};
use crate::tables::metric::Metric;
use crate::tables::opening::{Span, parts};
use crate::tables::pack::contents::{Contents, Part};
use crate::tables::stamp::TableRules;
use crate::tables::table::Stats;
use crate::tables::{Material, TableError};

/// A look-up finds the exact length of a result by a search down to an edge that the length meets
/// exactly. Wins are mostly odd and losses even, so the edges are odd and even in turn. Most results
/// are short and so is their search, which lets the first band be wide.
const FIRST_BAND: u32 = 11;
const LATER_BANDS: usize = 3;
/// A predictor takes a tenth of the bytes that so many slots do, and a group is in memory whole.
const GROUP_SLOTS: usize = 600_000_000;

/// The contents of a pack of all that a set has. The tables that those are made from must be there.
pub(super) fn contents(solved: &Solved) -> Result<Contents, TableError> {
    let (rules, is_there) = (&solved.rules.rules, |table| solved.set.longest_in(table).is_some());
    let mut parts = Vec::new();
    for table in graph::tables(rules, Extent::Whole).into_iter().filter(|&table| is_there(table)) {
        for needed in table.successors().chain([table.swapped()]).filter(|&needed| !is_there(needed)) {
            solved.table(needed)?;
        }
        let stats = solved.table(table)?.results.file.header.about;
        parts.push(Part { stats, edges: edges(&solved.rules, &stats), predictor: 0 });
    }
    let openings: Vec<_> =
        Span::all(rules).into_iter().filter(|&span| solved.set.has_opening(span)).collect();
    parts.extend(
        openings.iter().rev().flat_map(|span| span.placed().rev()).flat_map(|placed| ply(rules, placed)),
    );
    group(rules, &mut parts);
    solved.set.take_errors().into_iter().next().map_or(Ok(Contents { parts, openings }), Err)
}

/// Lengths to the end are no help under a counter, and a pack keeps none. Where results run up to
/// the limit, the last few plies are told apart: a position that is left out is a ply or three away.
fn edges(rules: &TableRules, stats: &Stats) -> Vec<u32> {
    let detour = rules.banned_plies();
    let last =
        rules.idle_limit(stats.material).map_or(0..0, |limit| limit.saturating_sub(1 + detour).max(1)..limit);
    let mut edges: Vec<_> = (FIRST_BAND..stats.longest()).step_by(LATER_BANDS).chain(last).collect();
    edges.retain(|&edge| edge < stats.longest() && rules.metric(stats.material) == Metric::Dtz);
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// The parts after each side has placed so many men, but for those of finished games.
fn ply(rules: &Rules, placed: u32) -> impl Iterator<Item = Part> {
    let hand = rules.men() - placed;
    let materials = parts(placed).map(move |part| Material { mover_hand: hand, other_hand: hand, ..part });
    materials.filter(|material| material.totals().iter().all(|&men| men >= FEWEST_MEN)).map(|material| Part {
        stats: Stats { material, wins: 0, losses: 0, draws: 0, longest_win: 1, longest_loss: 1 },
        edges: Vec::new(),
        predictor: 0,
    })
}

fn group(rules: &Rules, parts: &mut [Part]) {
    let (mut predictor, mut slots) = (0, 0);
    for part in parts {
        let more = part.slots(rules.board());
        if slots + more > GROUP_SLOTS && slots.min(more) > GROUP_SLOTS / 20 {
            (predictor, slots) = (predictor + 1, 0);
        }
        (part.predictor, slots) = (predictor, slots + more);
    }
}
