//! The rows that one side's men stand still in while the other side's move.

use rayon::prelude::*;

use super::word::{Word, WordRanker};
use crate::cpu::{Cpu, Portable};
use crate::rules::{Bitboard, Board, Point, Rules, Symmetry};
use crate::tables::index::{Layout, Material, Ranker};

/// The slots of a bucket, the unit of work: its counters fit the second-level cache.
const BUCKET_SLOTS: usize = 1 << 19;
/// The board with diagonals has forty edges.
const EDGE_GROUPS: usize = 5;

/// What is worth knowing in advance about one set of standing men.
#[repr(C, align(64))]
pub(super) struct Row {
    pub men: Bitboard,
    /// The points that they leave free.
    pub free: Bitboard,
    /// The edges with both ends free, as bits of [`boundary`].
    pub open: u64,
    /// A bit for each symmetry but the identity that leaves the men where they are.
    kept_by: u32,
    padding: [u32; 3],
    /// The two ends of each open edge, as bits among the free points. They go by eights.
    pub edges: [[Word; 8]; EDGE_GROUPS],
}

/// The rows of a table, cut into buckets.
pub(super) struct Rows {
    pub rules: Rules,
    pub layout: Layout,
    /// The men of the moving side.
    pub men: u32,
    /// The free points of a row.
    pub width: u32,
    pub all: Vec<Row>,
    /// A bucket has two to this power rows.
    pub bucket_bits: u32,
    /// Where a word's bits hold the row's number.
    pub row_shift: u32,
    pub words: Box<WordRanker>,
}

/// The edges with exactly one end in `set`, as bits: a ring's edge by its clockwise end, then a
/// spoke by its inner end, or by its outer end if the inner is the hub. Other bits mean nothing.
#[inline(always)]
pub(super) fn boundary(board: Board, set: Bitboard) -> u64 {
    let [clockwise, _, inward, outward] = board.steps(set);
    let across = if board.has_hub() { outward } else { inward };
    u64::from((set ^ clockwise).0) | u64::from((set ^ across).0) << Point::COUNT
}

/// The board's edges in the order of their bits in [`boundary`]: that bit, and the two ends.
fn edges(board: Board) -> Vec<(u64, Bitboard)> {
    let edge = |(a, b): (Point, Point)| {
        let bits = boundary(board, a.bit()) & boundary(board, b.bit());
        (1 << bits.trailing_zeros(), a.bit() | b.bit())
    };
    let mut edges: Vec<_> = board.edges().map(edge).collect();
    edges.sort();
    edges
}

impl Row {
    fn new(board: Board, edges: &[(u64, Bitboard)], men: Bitboard) -> Self {
        let free = board.points() ^ men;
        let keeping = board.symmetries().skip(1).filter(|&symmetry| board.transform(symmetry, men) == men);
        let kept_by = keeping.map(|symmetry| 1 << symmetry.index()).sum();
        let mut row = Self { men, free, open: 0, kept_by, padding: [0; 3], edges: Default::default() };
        let open = edges.iter().filter(|&&(_, ends)| free.covers(ends));
        for (word, &(bit, ends)) in row.edges.as_flattened_mut().iter_mut().zip(open) {
            row.open |= bit;
            *word = Word::new(Portable.extract(ends.0, free.0));
        }
        row
    }

    #[inline(always)]
    pub(super) fn is_symmetric(&self) -> bool {
        self.kept_by != 0
    }

    /// The symmetries but the identity that leave the standing men where they are.
    #[inline(always)]
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Bitboard(self.kept_by).into_iter().map(|bit| Symmetry::new(bit.index()))
    }
}

impl Rows {
    /// The rows of `table`. Its mover stands still; the other side's moves lead into the table.
    pub(super) fn new(rules: Rules, table: Material) -> Self {
        let board = rules.board();
        let (layout, edges) = (Layout::new(board, table), edges(board));
        let width = board.points().len() - table.mover;
        let row_shift = Ranker::row_shift(width);
        let fitting = (BUCKET_SLOTS / layout.row_len).max(1).ilog2();
        Self {
            rules,
            layout,
            men: table.other,
            width,
            all: layout.classes.rows.par_iter().map(|&men| Row::new(board, &edges, men)).collect(),
            bucket_bits: fitting.min(Point::COUNT as u32 - row_shift).min(u8::BITS),
            row_shift,
            words: WordRanker::new(table.other, width),
        }
    }

    pub(super) fn buckets(&self) -> usize {
        self.all.len().div_ceil(1 << self.bucket_bits)
    }

    pub(super) fn bucket_slots(&self) -> usize {
        self.layout.row_len << self.bucket_bits
    }

    pub(super) fn bucket(&self, bucket: usize) -> &[Row] {
        let rest = &self.all[bucket << self.bucket_bits..];
        &rest[..rest.len().min(1 << self.bucket_bits)]
    }

    /// Whether the moving side flies.
    pub(super) fn flies(&self) -> bool {
        self.rules.flies_with(self.men)
    }
}
