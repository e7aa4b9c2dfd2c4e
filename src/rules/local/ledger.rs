//! What a position has to remember under local rules.

use crate::rules::{Bitboard, Blocked, BoardShape, Color, FullBoard, PlacingMill, Position, Rules, zobrist};

/// The local rules that change a position. [`Position::play`] takes no rules, so it finds them here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) struct Customs {
    pub board_shape: BoardShape,
    pub placing_mill: PlacingMill,
    pub full_board: FullBoard,
    pub capture_per_mill: bool,
    pub black_moves_first: bool,
    pub mills_count_once: bool,
    pub blocked: Blocked,
}

impl Customs {
    /// `None` under the usual rules.
    pub fn of(rules: &Rules) -> Option<Self> {
        let customs = Self {
            board_shape: rules.board_shape(),
            placing_mill: rules.placing_mill(),
            full_board: rules.full_board(),
            capture_per_mill: rules.capture_per_mill(),
            black_moves_first: rules.black_moves_first(),
            mills_count_once: rules.mills_count_once(),
            blocked: rules.blocked(),
        };
        let changes_placing = customs.placing_mill != PlacingMill::Take || customs.black_moves_first;
        (changes_placing || rules.has_removal_turns() || customs.outlast_placing()).then_some(customs)
    }

    pub fn outlast_placing(self) -> bool {
        self.mills_count_once || self.blocked == Blocked::Freed
    }
}

/// What the side to move has to do, other than play or remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) enum Duty {
    /// The opponent acts next.
    Pass,
    /// The opponent is blocked, and has passed.
    Free,
}

/// The arrays give White's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::rules) struct Ledger {
    /// Dropped once they have no more bearing, which leaves a position like any other.
    pub customs: Option<Customs>,
    /// The points that nobody may enter while men are placed.
    pub marks: Bitboard,
    /// The points that have been in a side's mills.
    pub spent: [Bitboard; 2],
    /// The removals that each side has yet to make.
    pub owed: [u8; 2],
    /// Whether those are of its own men.
    pub removes_own: bool,
    pub first_mill: Option<Color>,
    pub duty: Option<Duty>,
}

impl Ledger {
    pub const NONE: Self = Self {
        customs: None,
        marks: Bitboard::EMPTY,
        spent: [Bitboard::EMPTY; 2],
        owed: [0; 2],
        removes_own: false,
        first_mill: None,
        duty: None,
    };

    /// Its part of a position's key.
    pub fn key(&self) -> u64 {
        let [white, black] = self.spent.map(|points| u64::from(points.0));
        let first_mill = self.first_mill.map_or(0, |side| side as u8 + 1);
        let flags =
            u8::from(self.removes_own) | first_mill << 1 | self.duty.map_or(0, |duty| duty as u8 + 1) << 3;
        let small = u32::from_le_bytes([self.owed[0], self.owed[1], flags, 0]);
        zobrist::scramble(
            zobrist::scramble(white << 32 | black) ^ u64::from(self.marks.0) << 32 ^ u64::from(small),
        )
    }

    /// The same under a symmetry of the board.
    pub fn image(self, transform: impl Fn(Bitboard) -> Bitboard) -> Self {
        Self { marks: transform(self.marks), spent: self.spent.map(transform), ..self }
    }
}

impl Position {
    /// The points that men taken while placing have left marked. Nobody may enter them until all
    /// men are placed.
    #[inline(always)]
    pub const fn marks(&self) -> Bitboard {
        self.ledger().marks
    }

    /// The points that have been in a side's mills, where each counts once. A line of three such
    /// points takes no man.
    #[inline(always)]
    pub const fn spent(&self, color: Color) -> Bitboard {
        self.ledger().spent[color as usize]
    }

    /// The men that a side has yet to remove, each in a turn of its own.
    #[inline(always)]
    pub const fn removals_owed(&self, color: Color) -> u32 {
        self.ledger().owed[color as usize] as u32
    }

    pub(crate) const fn has_removals_owed(&self) -> bool {
        self.removals_owed(Color::White) + self.removals_owed(Color::Black) > 0
    }

    /// Whether the removals owed are of each side's own men.
    pub(crate) const fn removes_own(&self) -> bool {
        self.ledger().removes_own
    }

    /// The side that has closed the first mill, while that has yet to be rewarded.
    pub(crate) const fn first_mill(&self) -> Option<Color> {
        self.ledger().first_mill
    }

    /// Whether the mover has to make room for a blocked opponent, and takes nothing.
    pub(crate) fn must_free(&self) -> bool {
        self.ledger().duty == Some(Duty::Free)
    }

    /// Whether the mover passes so that the opponent can act again.
    pub(crate) fn must_wait(&self) -> bool {
        self.ledger().duty == Some(Duty::Pass)
    }

    /// Whether local rules still keep a ledger of it. No table holds such a position.
    #[inline(always)]
    pub(crate) const fn has_customs(&self) -> bool {
        self.ledger().customs.is_some()
    }
}
