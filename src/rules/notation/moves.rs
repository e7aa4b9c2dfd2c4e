//! Moves as text: `d6`, `a1-a4`, `g7xb4xc3`, and under local rules `xa1` and `pass`.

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
    /// The move steps between two enemies and takes fewer of them than it must.
    #[error("it steps between two men, and a capture is missing")]
    MissingIntervention,
    /// The move breaks the rule that the text names.
    #[error("illegal: {0}")]
    Illegal(String),
}

/// A pass as we write it, and as UCI and PGN do.
const PASS_WORDS: [&str; 3] = ["pass", "0000", "--"];
const CROSSES: [char; 2] = ['x', 'X'];
const SAFE_IN_MILL: &str = "a man in a mill is safe while others stand outside one";

/// Joins each capture that is a token of its own (`d6 xa1`) to the move before it.
pub(crate) fn join_captures<'a>(
    tokens: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = Cow<'a, str>> {
    let mut tokens = tokens.into_iter().peekable();
    std::iter::from_fn(move || {
        let mut mv = Cow::Borrowed(tokens.next()?);
        while let Some(capture) = tokens.next_if(|token| token.starts_with(CROSSES)) {
            mv.to_mut().push_str(capture);
        }
        Some(mv)
    })
}

pub(crate) fn is_pass(word: &str) -> bool {
    PASS_WORDS.iter().any(|pass| pass.eq_ignore_ascii_case(word))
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
        if !mv.is_removal() {
            text.push_str(if mv.is_pass() { PASS_WORDS[0] } else { board.name(mv.to()) });
        }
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
        if (self.has_interludes() || is_pass(text))
            && let Some(turn) = self.parse_interlude(text)?
        {
            return self.find_move(position, turn, &[]);
        }
        let mut parts = text.split(CROSSES);
        let step = self.parse_step(parts.next().unwrap_or_default())?;
        let captures = parts.map(|name| self.parse_point(name)).collect::<Result<Vec<_>, _>>()?;
        self.find_move(position, step, &captures)
    }

    /// The first turn of a word that may have removals joined to it, and the rest. A pass that the
    /// word leaves out comes first.
    pub(crate) fn first_turn<'a>(
        &self,
        position: &Position,
        word: &'a str,
    ) -> Result<(Move, Option<&'a str>), MoveError> {
        if !position.has_customs() {
            return Ok((self.parse_move(position, word)?, None));
        }
        if self.is_pass_due(position) && !word.split(CROSSES).next().is_some_and(is_pass) {
            return Ok((Move::PASS, Some(word)));
        }
        let mut cuts = word.match_indices(CROSSES).map(|(at, _)| word.split_at(at)).take(CAPTURES.len() + 1);
        let before_removal =
            cuts.find_map(|(first, rest)| Some((self.turn_before_removal(position, first)?, Some(rest))));
        before_removal.map_or_else(|| Ok((self.parse_move(position, word)?, None)), Ok)
    }

    /// Whether the game goes on with a pass.
    pub(crate) fn is_pass_due(&self, position: &Position) -> bool {
        self.must_pass(position) && self.outcome(position).is_none()
    }

    /// The move of a text, if it is whole and a removal comes next.
    fn turn_before_removal(&self, position: &Position, text: &str) -> Option<Move> {
        self.parse_move(position, text).ok().filter(|&mv| position.play(mv).has_removals_owed())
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
        if let Some(turn) = self.parse_interlude(text)? {
            return Ok(turn);
        }
        let mut parts = text.split(CROSSES);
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
        match mv.is_step() {
            true => self.find_move(position, mv.bare(), &mv.captures().collect::<Vec<_>>()),
            false => self.find_move(position, mv, &[]),
        }
    }

    fn find_move(&self, position: &Position, step: Move, captures: &[Point]) -> Result<Move, MoveError> {
        if self.outcome(position).is_some() {
            return Err(MoveError::GameOver);
        }
        if !step.is_step() || self.is_interlude(position) {
            return self.check_interlude(position, step).map(|()| step);
        }
        self.check_step(position, step)?;
        let is_line = self.completes_line(position, step);
        let admitted = if is_line { self.admit_mill(position, step) } else { Some(step) };
        let admitted = admitted.ok_or_else(|| {
            let cause =
                "the man left that mill on its last turn to close another, and may not go straight back";
            MoveError::Illegal(cause.into())
        })?;
        if self.is_forcing(position, step) {
            return self.find_captures(position, step, captures);
        }
        let mill = if is_line { "only a mill that is spent" } else { "no mill" };
        require(captures.is_empty(), || format!("it closes {mill}, so it takes no man")).map(|()| admitted)
    }

    /// A pass or a removal, if the text is one.
    fn parse_interlude(&self, text: &str) -> Result<Option<Move>, MoveError> {
        match text.strip_prefix(CROSSES) {
            Some(names) => {
                require(!names.contains(CROSSES), || "each removal is a turn of its own".into())?;
                Ok(Some(Move::removal(self.parse_point(names)?)))
            }
            None => Ok(is_pass(text).then_some(Move::PASS)),
        }
    }

    /// Checks a turn that is a pass or a removal, or has to be one.
    fn check_interlude(&self, position: &Position, turn: Move) -> Result<(), MoveError> {
        let side = position.side();
        if self.must_pass(position) {
            return require(turn.is_pass(), || match position.must_wait() {
                true => format!("{side} must pass, since {} acts next", !side),
                false => format!("{side} is blocked, and must pass"),
            });
        }
        require(!turn.is_pass(), || format!("{side} may not pass"))?;
        require(position.removals_owed(side) > 0, || format!("{side} owes no removal"))?;
        let owner = if position.removes_own() { side } else { !side };
        require(turn.is_removal(), || {
            format!("{side} must remove a man of {owner}'s: write x and its point")
        })?;
        let name = self.board().name(turn.to());
        require(position.men(owner).contains(turn.to()), || format!("{owner} has no man on {name}"))?;
        require(self.removable_men(position).contains(turn.to()), || SAFE_IN_MILL.into())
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
        require(!position.marks().contains(to), || format!("{} is marked", name(to)))?;
        require(self.empty(position).contains(to), || format!("{} is occupied", name(to)))?;
        require(!self.can_free(position) || self.frees(position, step), || {
            format!("{} is blocked, and {side} must make room for it", !side)
        })
    }

    /// The move that makes a forcing `step` and takes `captures`, in whatever order.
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
        let intervenes = !self.intervened(position, step.to()).is_empty();
        if taken.len() < due {
            return Err(if intervenes { MoveError::MissingIntervention } else { MoveError::MissingCapture });
        }
        let never = self.take_from_mills() == TakeFromMills::Never;
        require(!never || self.victims(position.opponent()).covers(taken), || {
            "a man in a mill is safe".into()
        })?;
        require(taken.len() == due, || format!("it takes {} men, and may take {due}", taken.len()))?;
        let cause =
            if intervenes { "it takes the men that it steps between, and no others" } else { SAFE_IN_MILL };
        found.ok_or_else(|| MoveError::Illegal(cause.into()))
    }
}
