//! Where a position lies in its table.
//!
//! A table is a row for each set of the mover's men that is the least of its images under the
//! board's symmetries. Within the row, the other side's men are ranked among the free points.

use once_cell::sync::OnceCell;

use super::Material;
use crate::cpu::Packer;
use crate::rules::{Bitboard, Board, Point, Symmetry};

/// The most men that a side has in any variant, plus one.
pub(crate) const SIZES: usize = 13;

pub(crate) fn binomial(n: u32, k: u32) -> usize {
    if k > n { 0 } else { (0..k as usize).fold(1, |ways, i| ways * (n as usize - i) / (i + 1)) }
}

/// Every set of `size` of the lowest `width` bits, in rising order, which is the order of rank.
pub(crate) fn subsets(width: u32, size: u32) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried).unbounded_shr(set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(binomial(width, size))
}

pub(crate) const HALF_BITS: u32 = Point::COUNT as u32 / 2;
const HALVES: usize = 1 << HALF_BITS;

/// Ranks the sets of one size by two look-ups that stay in the first-level cache.
#[derive(Debug)]
pub(crate) struct Ranker {
    /// By a set's upper half: how many sets have a lesser one.
    pub upper: [u32; HALVES],
    /// By a set's lower half: how many halves of its size are less.
    pub lower: [u16; HALVES],
}

impl Ranker {
    /// The ranker of the sets of `size` points.
    pub(crate) fn of(size: u32) -> &'static Self {
        static RANKERS: [OnceCell<Box<Ranker>>; SIZES] = [const { OnceCell::new() }; SIZES];
        RANKERS[size as usize].get_or_init(|| Box::new(Self::new(size, Point::COUNT as u32)))
    }

    /// Ranks numbers that hold a set of `size` of the lowest `width` bits, and a row's number
    /// above those and above the lower half.
    /// Each row's ranks follow on from those of the row before.
    pub(crate) fn new(size: u32, width: u32) -> Self {
        let mut ranker = Self { upper: [0; HALVES], lower: [0; HALVES] };
        let mut seen = [0; HALF_BITS as usize + 1];
        for (half, rank) in ranker.lower.iter_mut().enumerate() {
            let seen = &mut seen[half.count_ones() as usize];
            (*rank, *seen) = (*seen, *seen + 1);
        }
        let mut sets = 0;
        for (half, rank) in ranker.upper.iter_mut().enumerate() {
            *rank = sets;
            let men = (half % (1 << width.saturating_sub(HALF_BITS))).count_ones();
            sets += size.checked_sub(men).map_or(0, |rest| binomial(HALF_BITS.min(width), rest)) as u32;
        }
        ranker
    }

    #[inline(always)]
    pub(crate) fn rank(&self, set: u32) -> usize {
        let set = set as usize;
        self.upper[(set >> HALF_BITS) % HALVES] as usize + self.lower[set % HALVES] as usize
    }
}

/// The row of a set of men, and a symmetry that maps the set onto the row's own.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(crate) struct Class(u32);

impl Class {
    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        (self.0 >> 5) as usize
    }

    #[inline(always)]
    pub(crate) fn symmetry(self) -> Symmetry {
        Symmetry::new(self.0 as usize % Symmetry::COUNT)
    }

    /// Whether other symmetries map the set there too.
    #[cfg(feature = "native")]
    #[inline(always)]
    pub(crate) fn is_symmetric(self) -> bool {
        self.0 & 16 != 0
    }
}

/// The sets of one size on one board, grouped by symmetry.
#[derive(Debug)]
pub(crate) struct Classes {
    /// Each row's set.
    pub rows: Vec<Bitboard>,
    /// For each row: between sets of points, and bits among those that it leaves free.
    pub free: Vec<Packer>,
    /// The class of every set, by its rank.
    pub by_rank: Vec<Class>,
    pub ranker: &'static Ranker,
}

