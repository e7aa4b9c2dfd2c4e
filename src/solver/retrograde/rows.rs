//! The rows that one side's men stand still in while the other side's move.

use std::ops::RangeInclusive;

use super::key::{Key, KeyRanker};
use crate::cpu::Packer;
use crate::rules::{Bitboard, Board, FEWEST_MEN, Point, Rules, Symmetry};
use crate::tables::Material;
use crate::tables::index::{HALF_BITS, Layout, subsets};

/// A bucket is the unit of work. The smaller it is, the better its counters fit the second-level
/// cache; the fewer there are, the cheaper it is to send to them.
const BUCKET_SLOTS: RangeInclusive<usize> = 1 << 17..=1 << 19;
const USUAL_BUCKETS: usize = 1024;
/// The most rows of a bucket: a byte numbers them.
const BUCKET_ROWS: usize = 256;

/// By the bits of [`boundary`], in eights: the two ends of each edge, as bits among a row's free points.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Edges(pub [[Key; 8]; 5]);

/// The symmetries but the identity that leave some men where they are.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetries(u16);

/// How the men on the board move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Movement {
    Slides,
    ThreeFly,
    /// A side of three men flies, and has the others in hand.
    FewFly,
}

/// One set of standing men.
pub(super) struct Row {
    /// Its number in its bucket, and in its table.
    pub number: u32,
    pub in_table: usize,
    pub men: Bitboard,
    /// The points that they leave free, and the edges between those.
    pub free: Bitboard,
    pub open: u64,
    /// Between sets of points, and bits among the free ones.
    pub packer: Packer,
    pub symmetries: Symmetries,
    pub has_victim: bool,
}

/// What is worth knowing in advance about the rows of a bucket. Any byte is a valid index, so
/// the hot loops check none.
#[derive(Clone, Copy)]
pub(super) struct Bucket<'a> {
    first: usize,
    pub len: usize,
    /// The standing men.
    pub men: &'a [Bitboard; BUCKET_ROWS],
    /// The bits of a message that make up its key: the free points, and the row's number.
    pub key_bits: &'a [Packer; BUCKET_ROWS],
    /// The edges with both ends free, as bits of [`boundary`].
    pub open: &'a [u64; BUCKET_ROWS],
    pub edges: &'a [Edges; BUCKET_ROWS],
    pub symmetries: &'a [Symmetries; BUCKET_ROWS],
    /// Whether a mill takes a man, or wins. If not, closing one is a move like any other.
    pub has_victim: &'a [bool; BUCKET_ROWS],
    pub all_have_victims: bool,
}

impl Bucket<'_> {
    pub(super) fn row(&self, board: Board, number: usize) -> Row {
        Row {
            number: number as u32,
            in_table: self.first + number,
            men: self.men[number],
            free: board.points() ^ self.men[number],
            open: self.open[number],
            packer: Packer::new((board.points() ^ self.men[number]).0),
            symmetries: self.symmetries[number],
            has_victim: self.has_victim[number],
        }
    }
}

/// The rows of a table, cut into buckets.
pub(super) struct Rows {
    pub rules: Rules,
    pub table: Material,
    pub layout: Layout,
    /// The moving side's men on the board.
    pub men: u32,
    pub movement: Movement,
    /// By a row's slots: the moving men, as bits among the free points.
    pub sets: Vec<u32>,
    lines: Vec<Bitboard>,
    /// The free points of a row.
    pub width: u32,
    /// A bucket has two to this power rows.
    pub bucket_bits: u32,
    /// Where a key's bits hold the row's number.
    pub row_shift: u32,
    pub keys: Box<KeyRanker>,
    /// The columns of every [`Bucket`], with room for the last.
    standing: Vec<Bitboard>,
    key_bits: Vec<Packer>,
    open: Vec<u64>,
    edges: Vec<Edges>,
    pub symmetries: Vec<Symmetries>,
    has_victim: Vec<bool>,
}

