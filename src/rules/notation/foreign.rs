//! The position formats of other programs: GBGP, Sanmill and MFEN.

use super::position::{MARK, PositionError, Setup, parse_hands, parse_men, parse_number, parse_side};
use crate::rules::local::Ledger;
use crate::rules::{Bitboard, Color, PlacingMill, Point, Position, Rules};
use crate::text::excerpt;

const REMOVAL_PENDING: PositionError = PositionError::MidTurn("a removal is pending");

fn syntax<T>(cause: impl Into<String>) -> Result<T, PositionError> {
    Err(PositionError::Syntax(cause.into()))
}

/// Among the fields of a Sanmill position that follow the hands: White's spent points times 2^32, plus Black's.
const SPENT_FIELD: usize = 6;

impl Point {
    /// Sanmill numbers the rings from the inside out, each from the middle of its top side.
    pub(crate) const fn of_sanmill(number: usize) -> Self {
        Self::new(number / 8 * 8 + (number + 1) % 8)
    }
}

impl Rules {
    /// `b:wg7,a1,d1:ba7,d7:3`. It has no hands: they follow from the move number.
    pub(super) fn parse_gbgp(&self, text: &str) -> Result<Setup, PositionError> {
        let [side, first, second, number] = text.split(':').collect::<Vec<_>>()[..] else {
            return syntax("a GBGP position has four parts, as in b:wg7,a1:ba7:2");
        };
        if self.moves_while_placing() || self.placing_mill() == PlacingMill::Hand {
            return syntax(format!("a GBGP position cannot give the hands in {}", self.variant()));
        }
        let men = match (self.parse_gbgp_men(first)?, self.parse_gbgp_men(second)?) {
            ((Color::White, white), (Color::Black, black))
            | ((Color::Black, black), (Color::White, white)) => [white, black],
            _ => return syntax("a GBGP position has one list of men for each side"),
        };
        if let Some(point) = (men[0] & men[1]).into_iter().next() {
            return Err(PositionError::Impossible(format!(
                "both sides have a man on {}",
                self.board().name(point)
            )));
        }
        let (side, move_number) = (parse_side(side)?, parse_number("the move number", number)?.max(1));
        let turns = [move_number - 1 + side as u32, move_number - 1];
        Ok(Setup {
            men,
            hands: turns.map(|turns| self.men().saturating_sub(turns)),
            side,
            idle_plies: 0,
            move_number,
            ledger: Ledger::NONE,
        })
    }

    fn parse_gbgp_men(&self, text: &str) -> Result<(Color, Bitboard), PositionError> {
        let Some((Ok(color), names)) =
            text.split_at_checked(1).map(|(color, names)| (parse_side(color), names))
        else {
            return syntax(format!("a GBGP list of men starts with w or b, unlike '{}'", excerpt(text)));
        };
        let mut men = Bitboard::EMPTY;
        for name in names.split_terminator(',') {
            let unknown =
                || PositionError::WrongBoard(format!("{} has no point '{}'", self.variant(), excerpt(name)));
            let point = self.board().point(name).ok_or_else(unknown)?;
            if men.contains(point) {
                return syntax(format!("{name} is listed twice"));
            }
            men |= point.bit();
        }
        Ok((color, men))
    }

