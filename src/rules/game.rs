//! A game: a position with its past.

use super::{Ending, Move, MoveError, Outcome, Position, Rules, join_captures};
use crate::text::excerpt;

/// A start position and the moves played from it.
///
/// Play may run on past a draw by repetition or without progress, as people's games do: only
/// the last position is judged.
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

    /// Plays a move, which must be legal: one of [`Rules::moves`] or from [`Rules::parse_move`].
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.position().play(mv));
        self.moves.push(mv);
    }

    /// Reads and plays a list of moves. A capture may be a token of its own.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be played; those before it stay played.
    pub fn play_all<'a>(&mut self, tokens: impl IntoIterator<Item = &'a str>) -> Result<(), PlayError> {
        for token in join_captures(tokens) {
            let ply = self.moves.len() + 1;
            let mv = self.rules.parse_move(self.position(), &token);
            self.play(mv.map_err(|cause| PlayError { token: excerpt(&token), ply, cause })?);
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

    /// Those of them that draw the game if they stand once more, in the order of their keys.
    pub(crate) fn drawing_positions(&self) -> Vec<Position> {
        let (limit, mut earlier) = (self.rules.repetitions() as usize, self.repeatable().to_vec());
        earlier.sort_unstable_by_key(Position::key);
        let runs = earlier.chunk_by(|a, b| a.key() == b.key());
        runs.filter(|run| limit != 0 && run.len() + 1 >= limit).map(|run| run[0]).collect()
    }

    /// The result under all rules, or `None` while the game goes on. A loss goes before a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let draw = |ending| Some(Outcome { winner: None, ending });
        self.rules.outcome(self.position()).or_else(|| {
            if self.is_repeated() {
                draw(Ending::Repetition)
            } else if self.rules.is_stalled(self.position()) {
                draw(Ending::NoProgress)
            } else {
                None
            }
        })
    }

    fn is_repeated(&self) -> bool {
        let (key, limit) = (self.position().key(), self.rules.repetitions() as usize);
        limit != 0 && 1 + self.repeatable().iter().filter(|earlier| earlier.key() == key).count() >= limit
    }
}
