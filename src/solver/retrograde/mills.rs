//! The sets of men that have a mill, and what their best capture is worth.

use super::rows::{Row, Rows};
use crate::cpu::{Cpu, Packer, outlined, prefetch_all};
use crate::rules::Bitboard;
use crate::solver::batch::{for_each_slot, keep};
use crate::solver::dtm::Dtm;
use crate::tables::index::{Layout, subsets};

/// The points of a line.
const MILL: u32 = 3;

/// A solved table that a capture or a placement leads to.
#[derive(Clone, Copy)]
pub(crate) struct Successor<'a> {
    pub(in crate::solver) layout: Layout,
    pub(in crate::solver) values: &'a [Dtm],
}

impl Successor<'_> {
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Dtm] {
        &self.values[row * self.layout.row_len..][..self.layout.row_len]
    }

    /// The values of the positions in which `movers` face each of some sets of men. They share a
    /// row. That of a set which is no such position means nothing.
    #[inline(always)]
    pub(super) fn look_up<'a>(
        &self,
        movers: Bitboard,
        sets: &[Bitboard],
        scratch: &'a mut LookUps,
    ) -> &'a [Dtm] {
        let (layout, LookUps { images, found }) = (&self.layout, scratch);
        let class = *layout.classes.class(movers);
        let (values, free) = (self.row(class.row()), layout.classes.free[class.row()]);
        if sets.len() * 32 > values.len() {
            prefetch_all(values);
        }
        images.resize(sets.len(), 0);
        found.resize(sets.len(), Dtm::NONE);
        for (image, &men) in images.iter_mut().zip(sets) {
            *image = free.pack(layout.board.transform(class.symmetry(), men).0);
        }
        for_each_slot(
            (images, found),
            #[inline(always)]
            |image| layout.ranker.rank(image),
            #[inline(always)]
            |slot, found| *found = values[slot.min(values.len() - 1)],
        );
        found
    }
}

/// Some sets as bits among the free points of a row, and their values.
#[derive(Default)]
pub(super) struct LookUps {
    images: Vec<u32>,
    found: Vec<Dtm>,
}

/// Finds the mills among the moving side's sets of one size.
pub(super) struct MillFinder<'a> {
    rows: &'a Rows,
    /// `None` if a mill ends the game.
    after_capture: Option<Successor<'a>>,
    /// Every set of the men outside a mill, among the free points outside it.
    beside_mill: Vec<u32>,
}

/// The mills of one row.
#[derive(Default)]
pub(super) struct Mills {
    pub sets: Vec<Bitboard>,
    /// Each set's value on taking the best man.
    pub values: Vec<Dtm>,
    look_ups: LookUps,
}

impl<'a> MillFinder<'a> {
    pub fn new(rows: &'a Rows, men: u32, after_capture: Option<Successor<'a>>) -> Self {
        let beside_mill = men.checked_sub(MILL).map(|others| subsets(rows.width - MILL, others).collect());
        Self { rows, after_capture, beside_mill: beside_mill.unwrap_or_default() }
    }

    /// Fills `mills`, which has none if a mill would take nothing in this row.
    #[inline(always)]
    pub fn find(&self, cpu: impl Cpu, row: &Row, mills: &mut Mills) {
        outlined!(cpu, self.list(cpu, row, &mut mills.sets));
        outlined!(cpu, self.evaluate(row, mills));
    }

    /// A set with several mills is listed once, with the first of them.
    #[inline(always)]
    fn list(&self, cpu: impl Cpu, row: &Row, sets: &mut Vec<Bitboard>) {
        const BATCH: usize = 256;
        let (mills, mut is_known) = (&mut [0; BATCH], [false; BATCH]);
        sets.clear();
        for line in self.rows.mill_lines(row) {
            let rest = Packer::new((row.free ^ line).0);
            for batch in self.beside_mill.chunks(BATCH) {
                for (men, &set) in mills.iter_mut().zip(batch) {
                    *men = rest.unpack(set) | line.0;
                }
                is_known.fill(false);
                for earlier in self.rows.mill_lines(row).take_while(|&earlier| earlier != line) {
                    for (is_known, &men) in is_known.iter_mut().zip(&mills[..batch.len()]) {
                        *is_known |= Bitboard(men).covers(earlier);
                    }
                }
                let count = keep(cpu, (mills, &is_known), batch.len(), |is_known| !is_known);
                sets.extend(mills[..count].iter().map(|&men| Bitboard(men)));
            }
        }
    }

    /// One victim's look-ups share a row of the smaller table, so they go victim by victim.
    #[inline(always)]
    fn evaluate(&self, row: &Row, Mills { sets, values: best, look_ups }: &mut Mills) {
        best.clear();
        let Some(smaller) = self.after_capture else {
            return best.resize(sets.len(), Dtm::ending_in(0));
        };
        best.resize(sets.len(), Dtm::NONE);
        for victim in self.rows.rules.victims(row.men).into_iter().filter(|_| !sets.is_empty()) {
            for (best, &found) in best.iter_mut().zip(smaller.look_up(row.men ^ victim.bit(), sets, look_ups))
            {
                *best = best.best_of(found);
            }
        }
    }
}
