//! Moves as text: `d6`, `a1-a4`, `g7xb4xc3`.

use std::borrow::Cow;

use crate::rules::moves::CAPTURES;
use crate::rules::{Bitboard, Move, Point, Position, Rules, TakeFromMills};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text does not have the form of a move.
    #[error("not a move: write d6, a1-a4 or a1-a4xb4")]
    Syntax,
    /// The board has no point of that name.
    #[error("this board has no point {0}")]
    UnknownPoint(String),
    /// The position is won, lost or full.
    #[error("the game is over")]
    GameOver,
    /// The move closes a mill and takes fewer men than it must.
    #[error("it closes a mill, and its capture is missing")]
    MissingCapture,
    /// The move breaks the rule that the text names.
    #[error("illegal: {0}")]
    Illegal(String),
}

/// Joins each capture that is a token of its own (`d6 xa1`) to the move before it.
pub(crate) fn join_captures<'a>(
    tokens: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = Cow<'a, str>> {
    let mut tokens = tokens.into_iter().peekable();
    std::iter::from_fn(move || {
        let mut mv = Cow::Borrowed(tokens.next()?);
        while let Some(capture) = tokens.next_if(|token| token.starts_with(['x', 'X'])) {
            mv.to_mut().push_str(capture);
        }
        Some(mv)
    })
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), MoveError> {
    if holds { Ok(()) } else { Err(MoveError::Illegal(otherwise())) }
}

impl Rules {
    /// A move as text, such as `a1-a4xb4`.
    pub fn move_text(&self, mv: Move) -> String {
        let board = self.board();
        let mut text = String::with_capacity(8);
        if let Some(from) = mv.from() {
            text.extend([board.name(from), "-"]);
        }
        text.push_str(board.name(mv.to()));
        text.extend(mv.captures().flat_map(|victim| ["x", board.name(victim)]));
        text
    }

