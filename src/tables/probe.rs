//! The oracle as programs see it: proven values, or none.

use std::sync::Arc;

use super::budget::MAX_PROOF_NODES;
use super::error::TableError;
use super::oracle::{Effort, Inquiry, Oracle};
use super::storage::{InMemory, Storage};
use super::value::{Value, Wdl};
use crate::rules::{Game, Move, Position, Rules};

/// What `merels solve` has made, and the built-in tables, open for one set of rules. Threads may
/// share it.
///
/// Every value is true under those rules, from the position's count of plies without progress.
/// `None` stands for one that the tables do not prove. A position has no past: where repetitions
/// matter, ask about the game.
#[derive(Debug)]
pub struct Tables {
    pub(crate) oracle: Oracle,
    pub(crate) storage: Arc<dyn Storage>,
}

/// The values of a position and of its moves, all for its side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The position's value.
    pub value: Option<Value>,
    /// Every legal move, best first, unless the game is over. A distance includes the move itself.
    pub moves: Vec<(Move, Option<Value>)>,
}

impl Tables {
    /// Tables from the names and the bytes of a folder's files, with a `/` after a subfolder.
    ///
    /// # Errors
    ///
    /// If none is for these rules, or one that should be is damaged or is for others.
    pub fn from_bytes(
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        rules: &Rules,
    ) -> Result<Self, TableError> {
        Self::checked(Arc::new(InMemory::new(files)), rules)
    }

    pub(crate) fn checked(storage: Arc<dyn Storage>, rules: &Rules) -> Result<Self, TableError> {
        let tables = Self { oracle: Oracle::new(*rules, Some(&storage)), storage };
        tables.check().map(|()| tables)
    }

    /// The rules that the tables were opened for.
    pub fn rules(&self) -> &Rules {
        self.oracle.rules()
    }

    /// Whether these rules have draws without progress, and some of the tables were solved for just those.
    pub fn heed_draw_rules(&self) -> bool {
        self.rules().least_idle_limit().is_some() && self.oracle.has_exact_set()
    }

    /// A position's value.
    ///
    /// # Errors
    ///
    /// The first time that a file turns out to be damaged. Later questions do without it.
    pub fn value(&self, position: &Position) -> Result<Option<Value>, TableError> {
        self.value_in(&self.game_at(position))
    }

    /// A position's result alone, which is quicker to find than its whole value.
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn wdl(&self, position: &Position) -> Result<Option<Wdl>, TableError> {
        self.wdl_in(&self.game_at(position))
    }

    /// The values of a position and of all its moves.
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn probe(&self, position: &Position) -> Result<Probe, TableError> {
        self.probe_in(&self.game_at(position))
    }

    /// [`Tables::value`] for the last position of a game under these rules, with its repetitions.
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn value_in(&self, game: &Game) -> Result<Option<Value>, TableError> {
        let value = self.inquire(game).value().proven();
        self.check().map(|()| value)
    }

    /// [`Tables::wdl`] likewise.
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn wdl_in(&self, game: &Game) -> Result<Option<Wdl>, TableError> {
        let wdl = self.inquire(game).result().wdl();
        self.check().map(|()| wdl)
    }

    /// [`Tables::probe`] likewise.
    ///
    /// # Errors
    ///
    /// As for [`Tables::value`].
    pub fn probe_in(&self, game: &Game) -> Result<Probe, TableError> {
        let probe = self.probe_unchecked(game);
        self.check().map(|()| probe)
    }

    /// How to complete a folder that leaves values unproven, for the user who has met one. It is
    /// given once.
    pub fn take_advice(&self) -> Option<String> {
        self.oracle.take_advice()
    }

    /// Any damage waits in [`Oracle::take_errors`].
    pub(crate) fn probe_unchecked(&self, game: &Game) -> Probe {
        let mut inquiry = self.inquire(game);
        let moves = if game.outcome().is_some() { Vec::new() } else { game.legal_moves() };
        let value = inquiry.value().proven();
        let moves = inquiry.ranked(&moves, usize::MAX).into_iter();
        Probe { value, moves: moves.map(|(mv, verdict)| (mv, verdict.proven())).collect() }
    }

    pub(crate) fn check(&self) -> Result<(), TableError> {
        self.oracle.take_errors().into_iter().next().map_or(Ok(()), Err)
    }

    fn game_at(&self, position: &Position) -> Game {
        Game::from_position(*self.rules(), *position)
    }

    fn inquire<'a>(&'a self, game: &'a Game) -> Inquiry<'a> {
        self.oracle.inquire(game, Effort::Full, &|nodes| nodes > MAX_PROOF_NODES)
    }
}
