//! What a match tells its caller: news on the way, and why it cannot go on.

use std::path::PathBuf;

use thiserror::Error;

use crate::arena::client::{LogError, StartError};
use crate::arena::matches::folder::FolderError;
use crate::arena::matches::openings::OpeningsError;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::system::clash::Refusal;
use crate::tables::TableError;

#[derive(Debug, Error)]
pub enum MatchError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error("{}", .0.display())]
    Openings(PathBuf, #[source] OpeningsError),
    #[error("no opening of that length leaves the game undecided: lower `plies`")]
    NoOpenings,
    #[error("engine `{0}`")]
    Engine(String, #[source] StartError),
    #[error("engine `{engine}` cannot be given the opening {fen} in its protocol")]
    Setup { engine: String, fen: String },
    #[error("there is no game {number}: the match has {games}, numbered from 1")]
    NoSuchGame { number: usize, games: usize },
    #[error("the tables")]
    Tables(#[from] TableError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Output(#[from] Refusal),
}

pub enum MatchEvent<'a> {
    Notice(&'a str),
    /// The match's totals, and how far this run has come.
    Progress {
        scoreboard: &'a Scoreboard,
        played: usize,
        to_play: usize,
    },
}
