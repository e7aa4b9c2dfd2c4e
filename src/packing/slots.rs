//! From a part's slots to their positions.

use crate::rules::{Bitboard, Position, Rules};
use crate::tables::Material;
use crate::tables::index::{Layout, subsets};
use crate::tables::pack::leaves_out;

pub(super) struct Slots {
    pub rules: Rules,
    pub material: Material,
    pub layout: Layout,
    /// By a row's slots: the other side's men, as bits among the free points.
    sets: Vec<u32>,
}

impl Slots {
    pub fn new(rules: Rules, material: Material) -> Self {
        let sets = subsets(rules.board().points().len() - material.mover, material.other).collect();
        Self { rules, material, layout: Layout::new(rules.board(), material), sets }
    }

    pub fn rows(&self) -> usize {
        self.layout.classes.rows.len()
    }

    /// The mover's men and the other side's, in a row's slot of that rank.
    #[inline(always)]
    pub fn men(&self, row: usize, rank: usize) -> [Bitboard; 2] {
        let classes = self.layout.classes;
        [classes.rows[row], Bitboard(classes.free[row].unpack(self.sets[rank]))]
    }

    /// A slot's position, unless a pack has no need of it.
    #[inline(always)]
    pub fn packed_position(&self, slot: usize) -> Option<Position> {
        let men = self.men(slot / self.layout.row_len, slot % self.layout.row_len);
        let position = Position::unkeyed(men, [self.material.mover_hand, self.material.other_hand]);
        (!leaves_out(&self.rules, &position) && self.rules.outcome(&position).is_none()).then_some(position)
    }
}
