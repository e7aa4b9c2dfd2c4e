//! Positions as text in our own format, and the checks that every format shares.

use super::{bans, ledger};
use crate::rules::local::Ledger;
use crate::rules::{Bitboard, Color, FEWEST_MEN, Point, Position, RuleOption, Rules};
use crate::text::excerpt;

/// The largest move counter read, which leaves room for any game played on from it.
const MAX_COUNTER: u32 = 1_000_000_000;
pub(super) const MARK: char = 'X';

/// Why a text is not a position of the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text is in none of the formats.
    #[error("bad position: {0}")]
    Syntax(String),
    /// The board is not this variant's.
    #[error("wrong board for the variant: {0}")]
    WrongBoard(String),
    /// The position is in the middle of a turn.
    #[error("the position is in the middle of a turn ({0}): give the one before or after the whole move")]
    MidTurn(&'static str),
    /// No game of this variant has such a position.
    #[error("impossible position: {0}")]
    Impossible(String),
}

/// A position as it was read, not yet checked. The arrays give White's first.
pub(super) struct Setup {
    pub men: [Bitboard; 2],
    pub hands: [u32; 2],
    pub side: Color,
    pub idle_plies: u32,
    pub move_number: u32,
    pub ledger: Ledger,
}

pub(super) fn parse_side(text: &str) -> Result<Color, PositionError> {
    match text {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(PositionError::Syntax(format!("the side to move is w or b, not '{}'", excerpt(text)))),
    }
}

pub(super) fn parse_number(what: &str, text: &str) -> Result<u32, PositionError> {
    text.parse().ok().filter(|&number| number <= MAX_COUNTER).ok_or_else(|| {
        PositionError::Syntax(format!("{what} must be a whole number from 0 up, not '{}'", excerpt(text)))
    })
}

pub(super) fn parse_hands(white: &str, black: &str) -> Result<[u32; 2], PositionError> {
    Ok([parse_number("White's hand", white)?, parse_number("Black's hand", black)?])
}

/// Sorts `points` by their letters, which are `alphabet`: White's, Black's and an empty point's.
/// It gives each side's men, and a ledger of the points that have a [`MARK`].
pub(super) fn parse_men(
    letters: &str,
    points: impl Iterator<Item = Point>,
    alphabet: [char; 3],
) -> Result<([Bitboard; 2], Ledger), PositionError> {
    let mut sets = [Bitboard::EMPTY; 4];
    for (letter, point) in letters.chars().filter(|&letter| letter != '/').zip(points) {
        let Some(owner) =
            alphabet.iter().chain([&MARK]).position(|known| known.eq_ignore_ascii_case(&letter))
        else {
            let [white, black, empty] = alphabet;
            return Err(PositionError::Syntax(format!(
                "a point is {white}, {black} or '{empty}', not {letter:?}"
            )));
        };
        sets[owner] |= point.bit();
    }
    Ok(([sets[0], sets[1]], Ledger { marks: sets[3], ..Ledger::NONE }))
}

impl Rules {
    /// A position as text: the rows, the side to move, both hands, the two counters, any bans, and
    /// what local rules remember.
    pub fn fen(&self, position: &Position) -> String {
        let side = if position.side() == Color::White { 'w' } else { 'b' };
        let [white, black] = Color::ALL.map(|color| position.hand(color));
        let (rows, rest) = (self.rows_text(position), self.bans_text(position) + &self.ledger_text(position));
        format!("{rows} {side} {white} {black} {} {}{rest}", position.idle_plies(), position.move_number())
    }

    fn rows_text(&self, position: &Position) -> String {
        let mut text = String::with_capacity(32);
        for row in self.board().rows() {
            text.extend(row.map(|point| match position.owner(point) {
                Some(Color::White) => 'W',
                Some(Color::Black) => 'B',
                None if position.marks().contains(point) => MARK,
                None => '.',
            }));
            text.push('/');
        }
        text.pop();
        text
    }

