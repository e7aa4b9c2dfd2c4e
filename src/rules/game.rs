//! A game: a position with its past.

use super::{Move, MoveError, Outcome, Position, PositionError, Rules, join_captures};
use crate::cpu::{Cpu, dispatch};
use crate::text::excerpt;

/// A start position and the moves played from it.
///
/// Play may run on past a draw by repetition or without progress, as people's games do: only
/// the last position is judged.
///
/// ```
/// # use merels::rules::*;
/// let mut game = Game::new(Rules::new(Variant::Three));
/// while game.outcome().is_none() {
///     game.try_play(game.legal_moves()[0])?;
/// }
/// assert!(game.moves().len() >= 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    /// One more than `moves`, so never empty.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The first of `positions` that counts toward a repetition.
    first_counted: usize,
}

/// A move of a list that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move '{token}' at ply {ply}: {cause}")]
#[non_exhaustive]
pub struct PlayError {
    /// The move as it was written.
    pub token: String,
    /// Its place in the game, counted from 1.
    pub ply: usize,
    /// Why it cannot be played.
    pub cause: MoveError,
}

impl Game {
    /// A game at its start.
    pub fn new(rules: Rules) -> Self {
        Self::from_position(rules, rules.start())
    }

    /// A game from a set-up, which must be a position of these rules.
    pub fn from_position(rules: Rules, start: Position) -> Self {
        Self { rules, positions: vec![start], moves: Vec::new(), first_counted: 0 }
    }

    /// A game from a position as text, in any format of [`Rules::parse_position`].
    ///
    /// # Errors
    ///
    /// If the text is no position of these rules.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Self, PositionError> {
        Ok(Self::from_position(rules, rules.parse_position(fen)?))
    }

    /// This game with its first position not counting toward a repetition, as some GUIs rule.
    pub(crate) fn with_uncounted_start(self) -> Self {
        Self { first_counted: 1, ..self }
    }

    /// The rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the first to the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now, as text.
    pub fn fen(&self) -> String {
        self.rules.fen(self.position())
    }

    /// The moves that can be played now, mills first. A draw that players may overlook leaves
    /// them legal: [`Game::outcome`] tells whether the game goes on.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.moves(self.position())
    }

    /// A move of this game as text, such as `a1-a4xb4`.
    pub fn move_text(&self, mv: Move) -> String {
        self.rules.move_text(mv)
    }

    /// Reads a move that is legal now, and does not play it.
    ///
    /// # Errors
    ///
    /// If the text is no move, or the move is not legal.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.rules.parse_move(self.position(), text)
    }

    /// Reads a move, checks it and plays it.
    ///
    /// # Errors
    ///
    /// If the text is no move, or the move is not legal. The game stays as it was.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        self.parse_move(text).inspect(|&mv| self.play(mv))
    }

    /// [`Game::play_text`] with an error that names the move and its place.
    ///
    /// # Errors
    ///
    /// If the text is not one legal move. The game stays as it was.
    pub fn play_turn(&mut self, text: &str) -> Result<Move, PlayError> {
        self.play_text(text).map_err(|cause| self.refusal(text, cause))
    }

    fn refusal(&self, text: &str, cause: MoveError) -> PlayError {
        PlayError { token: excerpt(text), ply: self.moves.len() + 1, cause }
    }

    /// Checks a move and plays it. It may come from another game, even one with other options.
    ///
    /// # Errors
    ///
    /// If the move is not legal. The game stays as it was.
    pub fn try_play(&mut self, mv: Move) -> Result<(), MoveError> {
        dispatch!(cpu => cpu.run(#[inline(always)] || {
            self.play(self.rules.check_move(self.position(), mv)?);
            Ok(())
        }))
    }

    /// Plays a move unchecked: it must be one of [`Game::legal_moves`]. [`Game::try_play`] checks.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.position().play(mv));
        self.moves.push(mv);
    }

    /// A copy of this game with one more move, which must be legal.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut game = self.clone();
        game.play(mv);
        game
    }

    /// Reads and plays a list of moves. A capture may be a token of its own. A removal may be
    /// joined to the move before it, and a pass may be left out.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be played; those before it stay played.
    ///
    /// # Examples
    ///
    /// ```
    /// # use merels::rules::*;
    /// let mut game = Game::new(Rules::default());
    /// game.play_all("a7 b6 d7 d6 g7 xb6".split(' '))?;
    /// assert_eq!(game.moves().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_all<'a>(&mut self, tokens: impl IntoIterator<Item = &'a str>) -> Result<(), PlayError> {
        for token in join_captures(tokens) {
            let mut rest = Some(&*token);
            while let Some(word) = rest {
                let mv;
                (mv, rest) = self
                    .rules
                    .first_turn(self.position(), word)
                    .map_err(|cause| self.refusal(word, cause))?;
                self.play(mv);
            }
        }
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The earlier positions that can still count toward a repetition, oldest first.
    pub(crate) fn repeatable(&self) -> &[Position] {
        let now = self.moves.len();
        let first = now.saturating_sub(self.position().idle_plies() as usize).max(self.first_counted);
        &self.positions[first.min(now)..now]
    }

    /// The positions that draw the game if they stand once more, this one too, in the order of their keys.
    pub(crate) fn drawing_positions(&self) -> Vec<Position> {
        let (limit, mut earlier) = (self.rules.repetitions() as usize, self.repeatable().to_vec());
        earlier.extend(self.positions.get(self.moves.len().max(self.first_counted)));
        earlier.sort_unstable_by_key(Position::key);
        let runs = earlier.chunk_by(|a, b| a.key() == b.key());
        runs.filter(|run| limit != 0 && run.len() + 1 >= limit).map(|run| run[0]).collect()
    }

    /// The result under all rules, or `None` while the game goes on. A loss goes before a draw.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome_in_game(self.position(), || self.occurrences())
    }

    /// How often the position has stood, this time included.
    #[inline]
    pub(crate) fn occurrences(&self) -> usize {
        let key = self.position().key();
        1 + self.repeatable().rchunks_exact(2).filter(|pair| pair[0].key() == key).count()
    }
}
