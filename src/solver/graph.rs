//! Which tables there are, and which others each is made from.

use crate::rules::Rules;
use crate::tables::Material;

/// Which part of a game to solve.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Extent {
    Whole,
    /// The positions with at most so many men, and none in hand.
    Endgames(u32),
    /// The same with men in hand too, where a side may move instead of placing.
    EndgamesWithHands(u32),
}

/// Every table of `extent`, each after those that it is made from.
pub(crate) fn tables(rules: &Rules, extent: Extent) -> Vec<Material> {
    let (most, has_hands) = match extent {
        Extent::Whole => (u32::MAX, rules.moves_while_placing()),
        Extent::Endgames(most) => (most, false),
        Extent::EndgamesWithHands(most) => (most, true),
    };
    let with_hands = |Material { mover, other, .. }| {
        let hands = move |total| 0..=if has_hands { total } else { 0 };
        hands(mover).flat_map(move |mover_hand| {
            let material = move |other_hand| Material {
                mover: mover - mover_hand,
                other: other - other_hand,
                mover_hand,
                other_hand,
            };
            hands(other).map(material)
        })
    };
    let moving_phase = Material::moving_phase(rules).into_iter().filter(|table| table.men() <= most);
    let mut tables: Vec<_> = moving_phase.flat_map(with_hands).collect();
    tables.sort_by_key(|&table| table.level());
    tables
}

/// A table and its twin with the other side to move, or the one table if the sides are equal.
pub(super) fn twins(pair: Material) -> Vec<Material> {
    let mut twins = vec![pair, pair.swapped()];
    twins.dedup();
    twins
}