    /// Reads a position in our format, GBGP's, Sanmill's or MFEN.
    ///
    /// # Errors
    ///
    /// If the text is in none of them, or is no position of this variant.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::rules::*;
    /// let rules = Rules::default();
    /// assert_eq!(rules.parse_position("w:w:b:1")?, rules.start());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_position(&self, text: &str) -> Result<Position, PositionError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let is_named = |field: &&str| bans::is_ban(field) || ledger::entry(field).is_some();
        let (fields, named) =
            fields.split_at(fields.len() - fields.iter().rev().take_while(|field| is_named(field)).count());
        let first = fields.first().copied().unwrap_or_default();
        let setup = if first.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("MFEN")) {
            self.parse_mfen(fields)
        } else if first.contains(':') {
            self.parse_gbgp(&fields.concat())
        } else if first.contains('/') && first.contains(['*', '@', 'O']) && !first.contains('.') {
            self.parse_sanmill(fields)
        } else {
            self.parse_own(fields)
        };
        let setup = setup?;
        let position = self.parse_bans(self.check(&setup)?, named)?;
        self.check_ledger(position, self.parse_ledger(setup.ledger, named)?)
    }

    fn parse_own(&self, fields: &[&str]) -> Result<Setup, PositionError> {
        let [rows, side, white, black, counters @ ..] = fields else {
            let start = self.fen(&self.start());
            return Err(PositionError::Syntax(format!(
                "give the rows, the side to move and both hands, as in {start}"
            )));
        };
        let shape = self.board().rows().map(Iterator::count);
        if !rows.split('/').map(|row| row.chars().count()).eq(shape) {
            let (variant, empty) = (self.variant(), self.rows_text(&self.start()));
            return Err(PositionError::WrongBoard(format!(
                "{variant} has the rows {empty}, not {}",
                excerpt(rows)
            )));
        }
        let (men, ledger) = parse_men(rows, self.board().rows().flatten(), ['W', 'B', '.'])?;
        let setup = Setup {
            men,
            ledger,
            side: parse_side(side)?,
            hands: parse_hands(white, black)?,
            idle_plies: counters
                .first()
                .map_or(Ok(0), |text| parse_number("the plies without progress", text))?,
            move_number: counters.get(1).map_or(Ok(1), |text| parse_number("the move number", text))?,
        };
        match counters.get(2) {
            Some(extra) => Err(PositionError::Syntax(format!("'{}' follows its last field", excerpt(extra)))),
            None => Ok(setup),
        }
    }

    fn check(&self, setup: &Setup) -> Result<Position, PositionError> {
        let impossible = |cause| Err(PositionError::Impossible(cause));
        let totals = [0, 1].map(|i| setup.men[i].len() + setup.hands[i]);
        // Set-ups that try the full-board rule give the last man to either side, so it is free.
        let empty = self.board().points() ^ setup.men[0] ^ setup.men[1];
        let fills_board = empty.len() == 1 && setup.hands[0] + setup.hands[1] == 1;
        for (i, color) in Color::ALL.into_iter().enumerate() {
            let total = totals[i];
            if total > self.men() + if fills_board { setup.hands[i] } else { 0 } {
                let men = self.men();
                let variant =
                    if self.departs(RuleOption::Men) { "the option Men" } else { self.variant().name() };
                return impossible(format!(
                    "{color} has {total} men on the board and in hand, and {variant} gives {men}"
                ));
            }
        }
        if totals.iter().all(|&total| total < FEWEST_MEN) {
            return impossible("both sides have fewer than three men".into());
        }
        if self.line_wins() && setup.men.iter().all(|&men| !self.board().mills(men).is_empty()) {
            return impossible("both sides have a line of three".into());
        }
        let order = [setup.side as usize, !setup.side as usize];
        let position = Position::new(setup.side, order.map(|i| setup.men[i]), order.map(|i| setup.hands[i]));
        Ok(position.with_counters(setup.idle_plies, setup.move_number.max(1)))
    }
}