    /// The text of each move.
    pub fn move_texts(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.move_text(mv)).collect()
    }

    /// Reads a legal move. It may be in upper case, leave out the dash, and give its captures in
    /// any order.
    ///
    /// # Errors
    ///
    /// If the text is no move, or the move is not legal in `position`.
    pub fn parse_move(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        let mut parts = text.split(['x', 'X']);
        let step = self.parse_step(parts.next().unwrap_or_default())?;
        let captures = parts.map(|name| self.parse_point(name)).collect::<Result<Vec<_>, _>>()?;
        self.find_move(position, step, &captures)
    }

    /// Reads a move of this board with no position to check it in. [`Game::try_play`] checks it.
    ///
    /// [`Game::try_play`]: crate::rules::Game::try_play
    ///
    /// # Errors
    ///
    /// If the text is no move.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::rules::*;
    /// let rules = Rules::default();
    /// assert_eq!(rules.move_text(rules.parse_move_unchecked("A1A4xB4")?), "a1-a4xb4");
    /// # Ok::<(), MoveError>(())
    /// ```
    pub fn parse_move_unchecked(&self, text: &str) -> Result<Move, MoveError> {
        let mut parts = text.split(['x', 'X']);
        let step = self.parse_step(parts.next().unwrap_or_default())?;
        parts.enumerate().try_fold(step, |mv, (nth, name)| {
            let victim = self.parse_point(name)?;
            require(nth < CAPTURES.len(), || "no move takes so many men".into())?;
            require(!mv.captured().contains(victim), || format!("it takes {name} twice"))?;
            Ok(mv.taking(nth, victim))
        })
    }

    /// `mv` as these rules would make it in `position`, if they allow it.
    #[inline(always)]
    pub(crate) fn check_move(&self, position: &Position, mv: Move) -> Result<Move, MoveError> {
        match self.outcome(position) {
            None => self.check_unfinished(position, mv),
            Some(_) => self.check_any_move(position, mv),
        }
    }

    /// The same in a position that is known to have moves.
    #[inline(always)]
    pub(crate) fn check_unfinished(&self, position: &Position, mv: Move) -> Result<Move, MoveError> {
        if self.is_quiet_move(position, mv) { Ok(mv) } else { self.check_any_move(position, mv) }
    }

    fn check_any_move(&self, position: &Position, mv: Move) -> Result<Move, MoveError> {
        let points = mv.captures().chain(mv.from()).chain([mv.to()]).collect();
        require(self.board().points().covers(points), || "it is a move on another board".into())?;
        self.find_move(position, mv.bare(), &mv.captures().collect::<Vec<_>>())
    }

    fn find_move(&self, position: &Position, step: Move, captures: &[Point]) -> Result<Move, MoveError> {
        if self.outcome(position).is_some() {
            return Err(MoveError::GameOver);
        }
        self.check_step(position, step)?;
        if self.closes_mill(position, step) {
            require(self.admit_mill(position, step).is_some(), || {
                "the man left that mill on its last turn to close another, and may not go straight back"
                    .into()
            })?;
            self.find_captures(position, step, captures)
        } else {
            require(captures.is_empty(), || "it closes no mill, so it takes no man".into()).map(|()| step)
        }
    }

    fn parse_point(&self, name: &str) -> Result<Point, MoveError> {
        match name.as_bytes() {
            [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit() => {
                self.board().point(name).ok_or_else(|| MoveError::UnknownPoint(name.into()))
            }
            _ => Err(MoveError::Syntax),
        }
    }

    pub(super) fn parse_step(&self, text: &str) -> Result<Move, MoveError> {
        match text.split_at_checked(2).ok_or(MoveError::Syntax)? {
            (to, "") => Ok(Move::new(None, self.parse_point(to)?)),
            (from, to) => {
                let to = self.parse_point(to.strip_prefix('-').unwrap_or(to))?;
                Ok(Move::new(Some(self.parse_point(from)?), to))
            }
        }
    }

    fn check_step(&self, position: &Position, step: Move) -> Result<(), MoveError> {
        let (side, to) = (position.side(), step.to());
        let name = |point| self.board().name(point);
        if let Some(from) = step.from() {
            require(self.may_move(position), || format!("{side} has a man in hand and must place it"))?;
            require(position.mover().contains(from), || format!("{side} has no man on {}", name(from)))?;
            require(self.reach(position.mover_total(), from).contains(to), || {
                format!("{} is not next to {}", name(to), name(from))
            })?;
        } else {
            require(position.mover_hand() > 0, || format!("{side} has no man in hand"))?;
        }
        require(self.empty(position).contains(to), || format!("{} is occupied", name(to)))
    }

    /// The move that closes a mill by `step` and takes `captures`, in whatever order.
    fn find_captures(&self, position: &Position, step: Move, captures: &[Point]) -> Result<Move, MoveError> {
        let mut taken = Bitboard::EMPTY;
        for &victim in captures {
            let name = self.board().name(victim);
            require(position.opponent().contains(victim), || {
                format!("{} has no man on {name}", !position.side())
            })?;
            require(!taken.contains(victim), || format!("it takes {name} twice"))?;
            taken |= victim.bit();
        }
        let (mut found, mut due) = (None, 0);
        self.for_each_mill_move(position, |mv| {
            if mv.bare() == step {
                due = mv.captured().len();
                found = found.or((mv.captured() == taken).then_some(mv));
            }
        });
        if taken.len() < due {
            return Err(MoveError::MissingCapture);
        }
        let never = self.take_from_mills() == TakeFromMills::Never;
        require(!never || self.victims(position.opponent()).covers(taken), || {
            "a man in a mill is safe".into()
        })?;
        require(taken.len() == due, || format!("it takes {} men, and may take {due}", taken.len()))?;
        found.ok_or_else(|| {
            MoveError::Illegal("a man in a mill is safe while others stand outside one".into())
        })
    }
}
