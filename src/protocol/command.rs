//! What a GUI, a manager or a script says to an engine.

use thiserror::Error;

use super::words::{split_at_keyword, split_word, strip_keyword};
use super::{Dialect, Go};
use crate::lines::{Line, MAX_LINE_BYTES};
use crate::text::excerpt;

/// Deeper than any count that could finish, and shallow enough for the stack.
const MAX_PERFT_DEPTH: u32 = 64;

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

/// A line that is no command.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{mistake}")]
pub struct ParseError {
    pub intent: Intent,
    pub mistake: Mistake,
}

/// What a faulty line was meant to be, which decides what its sender now expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Position,
    Search,
    Query,
    /// A command that would have waited its turn, and after which nothing is expected.
    Other,
    /// Nothing that may touch a search.
    Unknown,
}

/// What is wrong with a line.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Mistake {
    #[error("unknown command '{0}'; 'help' lists the commands")]
    UnknownCommand(String),
    #[error("the line is longer than {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("expected '{0}'")]
    Usage(&'static str),
    #[error("expected 'moves' after 'startpos', found '{0}'")]
    MissingMoves(String),
    #[error("'{0}' is no argument of 'go'")]
    UnknownLimit(String),
    #[error("'{0}' needs a number")]
    MissingNumber(String),
    #[error("'{limit}' needs a number, not '{word}'")]
    NotANumber { limit: String, word: String },
    #[error("'perft' needs a depth from 0 to {MAX_PERFT_DEPTH}, not '{0}'")]
    PerftDepth(String),
}

impl Query {
    const ALL: [Self; 3] = [Self::P1Turn, Self::GameOver, Self::Result];

    const fn word(self) -> &'static str {
        match self {
            Self::P1Turn => "p1turn",
            Self::GameOver => "gameover",
            Self::Result => "result",
        }
    }
}

impl Show {
    const ALL: [Self; 6] = [Self::Fen, Self::Moves, Self::Board, Self::Eval, Self::Params, Self::Help];

    const fn word(self) -> &'static str {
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

impl Command {
    /// Reads the spelling of any dialect, in any case. A blank line is `None`.
    pub fn parse(line: &Line) -> Result<Option<Self>, ParseError> {
        let (word, arguments) = split_word(&line.text);
        let keyword = word.to_ascii_lowercase();
        let perft_depth = strip_keyword(arguments, "perft");
        let (intent, command) = match (keyword.as_str(), perft_depth) {
            ("", _) if !line.cut_short => return Ok(None),
            ("position", _) => (Intent::Position, position(arguments)),
            ("go", Some(depth)) => (Intent::Other, perft(depth)),
            ("go", None) => (Intent::Search, Go::parse(arguments).map(Self::Go)),
            ("query", _) => (Intent::Query, query(arguments)),
            ("setoption", _) => (Intent::Other, set_option(arguments)),
            ("debug", _) => (Intent::Unknown, debug(arguments)),
            _ => (Intent::Unknown, single_word(&keyword, arguments)),
        };
        let command = if line.cut_short { Err(Mistake::TooLong) } else { command };
        command.map(Some).map_err(|mistake| ParseError { intent, mistake })
    }

