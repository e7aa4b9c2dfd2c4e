//! Checks move numbers against the moves. While men are placed nearly any move is legal, so only
//! the numbers show that one is lost.

use super::error::WrongNumber;
use super::movetext::{MoveNumber, WrittenLine};
use crate::rules::{Color, Position};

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
    /// The numbering that fits the main line best. Only a set-up may begin at another number than 1.
    pub fn of(main: &WrittenLine, start: &Position, is_set_up: bool) -> Self {
        let numbering = |unit| {
            let from_zero = Self { unit, first: 0, starter: start.side() };
            let first = match main.numbers.first() {
                Some(number) if is_set_up => i64::from(number.value) - from_zero.due(number.ply).0,
                _ => start.move_number().into(),
            };
            Self { first, ..from_zero }
        };
        let reach = |numbering: &Self| numbering.misfit(main, 0).map_or(usize::MAX, |misfit| misfit.ply);
        let by_ply = Some(numbering(Unit::Ply)).filter(|by_ply| by_ply.first_unnumbered(main).is_none());
        // Of equals, the last is taken.
        let candidates = by_ply.into_iter().chain([Unit::Row, Unit::Move].map(numbering));
        candidates.max_by_key(reach).expect("there are candidates")
    }

    /// The first wrong number of a line that begins after `offset` plies of the game.
    pub fn misfit(&self, line: &WrittenLine, offset: usize) -> Option<Misfit> {
        let previous = std::iter::once(None).chain(line.numbers.iter().map(Some));
        let mut pairs = line.numbers.iter().zip(previous);
        let (number, _) = pairs.find(|&(number, previous)| !self.fits(number, previous, offset))?;

        let ply = offset + number.ply;
        let ((due, is_reply), mover) = (self.due(ply), self.mover(ply));
        let found = format!("{}{}", number.value, if number.is_black { "..." } else { "" });
        let cause = match (i64::from(number.value), number.is_black) > (due, is_reply) {
            true => WrongNumber::Early { found, due, mover },
            false => WrongNumber::Late { found, due, mover },
        };
        Some(Misfit { line: number.line, ply, cause })
    }

    /// The first ply of the main line that opens a move, yet has no number before it.
    pub fn first_unnumbered(&self, main: &WrittenLine) -> Option<usize> {
        let is_numbered = |ply| main.numbers.binary_search_by_key(&ply, |number| number.ply).is_ok();
        (0..main.moves.len()).find(|&ply| !self.due(ply).1 && !is_numbered(ply))
    }

    /// The first number without a dot that does not stand in a column of its like.
    pub fn stray_bare_number<'a>(&self, main: &'a WrittenLine) -> Option<&'a MoveNumber> {
        let is_column =
            main.numbers.iter().all(|number| !number.is_dotted) && self.first_unnumbered(main).is_none();
        let is_last_reply = |number: &MoveNumber| number.ply == main.moves.len() && self.due(number.ply).1;
        main.numbers.iter().find(|number| !number.is_dotted && (!is_column || is_last_reply(number)))
    }

    fn fits(&self, number: &MoveNumber, previous: Option<&MoveNumber>, offset: usize) -> bool {
        let ply = offset + number.ply;
        let (due, is_reply) = self.due(ply);
        let side_fits = match (number.is_black, is_reply) {
            (true, false) => self.unit == Unit::Ply && self.mover(ply) == Color::Black,
            // Some lists give the reply its number again, without the three dots.
            (false, true) => {
                number.ply == 0 || previous.is_some_and(|previous| previous.value == number.value)
            }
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
