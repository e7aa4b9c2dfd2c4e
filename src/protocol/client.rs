//! The client's half of the codec: it writes commands, and reads replies.

use std::time::Duration;

use super::command::{Command, Setup};
use super::dialect::Dialect;
use super::go::{Go, push_field, push_list};
use super::info::{CP_PER_GBGP_UNIT, Info, flip_for_black};
use super::reply::{OptionLine, Reply};
use super::words::{split_at_keyword, split_word, strip_keyword};
use crate::engine::Score;
use crate::rules::Color;

impl Command {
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
    pub fn push(&mut self, token: &str) {
        self.moves.extend([if self.moves.is_empty() { "" } else { " " }, token]);
    }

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

impl Dialect {
    /// The word that comes before a set-up position.
    const fn setup(self) -> &'static str {
        match self {
            Self::Uci | Self::Ugi => "fen",
            Self::Gbgp => "pos",
        }
    }

    /// What comes before `time` and `inc`, for White and for Black.
    const fn sides(self) -> [&'static str; 2] {
        match self {
            Self::Uci | Self::Gbgp => ["w", "b"],
            Self::Ugi => ["p1", "p2"],
        }
    }
}

impl Go {
    fn spell(&self, dialect: Dialect) -> String {
        let mut line = String::from("go");
        let in_millis = |time: Option<Duration>| time.map(|time| time.as_millis());
        for (kind, times) in [("time", self.time), ("inc", self.increment)] {
            for (side, time) in dialect.sides().into_iter().zip(times) {
                push_field(&mut line, format_args!("{side}{kind}"), in_millis(time));
            }
        }
        push_field(&mut line, "movestogo", self.movestogo);
        push_field(&mut line, "depth", self.depth);
        push_field(&mut line, "nodes", self.nodes);
        push_field(&mut line, "movetime", in_millis(self.movetime));
        push_field(&mut line, "mate", self.mate);
        for (flag, set) in [(" ponder", self.ponder), (" infinite", self.infinite)] {
            if set {
                line.push_str(flag);
            }
        }
        push_list(&mut line, "searchmoves", &self.searchmoves);
        line
    }
}

impl Reply {
    /// Reads a line of an engine that is thinking for `mover`; `None` if it is no reply.
    pub fn parse(line: &str, dialect: Dialect, mover: Color) -> Option<Self> {
        let (word, rest) = split_word(line);
        Some(match word {
            "id" => match split_word(rest) {
                ("name", name) => Self::Name(name.to_owned()),
                ("author", author) => Self::Author(author.to_owned()),
                _ => return None,
            },
            "option" => {
                let (name, declaration) = split_at_keyword(strip_keyword(rest, "name")?, "type")?;
                Self::Option(OptionLine { name: name.to_owned(), declaration: declaration.to_owned() })
            }
            "readyok" => Self::ReadyOk,
            "info" => match strip_keyword(rest, "string") {
                Some(text) => match strip_keyword(text, "error:") {
                    Some(cause) => Self::Error(cause.to_owned()),
                    None => Self::Notice(text.to_owned()),
                },
                None => Self::Info(Info::parse(rest, mover)),
            },
            "bestmove" => {
                let (best, rest) = split_word(rest);
                let ponder = strip_keyword(rest, "ponder").map(|rest| split_word(rest).0);
                Self::BestMove { best: real_move(best), ponder: ponder.and_then(real_move) }
            }
            "response" => Self::Response(rest.to_owned()),
            _ if word == dialect.handshake_ok() => Self::HandshakeOk,
            _ => return None,
        })
    }
}

/// `None` for the ways in which engines say "no move".
fn real_move(word: &str) -> Option<String> {
    (!matches!(word, "" | "none" | "(none)" | "0000")).then(|| word.to_owned())
}

impl Info {
    /// Takes the fields that it knows, and passes over the rest.
    fn parse(fields: &str, mover: Color) -> Self {
        let mut info = Self::default();
        let mut words = fields.split_whitespace();
        while let Some(field) = words.next() {
            match field {
                "depth" => info.depth = number(&mut words),
                "seldepth" => info.seldepth = number(&mut words),
                "multipv" => info.multipv = number(&mut words),
                "score" => info.score = parse_score(&mut words, mover),
                "nodes" => info.nodes = number(&mut words),
                "nps" => info.nps = number(&mut words),
                "hashfull" => info.hashfull = number(&mut words),
                "tbhits" => info.tbhits = number(&mut words),
                "time" => info.time = number(&mut words).map(Duration::from_millis),
                "pv" => info.pv = words.by_ref().map(str::to_owned).collect(),
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

fn number<'a, T: std::str::FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    words.next()?.parse().ok()
}

fn parse_score<'a>(words: &mut impl Iterator<Item = &'a str>, mover: Color) -> Option<Score> {
    let (unit, value) = (words.next()?, number(words)?);
    match unit {
        "cp" => Some(Score::Cp(value)),
        "mate" => Some(Score::Mate(value)),
        "eval" => Some(Score::Cp(flip_for_black(value, mover).saturating_mul(CP_PER_GBGP_UNIT))),
        "win" => Some(Score::Mate(flip_for_black(value, mover))),
        _ => None,
    }
}
