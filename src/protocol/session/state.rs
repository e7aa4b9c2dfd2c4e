//! The rules and the game that the commands are about.

use thiserror::Error;

use crate::protocol::command::Setup;
use crate::protocol::dialect::Dialect;
use crate::protocol::error::SyntaxError;
use crate::rules::{Game, PlayError, PositionError, Rules};

/// Why a `position` failed.
#[derive(Clone, Debug, Error)]
pub enum SetupError {
    #[error(transparent)]
    Line(#[from] SyntaxError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Move(#[from] PlayError),
}

/// The error of every command that needs a position while there is none.
#[derive(Debug, Error)]
#[error("no position, because the last one failed ({0})")]
pub struct NoPosition(SetupError);

#[derive(Debug)]
pub struct GameState {
    rules: Rules,
    dialect: Dialect,
    /// The last `position`, kept as text to be played again under other rules.
    setup: Result<Setup, SyntaxError>,
    game: Result<Game, SetupError>,
}

impl GameState {
    pub fn new() -> Self {
        let rules = Rules::default();
        Self { rules, dialect: Dialect::default(), setup: Ok(Setup::default()), game: Ok(Game::new(rules)) }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn game(&self) -> Result<&Game, NoPosition> {
        self.game.as_ref().map_err(|error| NoPosition(error.clone()))
    }

    pub fn set_dialect(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        self.game = self.replay();
    }

    /// A new variant goes back to the start; any other change plays the game again.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), SetupError> {
        let old = std::mem::replace(&mut self.rules, rules);
        if rules == old {
            return Ok(());
        }
        if rules.variant() != old.variant() {
            self.setup = Ok(Setup::default());
        }
        self.game = self.replay();
        self.status()
    }

    pub fn set_position(&mut self, setup: Result<Setup, SyntaxError>) -> Result<(), SetupError> {
        let is_extended = setup.as_ref().is_ok_and(|setup| self.extend(setup));
        self.setup = setup;
        if !is_extended {
            self.game = self.replay();
        }
        self.status()
    }

    /// Plays only the moves that `new` adds to the last set-up, if that is all it changes.
    /// Managers send the whole game again several times a ply.
    fn extend(&mut self, new: &Setup) -> bool {
        let (Ok(old), Ok(game)) = (&self.setup, &mut self.game) else { return false };
        let ends_at_a_word =
            |added: &&str| old.moves.is_empty() || added.is_empty() || added.starts_with(' ');
        let added = new.moves.strip_prefix(&old.moves).filter(ends_at_a_word);
        new.start == old.start && added.is_some_and(|added| game.play_all(added.split_whitespace()).is_ok())
    }

    fn replay(&self) -> Result<Game, SetupError> {
        let setup = self.setup.as_ref().map_err(SyntaxError::clone)?;
        let mut game = match &setup.start {
            Some(start) => Game::from_position(self.rules, self.rules.parse_position(start)?),
            None => Game::new(self.rules),
        };
        // These GUIs throw if the engine sees a draw a repetition sooner than they do.
        if self.dialect == Dialect::Gbgp {
            game = game.with_uncounted_start();
        }
        game.play_all(setup.moves.split_whitespace())?;
        Ok(game)
    }

    fn status(&self) -> Result<(), SetupError> {
        self.game.as_ref().map(drop).map_err(SetupError::clone)
    }
}
