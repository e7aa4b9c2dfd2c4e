//! What a GUI, a manager or a script says to an engine.

use super::dialect::Dialect;
use super::go::Go;
use crate::rules::{Color, Game};

/// One line to an engine. Moves and positions stay text: only the receiver knows its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Dialect),
    Debug(bool),
    IsReady,
    NewGame,
    /// A button's value is empty.
    SetOption {
        name: String,
        value: String,
    },
    Position(Setup),
    Go(Go),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    Show(Show),
}

/// The arguments of `position`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The first position; `None` for the variant's start.
    pub start: Option<String>,
    /// The moves from there, with blanks between them.
    pub moves: String,
}

/// A question from a manager that has no rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    P1Turn,
    GameOver,
    Result,
}

/// A command that only prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    Fen,
    Moves,
    Board,
    Eval,
    Params,
    Help,
}

impl Query {
    pub(super) const ALL: [Self; 3] = [Self::P1Turn, Self::GameOver, Self::Result];

    pub(super) const fn word(self) -> &'static str {
        match self {
            Self::P1Turn => "p1turn",
            Self::GameOver => "gameover",
            Self::Result => "result",
        }
    }

    /// The word that follows `response`.
    pub fn answer(self, game: &Game) -> &'static str {
        let truth = |holds| if holds { "true" } else { "false" };
        match (self, game.outcome().map(|outcome| outcome.winner)) {
            (Self::P1Turn, _) => truth(game.position().side() == Color::White),
            (Self::GameOver, end) => truth(end.is_some()),
            (Self::Result, Some(Some(Color::White))) => "p1win",
            (Self::Result, Some(Some(Color::Black))) => "p2win",
            (Self::Result, Some(None)) => "draw",
            (Self::Result, None) => "none",
        }
    }
}

impl Show {
    pub(super) const ALL: [Self; 6] =
        [Self::Fen, Self::Moves, Self::Board, Self::Eval, Self::Params, Self::Help];

    pub(super) const fn word(self) -> &'static str {
        match self {
            Self::Fen => "fen",
            Self::Moves => "moves",
            Self::Board => "d",
            Self::Eval => "eval",
            Self::Params => "params",
            Self::Help => "help",
        }
    }
}
