//! One search, from the words of its `go` to its `bestmove`.

use std::io;
use std::time::Duration;

use super::output::Output;
use crate::engine::{Clock, Engine, Limits, Line, Report, Signals};
use crate::protocol::dialect::Dialect;
use crate::protocol::go::Go;
use crate::protocol::info::Info;
use crate::protocol::reply::Reply;
use crate::rules::{Game, MoveError, Rules, join_captures};
use crate::text::excerpt;

/// GBGP GUIs read one line a frame on the engine's clock, so they get at most one in this time.
const GBGP_INFO_INTERVAL: Duration = Duration::from_millis(250);
/// They also give no increment, while every move costs a few frames: this pays for about 150.
const GBGP_RESERVE: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
#[error("searchmoves: move '{token}' at ply {ply}: {cause}")]
pub struct BadSearchMove {
    token: String,
    ply: usize,
    cause: MoveError,
}

/// What `go` means for the mover of `game`.
pub fn limits(go: &Go, game: &Game, dialect: Dialect) -> Result<Limits, BadSearchMove> {
    let parse = |token: &str| {
        let bad = |cause| BadSearchMove { token: excerpt(token), ply: game.moves().len() + 1, cause };
        game.rules().parse_move(game.position(), token).map_err(bad)
    };
    let tokens = join_captures(go.searchmoves.iter().map(String::as_str));
    Ok(Limits {
        depth: go.depth,
        nodes: go.nodes,
        movetime: go.movetime,
        clock: clock(go, game.position().side() as usize, dialect),
        mate: go.mate,
        searchmoves: tokens.map(|token| parse(&token)).collect::<Result<_, _>>()?,
        ponder: go.ponder,
        infinite: go.infinite,
    })
}

/// If only the other side's clock is given, the mover has no time.
fn clock(go: &Go, mover: usize, dialect: Dialect) -> Option<Clock> {
    let mut remaining = go.time[mover].unwrap_or_default();
    if dialect == Dialect::Gbgp {
        remaining = remaining.saturating_sub(GBGP_RESERVE).max(remaining / 4);
    }
    let increment = go.increment[mover].unwrap_or_default();
    (go.time != [None, None]).then_some(Clock { remaining, increment, moves_to_go: go.movestogo })
}

pub fn run(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    signals: &Signals,
    dialect: Dialect,
    output: &mut dyn Output,
) -> io::Result<()> {
    let rules = game.rules();
    let spell = |reply: Reply| reply.spell(dialect, game.position().side());
    let mut throttle = (dialect == Dialect::Gbgp).then(Throttle::default);
    let scale = engine.shows_chances().then(|| engine.scale(rules, game.position()));
    let info =
        |line: &Line| Reply::Info(Info { wdl: scale.map(|scale| scale.chances(line)), ..info(rules, line) });
    let result = engine.search(game, limits, signals, |report| {
        let reply = match (report, &mut throttle) {
            (Report::Notice(text), _) => Some(Reply::Notice(text)),
            (Report::Error(text), _) => Some(Reply::Error(text)),
            (Report::Line(line), Some(throttle)) => throttle.admit(line).map(|line| info(&line)),
            (Report::Line(line), None) => Some(info(&line)),
            (Report::CurrentMove { depth, mv, number }, _) => (dialect == Dialect::Uci).then(|| {
                let (currmove, currmovenumber) = (Some(rules.move_text(mv)), u32::try_from(number).ok());
                Reply::Info(Info { depth: Some(depth), currmove, currmovenumber, ..Info::default() })
            }),
        };
        // Nobody is listening. The failure comes up again with the `bestmove`.
        if reply.is_some_and(|reply| output.send(spell(reply)).is_err()) {
            signals.stop();
        }
    });
    output.end_search(limits, signals);
    if let Some(last) = throttle.and_then(|throttle| throttle.withheld) {
        output.send(spell(info(&last)))?;
    }
    let text = |mv| rules.move_text(mv);
    output.send(spell(Reply::BestMove { best: result.best.map(text), ponder: result.ponder.map(text) }))
}

fn info(rules: &Rules, line: &Line) -> Info {
    Info {
        depth: Some(line.depth),
        seldepth: Some(line.seldepth),
        multipv: u32::try_from(line.rank).ok(),
        score: Some(line.score),
        nodes: Some(line.stats.nodes),
        nps: Some(line.stats.nps()),
        hashfull: Some(line.stats.hashfull),
        tbhits: Some(line.stats.tbhits),
        time: Some(line.stats.time),
        pv: line.pv.iter().map(|&mv| rules.move_text(mv)).collect(),
        ..Info::default()
    }
}

/// Thins out the reports for a GUI that shows only the latest best line.
#[derive(Default)]
struct Throttle {
    last_sent: Duration,
    withheld: Option<Line>,
}

impl Throttle {
    fn admit(&mut self, line: Line) -> Option<Line> {
        if line.rank != 1 {
            return None;
        }
        let time = line.stats.time;
        self.withheld = Some(line);
        if time < self.last_sent + GBGP_INFO_INTERVAL {
            return None;
        }
        self.last_sent = time;
        self.withheld.take()
    }
}
