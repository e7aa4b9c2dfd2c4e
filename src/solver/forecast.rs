//! What a plan will cost. The rates were measured as `docs/performance.md` describes.

#[cfg(feature = "cli")]
use std::time::Duration;

use super::graph::twins;
use super::placing;
use super::plan::Plan;
use crate::tables::Material;
use crate::tables::index::slots;
use crate::tables::metric::Metric;
use crate::tables::results::PER_BYTE;

/// A block of the placing phase takes about as long as this many slots.
pub(super) const BLOCK_SLOTS: u64 = 6;
const BASE_MEMORY: u64 = 32 << 20;
const THREAD_MEMORY: u64 = 8 << 20;

/// An estimate of what a solve takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub slots: u64,
    /// In bytes.
    pub memory: u64,
    pub disk: u64,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program shows it"))]
    threads: usize,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program shows it"))]
    has_bans: bool,
}

impl Forecast {
    /// For some plans, one after another.
    pub fn new(plans: &[Plan], threads: usize) -> Self {
        let placing = |plan: &Plan| match &plan.openings[..] {
            [] => placing::Size::default(),
            spans => placing::size(&plan.rules.rules, spans),
        };
        let has_bans = plans.iter().any(|plan| plan.rules.has_bans());
        let mut forecast = Self { slots: 0, memory: 0, disk: 0, threads, has_bans };
        for (plan, placing) in plans.iter().map(|plan| (plan, placing(plan))) {
            forecast.slots +=
                placing.blocks * BLOCK_SLOTS + plan.slots(plan.pairs.iter().flat_map(|&pair| twins(pair)));
            forecast.disk += placing.disk + plan.unwritten().map(|table| plan.disk(table)).sum::<u64>();
            forecast.memory = (0..plan.pairs.len())
                .map(|pair| plan.memory(pair))
                .fold(placing.memory, u64::max)
                .max(forecast.memory);
        }
        Self { memory: forecast.memory + BASE_MEMORY + threads as u64 * THREAD_MEMORY, ..forecast }
    }

    #[cfg(feature = "cli")]
    pub fn time(&self) -> Duration {
        /// One thread's time for a slot.
        const SLOT_TIME: Duration = Duration::from_nanos(55);
        /// How much longer the searches for bans make it.
        const WITH_BANS: f64 = 3.0;
        SLOT_TIME
            .mul_f64(self.slots as f64 * if self.has_bans { WITH_BANS } else { 1.0 } / self.threads as f64)
    }
}

impl Plan {
    pub(super) fn slots(&self, tables: impl IntoIterator<Item = Material>) -> u64 {
        tables.into_iter().map(|table| slots(self.rules.rules.board(), table)).sum()
    }

    fn disk(&self, table: Material) -> u64 {
        let per_slot = match self.rules.metric(table) {
            Metric::Dtm => 0.35,
            Metric::Dtz if table.in_hand() == 0 => 0.26,
            Metric::Dtz => 0.11,
        };
        (self.slots([table]) as f64 * per_slot) as u64
    }

    /// The bytes in use while one of the pairs is solved.
    fn memory(&self, number: usize) -> u64 {
        let pair = self.pairs[number];
        let own = self.slots(twins(pair)) as f64;
        if self.rules.metric(pair) == Metric::Dtz {
            // Under a ban the results of the smaller tables stay in memory.
            let smaller = Material::moving_phase(&self.rules.rules)
                .into_iter()
                .filter(|table| self.rules.has_bans() && table.men() < pair.men());
            return (own * 6.5) as u64 + self.slots(smaller) / PER_BYTE as u64;
        }
        let is_solved =
            |table: &Material| self.pairs[..number].iter().any(|&pair| twins(pair).contains(table));
        (own * 5.2) as u64
            + self.slots(self.needed_with_lengths(&self.pairs[number + 1..]).into_iter().filter(is_solved))
    }
}