    /// The command as a line of `dialect`, without the line's end.
    pub fn spell(&self, dialect: Dialect) -> String {
        match self {
            Self::Handshake(dialect) => dialect.handshake().to_owned(),
            Self::Debug(on) => format!("debug {}", if *on { "on" } else { "off" }),
            Self::IsReady => "isready".to_owned(),
            Self::NewGame => dialect.new_game().to_owned(),
            Self::SetOption { name, value } if value.is_empty() => format!("setoption name {name}"),
            Self::SetOption { name, value } => format!("setoption name {name} value {value}"),
            Self::Position(setup) => setup.spell(dialect),
            Self::Go(go) => go.spell(dialect),
            Self::Perft(depth) => format!("go perft {depth}"),
            Self::Stop => "stop".to_owned(),
            Self::PonderHit => "ponderhit".to_owned(),
            Self::Quit => "quit".to_owned(),
            Self::Query(query) => format!("query {}", query.word()),
            Self::Show(show) => show.word().to_owned(),
        }
    }
}

impl Setup {
    fn spell(&self, dialect: Dialect) -> String {
        let mut line = match &self.start {
            Some(start) => format!("position {} {start}", dialect.setup()),
            None => "position startpos".to_owned(),
        };
        if !self.moves.is_empty() {
            line.push_str(" moves ");
            line.push_str(&self.moves);
        }
        line
    }
}

fn single_word(word: &str, arguments: &str) -> Result<Command, Mistake> {
    let in_a_dialect = |dialect: Dialect| match word {
        _ if word == dialect.handshake() => Some(Command::Handshake(dialect)),
        _ if word == dialect.new_game() => Some(Command::NewGame),
        _ => None,
    };
    match (word, Show::ALL.into_iter().find(|show| show.word() == word)) {
        ("isready", _) => Ok(Command::IsReady),
        ("stop", _) => Ok(Command::Stop),
        ("ponderhit", _) => Ok(Command::PonderHit),
        ("quit", _) => Ok(Command::Quit),
        // Whoever types `moves d6` or `fen P` means to change the position, not to see the old one.
        (_, Some(Show::Fen | Show::Moves)) if !arguments.is_empty() => Err(POSITION_USAGE),
        (_, Some(show)) => Ok(Command::Show(show)),
        _ => Dialect::ALL
            .into_iter()
            .find_map(in_a_dialect)
            .ok_or_else(|| Mistake::UnknownCommand(excerpt(word))),
    }
}

const POSITION_USAGE: Mistake = Mistake::Usage("position (startpos | fen P) [moves M...]");

fn position(arguments: &str) -> Result<Command, Mistake> {
    let (first, moves) = split_at_keyword(arguments, "moves").unwrap_or((arguments, ""));
    let set_up = strip_keyword(first, "fen").or_else(|| strip_keyword(first, "pos"));
    // cutegames pastes an opening such as `startpos moves d6` after `fen`, and adds its own `moves`.
    let start = match (strip_keyword(set_up.unwrap_or(first), "startpos"), set_up) {
        (Some(""), _) => None,
        (Some(extra), _) => return Err(Mistake::MissingMoves(excerpt(split_word(extra).0))),
        (None, Some("") | None) => return Err(POSITION_USAGE),
        (None, Some(start)) => Some(start.to_owned()),
    };
    let mut list = String::with_capacity(moves.len());
    for word in moves.split_whitespace() {
        if !word.eq_ignore_ascii_case("moves") {
            list.push_str(word);
            list.push(' ');
        }
    }
    list.pop();
    Ok(Command::Position(Setup { start, moves: list }))
}

fn perft(depth: &str) -> Result<Command, Mistake> {
    match depth.parse() {
        Ok(depth @ 0..=MAX_PERFT_DEPTH) => Ok(Command::Perft(depth)),
        _ => Err(Mistake::PerftDepth(excerpt(depth))),
    }
}

fn query(question: &str) -> Result<Command, Mistake> {
    Query::ALL
        .into_iter()
        .find(|query| query.word().eq_ignore_ascii_case(question))
        .map(Command::Query)
        .ok_or(Mistake::Usage("query (p1turn | gameover | result)"))
}

fn debug(switch: &str) -> Result<Command, Mistake> {
    match switch.to_ascii_lowercase().as_str() {
        "on" | "" => Ok(Command::Debug(true)),
        "off" => Ok(Command::Debug(false)),
        _ => Err(Mistake::Usage("debug (on | off)")),
    }
}

fn set_option(arguments: &str) -> Result<Command, Mistake> {
    let (name, value) = match strip_keyword(arguments, "name") {
        Some(rest) => split_at_keyword(rest, "value").unwrap_or((rest, "")),
        None => match split_word(arguments) {
            // The one name of two words.
            (name, rest) if name.eq_ignore_ascii_case("clear") && !rest.is_empty() => (arguments, ""),
            (name, rest) => (name, strip_keyword(rest, "value").unwrap_or(rest)),
        },
    };
    if name.is_empty() {
        return Err(Mistake::Usage("setoption name N [value V]"));
    }
    Ok(Command::SetOption {
        name: name.split_whitespace().collect::<Vec<_>>().join(" "),
        value: value.to_owned(),
    })
}