/// The edges with exactly one end in `set`, as bits: a ring's edge by its clockwise end, then a
/// spoke by its inner end, or by its outer end if the inner is the hub. Other bits mean nothing.
#[inline(always)]
pub(super) fn boundary(board: Board, set: Bitboard) -> u64 {
    let [clockwise, _, inward, outward] = board.steps(set);
    let spokes = (set ^ if board.has_hub() { outward } else { inward }).0;
    // Where spokes join only the midpoints, those of both rings fit in one byte.
    let spokes =
        if board.has_hub() || board.has_diagonals() { spokes } else { spokes & 0xAA | spokes >> 9 & 0x55 };
    u64::from((set ^ clockwise).0) | u64::from(spokes) << Point::COUNT
}

/// The board's edges: the number of each one's bit in [`boundary`], and its two ends.
fn all_edges(board: Board) -> Vec<(u32, Bitboard)> {
    let edge = |(a, b): (Point, Point)| {
        let bits = boundary(board, a.bit()) & boundary(board, b.bit());
        (bits.trailing_zeros(), a.bit() | b.bit())
    };
    board.edges().map(edge).collect()
}

/// Those of `all` edges that have both ends `free`.
fn open_edges(all: &[(u32, Bitboard)], free: Bitboard) -> (u64, Edges) {
    let (mut bits, mut edges, packer) = (0, Edges::default(), Packer::new(free.0));
    for &(bit, ends) in all {
        bits |= u64::from(free.covers(ends)) << bit;
        edges.0.as_flattened_mut()[bit as usize] = Key::new(packer.pack(ends.0));
    }
    (bits, edges)
}

impl Symmetries {
    fn of(board: Board, men: Bitboard) -> Self {
        let keeping = board.symmetries().skip(1).filter(|&symmetry| board.transform(symmetry, men) == men);
        Self(keeping.map(|symmetry| 1 << symmetry.index()).sum())
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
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
        let row_shift = width.max(HALF_BITS);
        let slots = (layout.len() / USUAL_BUCKETS).clamp(*BUCKET_SLOTS.start(), *BUCKET_SLOTS.end());
        let fitting = (slots / layout.row_len).clamp(1, BUCKET_ROWS).ilog2();
        let standing = [&layout.classes.rows[..], &[layout.classes.rows[0]; BUCKET_ROWS]].concat();
        // Bits that no man is ever on fill a narrow row up to the row's number.
        let above = u32::MAX << (Point::COUNT as u32 - (row_shift - width));
        let (open, edges) = standing.iter().map(|&men| open_edges(&all, board.points() ^ men)).unzip();
        let movement = match table.other {
            _ if !rules.flies_with(table.other + table.other_hand) => Movement::Slides,
            FEWEST_MEN => Movement::ThreeFly,
            _ => Movement::FewFly,
        };
        Self {
            rules,
            table,
            layout,
            men: table.other,
            movement,
            sets: subsets(width, table.other).collect(),
            lines: board.lines(),
            has_victim: standing
                .iter()
                .map(|&men| rules.line_wins() || !rules.victims(men).is_empty())
                .collect(),
            width,
            bucket_bits: fitting.min(Point::COUNT as u32 - row_shift),
            row_shift,
            keys: KeyRanker::new(table.other, width),
            key_bits: standing.iter().map(|&men| Packer::new((board.points() ^ men).0 | above)).collect(),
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
        let len = (self.layout.classes.rows.len() - first).min(1 << self.bucket_bits);
        Bucket {
            first,
            len,
            has_victim: from(first, &self.has_victim),
            all_have_victims: !self.has_victim[first..][..len].contains(&false),
            men: from(first, &self.standing),
            key_bits: from(first, &self.key_bits),
            open: from(first, &self.open),
            edges: from(first, &self.edges),
            symmetries: from(first, &self.symmetries),
        }
    }

    /// The key of a slot of a bucket's row.
    #[inline(always)]
    pub(super) fn key(&self, row: u32, slot: usize) -> Key {
        Key::new(row << self.row_shift | self.sets[slot])
    }

    /// The key of some moving men in a row.
    #[inline(always)]
    pub(super) fn key_of(&self, row: &Row, men: Bitboard) -> Key {
        Key::new(row.number << self.row_shift | row.packer.pack(men.0))
    }

    /// The lines on which the moving side can close a mill that counts.
    #[inline(always)]
    pub(super) fn mill_lines(&self, row: &Row) -> impl Iterator<Item = Bitboard> {
        self.lines.iter().copied().filter(|&line| row.has_victim && row.free.covers(line))
    }
}
