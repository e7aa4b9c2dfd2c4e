//! One opening.

use crate::rules::{Game, Move, PlayError, Position, Rules};

/// The start of a game: a [`Game`] in little room, since a long match has many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    pub(super) fn of(game: &Game) -> Self {
        Self { start: game.positions()[0], moves: game.moves().into() }
    }

    /// Reads what [`Opening::move_list`] wrote of an opening from the variant's start.
    pub fn from_move_list(rules: Rules, moves: &str) -> Result<Self, PlayError> {
        let mut game = Game::new(rules);
        game.play_all(moves.split_whitespace())?;
        Ok(Self::of(&game))
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn game(&self, rules: Rules) -> Game {
        let mut game = Game::from_position(rules, self.start);
        self.moves.iter().for_each(|&mv| game.play(mv));
        game
    }

    pub fn move_list(&self, rules: &Rules) -> String {
        self.moves.iter().map(|&mv| rules.move_text(mv)).collect::<Vec<_>>().join(" ")
    }
}