impl Classes {
    pub(crate) fn of(board: Board, size: u32) -> &'static Self {
        static CLASSES: [[OnceCell<Classes>; SIZES]; 3] = [const { [const { OnceCell::new() }; SIZES] }; 3];
        CLASSES[Self::kind(board)][size as usize].get_or_init(|| Self::new(board, size))
    }

    /// The number of rows, without the work of listing them.
    pub(crate) fn count(board: Board, size: u32) -> u64 {
        static COUNTS: [[OnceCell<u64>; SIZES]; 3] = [const { [const { OnceCell::new() }; SIZES] }; 3];
        *COUNTS[Self::kind(board)][size as usize]
            .get_or_init(|| distinct_positions(board, Material::on_board(size, 0)))
    }

    /// Diagonals change no symmetry, so the number of rings tells the boards apart.
    fn kind(board: Board) -> usize {
        board.points().len() as usize / 8 - 1
    }

    fn new(board: Board, size: u32) -> Self {
        let (points, ranker) = (board.points().len(), Ranker::of(size));
        let mut classes = Self {
            rows: Vec::new(),
            free: Vec::new(),
            by_rank: vec![Class(u32::MAX); binomial(points, size)],
            ranker,
        };
        let inverses: Vec<u32> =
            board.symmetries().map(|symmetry| board.inverse(symmetry).index() as u32).collect();
        for (rank, set) in subsets(points, size).map(Bitboard).enumerate() {
            if classes.by_rank[rank].0 == u32::MAX {
                let symmetric =
                    board.symmetries().skip(1).any(|symmetry| board.transform(symmetry, set) == set);
                let row = (classes.rows.len() as u32) << 5 | u32::from(symmetric) << 4;
                for (symmetry, inverse) in board.symmetries().zip(&inverses) {
                    classes.by_rank[ranker.rank(board.transform(symmetry, set).0)] = Class(row | inverse);
                }
                classes.rows.push(set);
                classes.free.push(Packer::new(!set.0));
            }
        }
        classes
    }

    #[inline(always)]
    pub(crate) fn class(&self, set: Bitboard) -> &Class {
        &self.by_rank[self.ranker.rank(set.0)]
    }
}

/// The shape of one table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub board: Board,
    pub classes: &'static Classes,
    pub ranker: &'static Ranker,
    pub row_len: usize,
}

impl Layout {
    pub(crate) fn new(board: Board, material: Material) -> Self {
        Self {
            board,
            classes: Classes::of(board, material.mover),
            ranker: Ranker::of(material.other),
            row_len: binomial(board.points().len() - material.mover, material.other),
        }
    }

    /// The number of slots. A row whose own set is symmetric holds some positions twice or more.
    #[cfg(feature = "native")]
    pub(crate) fn len(&self) -> usize {
        self.classes.rows.len() * self.row_len
    }

    #[inline(always)]
    pub(crate) fn slot(&self, mover: Bitboard, other: Bitboard) -> usize {
        self.locate(mover, other).0
    }

    /// A position's slot, and the image of both sides' men that the slot stands for.
    #[inline(always)]
    pub(crate) fn locate(&self, mover: Bitboard, other: Bitboard) -> (usize, [Bitboard; 2]) {
        let class = self.classes.class(mover);
        let image = self.board.look_up_image(class.symmetry(), other);
        (self.slot_in(class.row(), image), [self.board.look_up_image(class.symmetry(), mover), image])
    }

    #[inline(always)]
    pub(crate) fn slot_in(&self, row: usize, other: Bitboard) -> usize {
        row * self.row_len + self.ranker.rank(self.classes.free[row].pack(other.0))
    }

    /// Visits all slots that hold an image of a position.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub(crate) fn for_each_slot(&self, [mover, other]: [Bitboard; 2], mut visit: impl FnMut(usize)) {
        let class = self.classes.class(mover);
        if !class.is_symmetric() {
            return visit(self.slot(mover, other));
        }
        for (movers, others) in self.board.images(mover).into_iter().zip(self.board.images(other)) {
            if movers == self.classes.rows[class.row()] {
                visit(self.slot_in(class.row(), others));
            }
        }
    }
}

/// The length of a table's [`Layout`], without the work of making it.
pub(crate) fn slots(board: Board, material: Material) -> u64 {
    Classes::count(board, material.mover)
        * binomial(board.points().len() - material.mover, material.other) as u64
}

/// The number of positions of a table that differ under symmetry, by Burnside's lemma.
pub(crate) fn distinct_positions(board: Board, material: Material) -> u64 {
    let (mover, other) = (material.mover as usize, material.other as usize);
    let unchanged_by = |symmetry| {
        // ways[m][o]: the ways to fill whole cycles of the symmetry with m and o men.
        let mut ways = [[0; SIZES]; SIZES];
        ways[0][0] = 1;
        let mut left = board.points();
        while let Some(point) = left.into_iter().next() {
            let cycle = (0..4).fold(point.bit(), |cycle, _| cycle | board.transform(symmetry, cycle));
            let (len, before) = (cycle.len() as usize, ways);
            for m in 0..SIZES {
                for o in 0..SIZES {
                    ways[m][o] += m.checked_sub(len).map_or(0, |m| before[m][o]);
                    ways[m][o] += o.checked_sub(len).map_or(0, |o| before[m][o]);
                }
            }
            left ^= cycle;
        }
        ways[mover][other]
    };
    board.symmetries().map(unchanged_by).sum::<u64>() / board.symmetries().count() as u64
}
