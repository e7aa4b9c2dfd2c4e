//! Reading the stored plies of the placing phase, which keep every proof within six plies.
//!
//! A file holds every position in which both sides have placed equally many men, for a range of
//! that number. It is one run of results: by the men placed, then by the mover's men on the board,
//! then by the other side's, each part in the order of a table's slots.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Material;
use super::error::{Fault, TableError};
use super::file::BlockFile;
use super::index::{Layout, slots};
use super::material::is_zero;
use super::results::Results;
use super::stamp::TableRules;
use super::storage::Storage;
use crate::rules::{Position, Rules};

/// Up to so many men placed, all positions together are few.
const EARLY_PLACED: u32 = 6;
/// The men of each hand that a proof places in good time.
const PROVED_HAND: u32 = 3;

/// The men that each side has placed in a file's first and last positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    #[serde(default, skip_serializing_if = "is_zero")]
    pub first: u32,
    #[serde(rename = "placed")]
    pub last: u32,
}

impl Span {
    /// The files that these rules have. A game on the grid is proved at once. Where a side may move
    /// instead of placing, tables hold the positions with men in hand. Under local rules of placing
    /// a position is more than its men, and is proved when it is asked for.
    pub fn all(rules: &Rules) -> Vec<Self> {
        if rules.line_wins() || rules.moves_while_placing() || rules.start().has_customs() {
            return Vec::new();
        }
        let last = rules.men() - PROVED_HAND;
        let early = Self { first: 0, last: last.min(EARLY_PLACED) };
        std::iter::once(early).chain((last > early.last).then_some(Self { first: last, last })).collect()
    }

    /// The plies that a proof of a position from a game takes to reach stored values.
    #[cfg(feature = "cli")]
    pub fn plies_to_stored(rules: &Rules, position: &Position) -> u32 {
        let hands = position.mover_hand() + position.opponent_hand();
        match hands {
            _ if rules.moves_while_placing() => 0,
            _ if hands < 2 * PROVED_HAND || position.has_customs() => hands,
            _ if hands >= 2 * rules.men().saturating_sub(EARLY_PLACED) => hands % 2,
            _ => hands - 2 * PROVED_HAND,
        }
    }

    pub fn placed(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }
}

/// The parts of a file for one number of men placed.
pub(crate) fn parts(placed: u32) -> impl Iterator<Item = Material> {
    (0..=placed).flat_map(move |mover| (0..=placed).map(move |other| Material::on_board(mover, other)))
}

/// Where the parts of a file lie.
#[derive(Debug)]
pub(crate) struct Offsets {
    span: Span,
    /// By the men placed, from the first: where each of the parts starts.
    starts: Vec<Vec<u64>>,
    pub slots: u64,
}

impl Offsets {
    pub fn new(rules: &Rules, span: Span) -> Self {
        let mut end = 0;
        let mut start = |part| {
            let len = slots(rules.board(), part);
            end += len;
            end - len
        };
        let starts = span.placed().map(|placed| parts(placed).map(&mut start).collect()).collect();
        Self { span, starts, slots: end }
    }

    /// Where a part starts, if the file has it.
    #[inline(always)]
    pub fn start(&self, placed: u32, part: Material) -> Option<usize> {
        let starts = self.starts.get(placed.checked_sub(self.span.first)? as usize)?;
        Some(starts[(part.mover * (placed + 1) + part.other) as usize] as usize)
    }
}

#[derive(Debug)]
pub(crate) struct Opening {
    pub results: Results<Span>,
    rules: Rules,
    offsets: Offsets,
}

impl Opening {
    pub fn open(storage: &dyn Storage, rules: &TableRules, span: Span) -> Result<Self, TableError> {
        let file = BlockFile::<Span>::open(storage, &rules.opening_name(span.first))?;
        file.require_stamp(rules.opening_stamp())?;
        if file.header.about.first != span.first {
            return Err(file.error(Fault::Misnamed(rules.opening_name(file.header.about.first))));
        }
        let offsets = Offsets::new(&rules.rules, span);
        let results = Results::new(file, offsets.slots as usize);
        if results.file.header.about != span || results.file.header.blocks != results.blocks() {
            return Err(results.file.error(Fault::Header));
        }
        Ok(Self { results, rules: rules.rules, offsets })
    }

    /// Where a position lies, if it is stored.
    #[inline(always)]
    pub fn slot(&self, position: &Position) -> Option<usize> {
        let part = Some(Material::of(position)).filter(|part| part.mover_hand == part.other_hand)?;
        let start = self.offsets.start(self.rules.men() - part.mover_hand, part)?;
        Some(start + Layout::new(self.rules.board(), part).slot(position.mover(), position.opponent()))
    }
}
