//! The rows that one side's men stand still in while the other side's move.

use std::ops::RangeInclusive;

use super::word::{Word, WordRanker};
use crate::cpu::{Cpu, Portable};
use crate::rules::{Bitboard, Board, Point, Rules, Symmetry};
use crate::tables::index::{Layout, Material, Ranker};

/// A bucket is the unit of work. The smaller it is, the better its counters fit the second-level
/// cache; the fewer there are, the cheaper it is to post to them.
const BUCKET_SLOTS: RangeInclusive<usize> = 1 << 17..=1 << 19;
const USUAL_BUCKETS: usize = 1024;
/// The most rows of a bucket: a byte numbers them.
const BUCKET_ROWS: usize = 256;

/// The two ends of each of a row's open edges, as bits among its free points. They go by eights,
/// and the board with diagonals has forty.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Edges(pub [[Word; 8]; 5]);

/// The symmetries but the identity that leave some men where they are.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetries(u16);

/// What is worth knowing in advance about the rows of a bucket. Any byte is a valid index, so
/// the hot loops check none.
#[derive(Clone, Copy)]
pub(super) struct Bucket<'a> {
    pub len: usize,
    /// The standing men.
    pub men: &'a [Bitboard; BUCKET_ROWS],
    /// The bits of a letter that make up its word: the free points, and the row's number.
    pub word_bits: &'a [u32; BUCKET_ROWS],
    /// The edges with both ends free, as bits of [`boundary`].
    pub open: &'a [u64; BUCKET_ROWS],
    pub edges: &'a [Edges; BUCKET_ROWS],
    pub symmetries: &'a [Symmetries; BUCKET_ROWS],
}

/// The rows of a table, cut into buckets.
pub(super) struct Rows {
    pub rules: Rules,
    pub layout: Layout,
    /// The men of the moving side.
    pub men: u32,
    /// The free points of a row.
    pub width: u32,
    /// A bucket has two to this power rows.
    pub bucket_bits: u32,
    /// Where a word's bits hold the row's number.
    pub row_shift: u32,
    pub words: Box<WordRanker>,
    /// The columns of every [`Bucket`], with room for the last.
    standing: Vec<Bitboard>,
    word_bits: Vec<u32>,
    open: Vec<u64>,
    edges: Vec<Edges>,
    pub symmetries: Vec<Symmetries>,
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
fn all_edges(board: Board) -> Vec<(u64, Bitboard)> {
    let edge = |(a, b): (Point, Point)| {
        let bits = boundary(board, a.bit()) & boundary(board, b.bit());
        (1 << bits.trailing_zeros(), a.bit() | b.bit())
    };
    let mut edges: Vec<_> = board.edges().map(edge).collect();
    edges.sort();
    edges
}

/// Those of `all` edges that have both ends `free`.
fn open_edges(all: &[(u64, Bitboard)], free: Bitboard) -> (u64, Edges) {
    let (mut bits, mut edges) = (0, Edges::default());
    let open = all.iter().filter(|&&(_, ends)| free.covers(ends));
    for (word, &(bit, ends)) in edges.0.as_flattened_mut().iter_mut().zip(open) {
        bits |= bit;
        *word = Word::new(Portable.extract(ends.0, free.0));
    }
    (bits, edges)
}

impl Symmetries {
    fn of(board: Board, men: Bitboard) -> Self {
        let keeping = board.symmetries().skip(1).filter(|&symmetry| board.transform(symmetry, men) == men);
        Self(keeping.map(|symmetry| 1 << symmetry.index()).sum())
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Symmetry> {
        Bitboard(self.0.into()).into_iter().map(|bit| Symmetry::new(bit.index()))
    }
}

impl Rows {
    /// The rows of `table`. Its mover stands still; the other side's moves lead into the table.
    pub(super) fn new(rules: Rules, table: Material) -> Self {
        let board = rules.board();
        let (layout, all) = (Layout::new(board, table), all_edges(board));
        let width = board.points().len() - table.mover;
        let row_shift = Ranker::row_shift(width);
        let slots = (layout.len() / USUAL_BUCKETS).clamp(*BUCKET_SLOTS.start(), *BUCKET_SLOTS.end());
        let fitting = (slots / layout.row_len).clamp(1, BUCKET_ROWS).ilog2();
        let standing = [&layout.classes.rows[..], &[layout.classes.rows[0]; BUCKET_ROWS]].concat();
        // Bits that no man is ever on fill a narrow row up to the row's number.
        let above = u32::MAX << (Point::COUNT as u32 - (row_shift - width));
        let (open, edges) = standing.iter().map(|&men| open_edges(&all, board.points() ^ men)).unzip();
        Self {
            rules,
            layout,
            men: table.other,
            width,
            bucket_bits: fitting.min(Point::COUNT as u32 - row_shift),
            row_shift,
            words: WordRanker::new(table.other, width),
            word_bits: standing.iter().map(|&men| (board.points() ^ men).0 | above).collect(),
            open,
            edges,
            symmetries: standing.iter().map(|&men| Symmetries::of(board, men)).collect(),
            standing,
        }
    }

    pub(super) fn buckets(&self) -> usize {
        self.layout.classes.rows.len().div_ceil(1 << self.bucket_bits)
    }

    pub(super) fn bucket_slots(&self) -> usize {
        self.layout.row_len << self.bucket_bits
    }

    pub(super) fn bucket(&self, number: usize) -> Bucket<'_> {
        fn from<T>(first: usize, column: &[T]) -> &[T; BUCKET_ROWS] {
            column[first..].first_chunk().expect("there is room for the last bucket")
        }
        let first = number << self.bucket_bits;
        Bucket {
            len: (self.layout.classes.rows.len() - first).min(1 << self.bucket_bits),
            men: from(first, &self.standing),
            word_bits: from(first, &self.word_bits),
            open: from(first, &self.open),
            edges: from(first, &self.edges),
            symmetries: from(first, &self.symmetries),
        }
    }

    /// Whether the moving side flies.
    pub(super) fn flies(&self) -> bool {
        self.rules.flies_with(self.men)
    }
}
