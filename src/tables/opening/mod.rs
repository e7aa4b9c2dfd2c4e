//! The results of the first plies of the placing phase, which would take too long to prove.
//!
//! The file holds every position in which both sides have placed equally many men, up to six.
//! It is one run of results, packed like a table's: by the men placed, then by the mover's men on
//! the board, then by the other side's, each part in the order of a table's slots.

mod block;
mod cube;
mod layer;
mod sweep;

use std::path::{Path, PathBuf};

use block::Block;
use layer::Layer;

use super::Wdl;
use super::file::{self, BlockFile, Fault, Header, TableError};
use super::index::{Layout, Material, slots};
use super::results::{self, STRETCH};
use super::solver::SolveError;
use super::stamp::stamp;
use super::table::Table;
use crate::cpu::Cpu;
use crate::rules::{Position, Rules, Variant};

pub(super) const EXTENSION: &str = "opening";
/// The men that each side has placed in the last stored positions.
const PLACED: u32 = 6;

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct About {
    placed: u32,
}

pub(super) fn path(dir: &Path, rules: &Rules) -> PathBuf {
    dir.join(format!("{}.{EXTENSION}", rules.variant()))
}

fn full_stamp(rules: &Rules) -> String {
    stamp(rules, 2 * rules.men(), true)
}

/// Whether the variant is solved from the empty board, rather than in its endgames alone.
pub(super) fn is_solved_whole(rules: &Rules) -> bool {
    !matches!(rules.variant(), Variant::Twelve | Variant::Lasker)
}

/// Whether these rules have stored plies. Three men's morris is proved at once.
pub(super) fn is_stored(rules: &Rules) -> bool {
    is_solved_whole(rules) && !rules.line_wins()
}

/// The men placed in the last stored positions. The last plies are cheap to prove.
fn last_placed(rules: &Rules) -> u32 {
    PLACED.min(rules.men() - 3)
}

/// The parts of the file for one number of men placed.
fn parts(placed: u32) -> impl Iterator<Item = Material> {
    (0..=placed).flat_map(move |mover| (0..=placed).map(move |other| Material { mover, other }))
}

/// The slots of the positions with fewer than `placed` men placed.
fn slots_before(rules: &Rules, placed: u32) -> usize {
    (0..placed).flat_map(parts).map(|part| slots(rules.board(), part) as usize).sum()
}

/// The blocks of the layer after so many plies.
fn layer_blocks(rules: &Rules, plies: u32) -> u64 {
    (0..=plies.div_ceil(2)).map(|men| layer::size_blocks(rules, men) as u64).sum()
}

/// The blocks that [`solve`] works through, and the bytes that it takes.
#[derive(Default)]
pub(super) struct Size {
    pub blocks: u64,
    pub memory: u64,
    pub disk: u64,
}

pub(super) fn size(rules: &Rules) -> Size {
    let (plies, slots) = (2 * rules.men(), slots_before(rules, last_placed(rules) + 1) as u64);
    let one_pass: u64 = (0..=plies).map(|ply| layer_blocks(rules, ply)).sum();
    let two_layers = 2 * layer_blocks(rules, plies) * size_of::<Block>() as u64;
    Size { blocks: 2 * one_pass, memory: two_layers + slots, disk: slots / 5 }
}

/// Solves the placing phase from a whole set of tables, and stores its first plies.
pub(super) fn solve(dir: &Path, rules: &Rules, mut advance: impl FnMut(u64)) -> Result<(), SolveError> {
    let about = About { placed: last_placed(rules) };
    let mut results = vec![Wdl::Loss; slots_before(rules, about.placed + 1)];
    let new_layer = || Layer::new(*rules).map_err(SolveError::Memory);
    let (mut layer, mut next) = (new_layer()?, new_layer()?);
    for target in [Wdl::Draw, Wdl::Win] {
        layer.reset_to_wins_by_capture();
        for material in Material::all(rules) {
            layer.read(&Table::open(dir, rules, material)?, target)?;
        }
        advance(layer_blocks(rules, 2 * rules.men()));
        for plies in (0..2 * rules.men()).rev() {
            std::mem::swap(&mut layer, &mut next);
            sweep::sweep(&mut layer, &next, plies);
            advance(layer_blocks(rules, plies));
            if plies.is_multiple_of(2) && plies / 2 <= about.placed {
                let mut start = slots_before(rules, plies / 2);
                for part in parts(plies / 2) {
                    layer.write(part, target, &mut results[start..]);
                    start += slots(rules.board(), part) as usize;
                }
            }
        }
    }
    let header = Header { rules: full_stamp(rules), blocks: results.len().div_ceil(STRETCH), about };
    let make_block = |block| Ok(results::pack(results::stretch(&results, block), |&wdl| wdl));
    Ok(file::write(&path(dir, rules), &header, make_block)?.commit()?)
}

#[derive(Debug)]
pub(super) struct Opening {
    pub file: BlockFile<About>,
    rules: Rules,
    /// By the men placed: where each of the parts starts.
    starts: Vec<Vec<usize>>,
}

impl Opening {
    pub(super) fn open(dir: &Path, rules: &Rules) -> Result<Self, TableError> {
        let file = BlockFile::<About>::open(&path(dir, rules))?;
        file.require_rules(&full_stamp(rules))?;
        let mut end = 0;
        let mut start = |part| {
            let len = slots(rules.board(), part) as usize;
            end += len;
            end - len
        };
        let layers = 0..=file.header.about.placed.min(rules.men());
        let starts = layers.map(|placed| parts(placed).map(&mut start).collect()).collect();
        if !results::fit(&file, end) {
            return Err(file.error(Fault::Header));
        }
        Ok(Self { file, rules: *rules, starts })
    }

    /// Where a position lies, if it is stored.
    #[inline(always)]
    pub(super) fn slot(&self, cpu: impl Cpu, position: &Position) -> Option<usize> {
        let (placed, part) = (self.rules.men() - position.mover_hand(), Material::of(position));
        let starts =
            self.starts.get(placed as usize).filter(|_| position.mover_hand() == position.opponent_hand())?;
        let within = Layout::new(self.rules.board(), part).slot(cpu, position.mover(), position.opponent());
        Some(starts[(part.mover * (placed + 1) + part.other) as usize] + within)
    }
}
