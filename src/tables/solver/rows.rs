//! The rows that one side's men stand still in while the other side's move.

use super::word::{Word, WordRanker};
use crate::cpu::{Cpu, Portable};
use crate::rules::{Bitboard, Board, Point, Rules, Symmetry};
use crate::tables::index::{Layout, Material, Ranker};

/// The slots of a bucket, the unit of work: its counters fit the second-level cache.
const BUCKET_SLOTS: usize = 1 << 19;

/// What is worth knowing in advance about one set of standing men.
pub(super) struct Row {
    /// The points that they leave free.
    pub free: Bitboard,
    /// A bit for each symmetry but the identity that leaves them where they are.
    kept_by: u32,
    /// The edges with both ends free.
    pub open: u64,
    pub images: [Bitboard; Symmetry::COUNT],
    /// By the bits of [`boundary`]: the edge's two ends, as bits among the free points.
    pub edges: [Word; u64::BITS as usize + 1],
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
/// spoke by its inner end. Bits that are no edge mean nothing. Not for the board with a hub.
#[inline(always)]
pub(super) fn boundary(board: Board, set: Bitboard) -> u64 {
    let [clockwise, _, inward, _] = board.ring_steps(set);
    u64::from((set ^ clockwise).0) | u64::from((set ^ inward).0) << Point::COUNT
}

/// The two ends of the edge of each bit of [`boundary`].
fn edges(board: Board) -> Vec<(usize, Bitboard)> {
    let points = board.points().into_iter().filter(|_| !board.has_hub());
    let pairs = points.flat_map(|a| board.neighbours(a.bit()).into_iter().map(move |b| (a.bit(), b.bit())));
    pairs
        .filter(|(a, b)| a < b)
        .map(|(a, b)| ((boundary(board, a) & boundary(board, b)).trailing_zeros() as usize, a | b))
        .collect()
}

impl Row {
    fn new(board: Board, edges: &[(usize, Bitboard)], men: Bitboard) -> Self {
        let free = board.points() ^ men;
        let mut row =
            Self { free, kept_by: 0, open: 0, images: [Bitboard::EMPTY; _], edges: [Word::default(); _] };
        for symmetry in board.symmetries() {
            row.images[symmetry.index()] = board.transform(symmetry, men);
            row.kept_by |= u32::from(row.images[symmetry.index()] == men) << symmetry.index() & !1;
        }
        for &(bit, ends) in edges.iter().filter(|&&(_, ends)| free.covers(ends)) {
            row.open |= 1 << bit;
            row.edges[bit] = Word::new(Portable.extract(ends.0, free.0));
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

    /// The standing men.
    #[inline(always)]
    pub(super) fn men(&self) -> Bitboard {
        self.images[0]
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
            all: layout.classes.rows.iter().map(|&men| Row::new(board, &edges, men)).collect(),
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

    /// Whether the moving side's moves are all along the edges of [`boundary`].
    pub(super) fn only_slides(&self) -> bool {
        !self.rules.flies_with(self.men) && !self.rules.board().has_hub()
    }

    /// The points that a move joins to `point`, were they empty.
    #[inline(always)]
    pub(super) fn reach(&self, point: Point) -> Bitboard {
        self.rules.reach(self.men, point)
    }
}
