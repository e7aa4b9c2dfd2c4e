//! The two ways to name points in a record.

use crate::rules::{Board, Move, MoveError, Point, Position, Rules, is_pass};

/// How a record names the points. The reader tells by a game's first move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// By file and rank: `d6`, `a1-a4xb4`.
    #[default]
    Algebraic,
    /// As on PlayOK, by numbers from 1, in rows from the top left: `5`, `22-10x11`.
    PlayOk,
}

impl Notation {
    /// A move as text.
    pub fn move_text(self, rules: &Rules, mv: Move) -> String {
        if self == Self::Algebraic || mv.is_pass() {
            return rules.move_text(mv);
        }
        let number = |point| 1 + in_rows(rules.board()).take_while(|&other| other != point).count();
        let from = mv.from().map(|from| format!("{}-", number(from))).unwrap_or_default();
        let captures: String = mv.captures().map(|victim| format!("x{}", number(victim))).collect();
        if mv.is_removal() { captures } else { format!("{from}{}{captures}", number(mv.to())) }
    }

    /// Reads a legal move.
    pub(super) fn parse_move(
        self,
        rules: &Rules,
        position: &Position,
        text: &str,
    ) -> Result<Move, MoveError> {
        match self {
            Self::Algebraic => rules.parse_move(position, text),
            Self::PlayOk if is_pass(text) => rules.parse_move(position, text),
            Self::PlayOk => rules.parse_move(position, &to_algebraic(rules.board(), text)?),
        }
    }
}

/// The word for a pass, which we write as a comment.
pub(super) const PASS: &str = "pass";

/// What stands between the points of a move.
pub(super) const JOINTS: [char; 3] = ['x', 'X', '-'];

fn in_rows(board: Board) -> impl Iterator<Item = Point> {
    board.rows().flatten()
}

fn to_algebraic(board: Board, text: &str) -> Result<String, MoveError> {
    let (cross, text) = text.split_at(usize::from(text.starts_with(['x', 'X'])));
    let mut algebraic = cross.to_owned();
    for piece in text.split_inclusive(JOINTS) {
        let digits = piece.trim_end_matches(JOINTS);
        let number: usize = digits.parse().map_err(|_| MoveError::Syntax)?;
        let point = number.checked_sub(1).and_then(|index| in_rows(board).nth(index));
        let point = point.ok_or_else(|| MoveError::UnknownPoint(number.to_string()))?;
        algebraic.extend([board.name(point), &piece[digits.len()..]]);
    }
    Ok(algebraic)
}
