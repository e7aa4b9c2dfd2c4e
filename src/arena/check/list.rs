//! The checks, and what each asks of an engine.

use std::time::Duration;

use super::positions::{Pool, Theme};
use super::trial::{Case, Search};
use crate::arena::client::Protocol;
use crate::arena::limit::Limit;
use crate::rules::Game;

const QUICK_MOVETIME: Limit = Limit::MoveTime(Duration::from_millis(20));
/// Long enough that a search of three times the length oversteps the margin.
const LONG_MOVETIME: Limit = Limit::MoveTime(Duration::from_millis(600));
const SHORT_CLOCK: Limit =
    Limit::Clock { base: Duration::from_millis(500), increment: Duration::from_millis(10) };
/// The least that a match ever shows an engine.
const SPENT_CLOCK: Limit = Limit::Clock { base: Duration::from_millis(1), increment: Duration::ZERO };
const DEPTH: Limit = Limit::Depth(2);
const NODES: Limit = Limit::Nodes(2_000);

/// In the order of [`Check::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Handshake,
    MoveTime,
    Clock,
    Depth,
    Nodes,
    Stop,
    Moves,
    Captures,
    Mills,
    Flying,
    NoMove,
    LongGame,
    Setup,
    Games,
    Query,
    Quit,
}

/// What a check comes to.
pub(super) enum Plan {
    Cases(Vec<Case>),
    /// Games in which the engine's own moves are played.
    Games(Limit),
}

impl Check {
    /// Each with its name and what a right engine does, in the order in which they are made.
    pub const ALL: [(Self, &str, &str); 16] = [
        (Self::Handshake, "handshake", "starts, answers, flushes, and takes the rules and options"),
        (Self::MoveTime, "movetime", "keeps to a time for the move"),
        (Self::Clock, "clock", "keeps to its own clock, as White and as Black"),
        (Self::Depth, "depth", "ends a search at a depth"),
        (Self::Nodes, "nodes", "ends a search at a number of nodes"),
        (Self::Stop, "stop", "hears `stop` and `isready` while it searches"),
        (Self::Moves, "moves", "places its men, and slides them along the lines"),
        (Self::Captures, "captures", "names the man that a mill takes"),
        (Self::Mills, "mills", "knows when men in a mill may be taken, and a mill closed again"),
        (Self::Flying, "flying", "flies when the rules allow it, and only then"),
        (Self::NoMove, "no-move", "answers `bestmove none` when it has no legal move"),
        (Self::LongGame, "long-game", "reads a long list of moves, and claims no early draw"),
        (Self::Setup, "setup", "takes a set-up position"),
        (Self::Games, "games", "plays one game after another"),
        (Self::Query, "query", "says whose turn it is, and how the game stands"),
        (Self::Quit, "quit", "ends when it is told to"),
    ];

    pub const fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub const fn demand(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    /// UGI's managers know no rules, and ask the engines.
    pub(super) fn is_part_of(self, protocol: Protocol) -> bool {
        self != Self::Query || protocol == Protocol::Ugi
    }

    /// For the check of a limit, one of that kind under which many moves take little time.
    pub(super) const fn quick_limit(self) -> Option<Limit> {
        match self {
            Self::MoveTime => Some(QUICK_MOVETIME),
            Self::Clock => Some(SHORT_CLOCK),
            Self::Depth => Some(DEPTH),
            Self::Nodes => Some(NODES),
            _ => None,
        }
    }

    /// The checks of the rules ask for moves under `limit`, if one is known to work.
    pub(super) fn plan(self, pool: &Pool, protocol: Protocol, limit: Option<Limit>) -> Plan {
        let limit = limit.unwrap_or(QUICK_MOVETIME);
        let [white, black] = pool.first_turns();
        let timed = |game: &Game, limit| Case::Search(Search::timed(game.clone(), limit));
        let search = |game| Case::Search(Search::new(game, limit));
        let searches = |themes: &[Theme]| pool.games(themes).map(search).collect();
        Plan::Cases(match self {
            Self::Handshake => vec![Case::Start],
            Self::MoveTime => vec![timed(&white, LONG_MOVETIME), timed(&black, QUICK_MOVETIME)],
            Self::Clock => {
                vec![timed(&white, SHORT_CLOCK), timed(&black, SHORT_CLOCK), timed(&white, SPENT_CLOCK)]
            }
            Self::Depth => vec![timed(&white, DEPTH)],
            Self::Nodes => vec![timed(&white, NODES)],
            Self::Stop => [false, true].map(|asks_ready| Case::Stop { asks_ready }).into(),
            Self::Moves => searches(&[
                Theme::LastPlacement,
                Theme::FirstSlide,
                Theme::Cramped,
                Theme::Marks,
                Theme::UnequalHands,
                Theme::Pass,
                Theme::AfterPass,
            ]),
            Self::Captures => searches(&[
                Theme::MillBySlide,
                Theme::MillByPlacement,
                Theme::TwoMills,
                Theme::Intervention,
                Theme::Removal,
            ]),
            Self::Mills => {
                searches(&[Theme::SomeInMills, Theme::AllInMills, Theme::BannedReturn, Theme::SpentMill])
            }
            Self::Flying => searches(&[Theme::MustFly, Theme::MayNotFly, Theme::OpponentFlies]),
            Self::NoMove => searches(&[Theme::Blocked, Theme::FullBoard]),
            Self::LongGame => searches(&[Theme::Repeated, Theme::Idle, Theme::Long]),
            Self::Setup => pool.set_ups(protocol).map(search).collect(),
            Self::Games => return Plan::Games(limit),
            Self::Query => {
                [white, black].into_iter().chain(pool.games(&[Theme::Won])).map(Case::Query).collect()
            }
            Self::Quit => vec![Case::Quit],
        })
    }
}
