//! The positions from which the games of a match start.

mod file;
mod generator;

pub use file::{OpeningsError, read_file};
pub use generator::{Balance, Generator};

use crate::rules::{Game, Move, PlayError, Position, Rules};

/// The start of a game: a [`Game`] in little room, since a long match has many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
}

impl Opening {
    fn of(game: &Game) -> Self {
        Self { start: game.positions()[0], moves: game.moves().into() }
    }

    /// Reads what [`Opening::move_list`] wrote of an opening from the variant's start.
    pub(super) fn from_move_list(rules: Rules, moves: &str) -> Result<Self, PlayError> {
        let mut game = Game::new(rules);
        game.play_all(moves.split_whitespace())?;
        Ok(Self::of(&game))
    }

    pub(super) fn start(&self) -> &Position {
        &self.start
    }

    pub fn game(&self, rules: Rules) -> Game {
        let mut game = Game::from_position(rules, self.start);
        self.moves.iter().for_each(|&mv| game.play(mv));
        game
    }

    pub(super) fn move_list(&self, rules: &Rules) -> String {
        self.moves.iter().map(|&mv| rules.move_text(mv)).collect::<Vec<_>>().join(" ")
    }
}

/// An opening for every round. They are made as they are needed, since an SPRT seldom needs all
/// that it might; when no more are to be had, the list starts over.
pub struct Book {
    openings: Vec<Opening>,
    generator: Option<Generator>,
}

impl Book {
    /// A book that starts with `openings` and goes on with what `generator` makes after them.
    pub fn new(openings: Vec<Opening>, mut generator: Option<Generator>) -> Self {
        if let Some(generator) = &mut generator {
            openings.iter().for_each(|opening| generator.count_as_made(opening));
        }
        Self { openings, generator }
    }

    /// The opening of a round, counted from 0, unless the book is empty.
    pub fn opening(&mut self, round: usize) -> Option<&Opening> {
        while round >= self.openings.len()
            && let Some(generator) = &mut self.generator
        {
            match generator.next() {
                Some(opening) => self.openings.push(opening),
                None => self.generator = None,
            }
        }
        self.openings.get(round.checked_rem(self.openings.len())?)
    }

    /// The distinct openings so far.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }
}
