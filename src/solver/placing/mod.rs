//! Solving the placing phase backwards from the tables, and storing some of its plies.

mod bits;
mod block;
mod cube;
mod layer;
mod sweep;
#[cfg(test)]
mod tests;

use bits::Bits;
use block::Block;
use layer::Layer;

use super::error::Failure;
use crate::rules::Rules;
use crate::system::tables::Folder;
use crate::system::tables::write::{PendingFile, compress};
use crate::tables::file::Header;
use crate::tables::opening::{Offsets, Span, parts};
use crate::tables::results::{BLOCK_SLOTS, PER_BYTE};
use crate::tables::stamp::TableRules;
use crate::tables::storage::Storage;
use crate::tables::table::Table;
use crate::tables::{Material, TableError, Wdl};

/// The share of its bytes that a compressed file keeps, as measured in `twelve`.
const COMPRESSED_SHARE: f64 = 0.27;

/// The blocks that [`solve`] works through, and the bytes that it takes.
#[derive(Default)]
pub(super) struct Size {
    pub blocks: u64,
    pub memory: u64,
    pub disk: u64,
}

/// The blocks of the layer after so many plies.
fn layer_blocks(rules: &Rules, plies: u32) -> u64 {
    (0..=plies.div_ceil(2)).map(|men| layer::size_blocks(rules, men) as u64).sum()
}

/// Late plies are as large as all tables together, and only a few proofs read them.
fn is_compressed(span: Span) -> bool {
    span.first > 0
}

pub(super) fn size(rules: &Rules, spans: &[Span]) -> Size {
    let (plies, slots) = (2 * rules.men(), |&span: &Span| Offsets::new(rules, span).slots);
    let disk = |span: &Span| slots(span) as f64 * if is_compressed(*span) { COMPRESSED_SHARE } else { 1.0 };
    let two_layers = 2 * layer_blocks(rules, plies) * size_of::<Block>() as u64;
    Size {
        blocks: 2 * (0..=plies).map(|ply| layer_blocks(rules, ply)).sum::<u64>(),
        memory: two_layers + spans.iter().map(slots).sum::<u64>() / u64::from(u8::BITS),
        disk: spans.iter().map(disk).sum::<f64>() as u64 / PER_BYTE as u64,
    }
}

/// Writes the files of `spans` from a whole set of tables. `advance` hears of the blocks done.
pub(super) fn solve(
    folder: &Folder,
    rules: &TableRules,
    spans: &[Span],
    mut advance: impl FnMut(u64) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut layers = [Layer::new(rules.rules)?, Layer::new(rules.rules)?];
    let draws = sweep_all(folder, rules, spans, Wdl::Draw, &mut layers, &mut advance)?;
    let wins = sweep_all(folder, rules, spans, Wdl::Win, &mut layers, &mut advance)?;
    drop(layers);
    for ((&span, draws), wins) in spans.iter().zip(draws).zip(wins) {
        write(folder, rules, span, &[draws, wins])?;
    }
    Ok(())
}

/// For each of `spans`: whether each of its slots gets at least `target`.
fn sweep_all(
    folder: &Folder,
    rules: &TableRules,
    spans: &[Span],
    target: Wdl,
    [layer, next]: &mut [Layer; 2],
    mut advance: impl FnMut(u64) -> Result<(), Failure>,
) -> Result<Vec<Bits>, Failure> {
    let game = &rules.rules;
    layer.reset_to_wins_by_capture();
    for material in Material::moving_phase(game) {
        layer.read(&Table::open(folder, rules, material)?, target)?;
    }
    advance(layer_blocks(game, 2 * game.men()))?;
    let mut stored: Vec<_> = spans.iter().map(|_| Bits::default()).collect();
    for plies in (0..2 * game.men()).rev() {
        std::mem::swap(layer, next);
        sweep::sweep(layer, next, plies);
        advance(layer_blocks(game, plies))?;
        let placed = plies / 2;
        if let Some(file) = spans.iter().position(|span| plies % 2 == 0 && span.placed().contains(&placed)) {
            layer.release_above(placed)?;
            next.release_above(0)?;
            let mut bits =
                Bits::with_capacity(Offsets::new(game, Span { first: placed, last: placed }).slots as usize);
            parts(placed).for_each(|part| layer.write(part, &mut bits));
            stored[file] = bits.followed_by(std::mem::take(&mut stored[file]));
        }
    }
    Ok(stored)
}

fn write(folder: &Folder, rules: &TableRules, span: Span, at_least: &[Bits]) -> Result<(), TableError> {
    let (slots, compressed) = (Offsets::new(&rules.rules, span).slots as usize, is_compressed(span));
    let header =
        Header { rules: rules.opening_stamp(), blocks: slots.div_ceil(BLOCK_SLOTS), compressed, about: span };
    let make_block = |block: usize| {
        let bytes = bits::pack(at_least, block * BLOCK_SLOTS..slots.min((block + 1) * BLOCK_SLOTS));
        if compressed { compress(&bytes) } else { Ok(bytes) }
    };
    let version = if compressed { 2 } else { 1 };
    PendingFile::write(folder.path(&rules.opening_name(span.first)), (version, &header), make_block)?.commit()
}
