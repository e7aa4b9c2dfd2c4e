//! Checks move numbers against the moves. While men are placed nearly any move is legal, so only
//! the numbers show that one is lost.

use super::error::WrongNumber;
use super::token::Number;
use crate::rules::{Color, Position};

/// A move number in its place.
pub(super) struct MoveNumber {
    pub line: usize,
    /// The plies of the game before it.
    pub ply: usize,
    /// No move of the main line or of its variation comes before it.
    pub is_first: bool,
    pub number: Number,
}

/// What the numbers of a record count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    /// A move of White's and Black's reply, as in PGN.
    Move,
    /// Two plies, whoever starts. Sanmill writes a set-up's first move in White's column.
    Row,
    Ply,
}

#[derive(Clone, Copy)]
pub(super) struct Numbering {
    unit: Unit,
    /// The number of the first ply.
    first: i64,
    starter: Color,
}

/// A number that does not fit.
pub(super) struct Misfit {
    pub line: usize,
    /// The plies before it.
    pub ply: usize,
    pub cause: WrongNumber,
}

impl Numbering {
    /// The numbering that best fits a main line of so many `plies`. Only a set-up may begin at
    /// another number than 1.
    pub fn of(numbers: &[MoveNumber], plies: usize, start: &Position, is_set_up: bool) -> Self {
        let numbering = |unit| {
            let from_zero = Self { unit, first: 0, starter: start.side() };
            let first = match numbers.first() {
                Some(first) if is_set_up => i64::from(first.number.value) - from_zero.due(first.ply).0,
                _ => start.move_number().into(),
            };
            Self { first, ..from_zero }
        };
        let reach = |numbering: &Self| numbering.misfit(numbers).map_or(usize::MAX, |misfit| misfit.ply);
        if reach(&numbering(Unit::Move)) == usize::MAX {
            return numbering(Unit::Move);
        }
        let by_ply = Some(numbering(Unit::Ply)).filter(|by| by.first_unnumbered(numbers, plies).is_none());
        // Of equals, the last is taken.
        let candidates = by_ply.into_iter().chain([Unit::Row, Unit::Move].map(numbering));
        candidates.max_by_key(reach).expect("there are candidates")
    }

    /// The first wrong number.
    pub fn misfit(&self, numbers: &[MoveNumber]) -> Option<Misfit> {
        let previous =
            std::iter::once(None).chain(numbers.iter().map(|previous| Some(previous.number.value)));
        let (&MoveNumber { line, ply, number, .. }, _) =
            numbers.iter().zip(previous).find(|&(number, previous)| !self.fits(number, previous))?;

        let ((due, is_reply), mover) = (self.due(ply), self.mover(ply));
        let found = format!("{}{}", number.value, if number.is_black { "..." } else { "" });
        let cause = match (i64::from(number.value), number.is_black) > (due, is_reply) {
            true => WrongNumber::Early { found, due, mover },
            false => WrongNumber::Late { found, due, mover },
        };
        Some(Misfit { line, ply, cause })
    }

    /// The first ply of the main line that opens a move, yet has no number before it.
    pub fn first_unnumbered(&self, numbers: &[MoveNumber], plies: usize) -> Option<usize> {
        let is_numbered = |ply| numbers.binary_search_by_key(&ply, |number| number.ply).is_ok();
        (0..plies).find(|&ply| !self.due(ply).1 && !is_numbered(ply))
    }

    /// The first number without a dot that does not stand in a column of its like.
    pub fn stray_bare_number<'a>(&self, numbers: &'a [MoveNumber], plies: usize) -> Option<&'a MoveNumber> {
        let is_bare = |number: &&MoveNumber| !number.number.is_dotted;
        let is_column =
            numbers.iter().all(|n| is_bare(&n)) && self.first_unnumbered(numbers, plies).is_none();
        numbers.iter().filter(is_bare).find(|bare| !is_column || bare.ply == plies && self.due(plies).1)
    }

    /// A ply as the record's own numbers count it: `Black's move 9`.
    pub fn name(&self, ply: usize) -> String {
        format!("{}'s move {}", self.mover(ply), self.due(ply).0)
    }

    fn fits(&self, &MoveNumber { ply, is_first, number, .. }: &MoveNumber, previous: Option<u32>) -> bool {
        let (due, is_reply) = self.due(ply);
        let side_fits = match (number.is_black, is_reply) {
            (true, false) => self.unit == Unit::Ply && self.mover(ply) == Color::Black,
            // Some lists give the reply its number again, without the three dots.
            (false, true) => is_first || previous == Some(number.value),
            _ => true,
        };
        side_fits && i64::from(number.value) == due
    }

    /// A ply's number, and whether it is the second ply under it.
    fn due(&self, ply: usize) -> (i64, bool) {
        let halves = match self.unit {
            Unit::Move => ply + usize::from(self.starter == Color::Black),
            Unit::Row => ply,
            Unit::Ply => 2 * ply,
        };
        (self.first + halves as i64 / 2, halves % 2 == 1)
    }

    fn mover(&self, ply: usize) -> Color {
        if ply.is_multiple_of(2) { self.starter } else { !self.starter }
    }
}