    /// Versions differ in how many fields lie between the removals owed and the two counters at the end.
    pub(super) fn parse_sanmill(&self, fields: &[&str]) -> Result<Setup, PositionError> {
        let (fields, first_point) =
            fields.strip_suffix(&["ids:nodes"]).map_or((fields, 8), |fields| (fields, 0));
        let [
            rings,
            side,
            phase,
            action,
            white_men,
            white_hand,
            black_men,
            black_hand,
            middle @ ..,
            idle,
            number,
        ] = fields
        else {
            return syntax("a Sanmill position has at least ten fields");
        };
        let no_field =
            |field| PositionError::Syntax(format!("'{}' is no field of a Sanmill position", excerpt(field)));
        let middle = middle
            .iter()
            .map(|field| field.parse().map_err(|_| no_field(field)))
            .collect::<Result<Vec<i128>, _>>()?;
        // At a game's end the app may leave the last removal standing, and names either side.
        let is_over = phase.eq_ignore_ascii_case("o");
        let points = (0..Point::COUNT).map(Point::of_sanmill);
        let (men, mut ledger) = parse_men(self.three_rings(rings, "a Sanmill")?, points, ['O', '@', '*'])?;
        for ((color, men), stated) in Color::ALL.into_iter().zip(men).zip([white_men, black_men]) {
            if parse_number("the men on the board", stated)? != men.len() {
                return syntax(format!(
                    "it counts {stated} men of {color}'s, and its board shows {}",
                    men.len()
                ));
            }
        }
        let (hands, side) = (parse_hands(white_hand, black_hand)?, parse_side(side)?);
        let owed = [0, 1].map(|side| middle.get(side).copied().filter(|_| !is_over).unwrap_or(0));
        if owed != [0; 2] && hands == [0; 2] && self.has_removal_turns() {
            ledger.owed = owed.map(|men| men.unsigned_abs().min(255) as u8);
            ledger.removes_own = owed.iter().any(|&men| men < 0);
        } else if owed != [0; 2] || !is_over && action.eq_ignore_ascii_case("r") {
            return Err(REMOVAL_PENDING);
        }
        if self.mills_count_once() {
            let masks = middle.get(SPENT_FIELD).map_or(0, |masks| masks >> first_point);
            let points =
                |mask: i128| (0..Point::COUNT).filter(move |i| mask >> i & 1 == 1).map(Point::of_sanmill);
            ledger.spent = [points(masks >> 32).collect(), points(masks).collect()];
        }
        let has_ended = |side: Color| {
            let order = [side as usize, !side as usize];
            self.outcome(&Position::new(side, order.map(|i| men[i]), order.map(|i| hands[i]))).is_some()
        };
        Ok(Setup {
            men,
            hands,
            ledger,
            side: if is_over && !has_ended(side) && has_ended(!side) { !side } else { side },
            idle_plies: parse_number("the plies without progress", idle)?,
            move_number: parse_number("the move number", number)?,
        })
    }

    /// The rings from the outside in, each from its top left corner.
    pub(super) fn parse_mfen(&self, fields: &[&str]) -> Result<Setup, PositionError> {
        let [
            version,
            profile,
            rings,
            side,
            _phase,
            action,
            hands,
            obligations,
            idle,
            plies,
            _outcome,
            keys @ ..,
        ] = fields
        else {
            return syntax("an MFEN position has at least eleven fields");
        };
        if !version.eq_ignore_ascii_case("MFEN/1.0") || !profile.eq_ignore_ascii_case("mill24-state-v1") {
            return syntax("only 'MFEN/1.0 mill24-state-v1' is read");
        }
        if let Some(extra) = keys.iter().find(|key| !key.contains('=')) {
            return syntax(format!("'{}' follows its last field", excerpt(extra)));
        }
        if action.eq_ignore_ascii_case("r") || *obligations != "-" {
            return Err(REMOVAL_PENDING);
        }
        let Some((white_hand, black_hand)) = hands.split_once(',') else {
            return syntax(format!("MFEN gives the hands as 8,9, not as '{}'", excerpt(hands)));
        };
        let points = (0..Point::COUNT).map(|i| Point::new((2 - i / 8) * 8 + i % 8));
        // A marked man is a small letter.
        let rings = self.three_rings(rings, "an MFEN")?.replace(['w', 'b'], &MARK.to_string());
        let (men, ledger) = parse_men(&rings, points, ['W', 'B', '.'])?;
        Ok(Setup {
            men,
            ledger,
            hands: parse_hands(white_hand, black_hand)?,
            side: parse_side(side)?,
            idle_plies: parse_number("the plies without progress", idle)?,
            move_number: parse_number("the plies played", plies)? / 2 + 1,
        })
    }

    /// Passes `rings` on if both it and this board are three rings of eight points.
    fn three_rings<'a>(&self, rings: &'a str, format: &str) -> Result<&'a str, PositionError> {
        let points = self.board().points().len();
        if points as usize != Point::COUNT {
            let variant = self.variant();
            return Err(PositionError::WrongBoard(format!(
                "{format} position has 24 points, and {variant} has {points}"
            )));
        }
        if !rings.split('/').map(|ring| ring.chars().count()).eq([8; 3]) {
            return syntax(format!(
                "{format} board is three rings of eight points, unlike {}",
                excerpt(rings)
            ));
        }
        Ok(rings)
    }
}
