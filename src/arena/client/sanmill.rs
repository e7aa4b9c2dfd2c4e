//! Sanmill's dialect of UCI: a capture is a search of its own, and time is kept by `stop`.

use std::time::Duration;

use serde::Deserialize;

use super::conversation::Conversation;
use super::process::{NoReply, Stopwatch};
use super::sanmill_rules::MAX_IDLE_PLIES;
use super::standard::{legal_move, no_move};
use crate::arena::limit::Limit;
use crate::arena::referee::{Failure, Request, Termination, Turn};
use crate::engine::Score;
use crate::protocol::{Command, Dialect, Go, Reply, Setup};
use crate::rules::{Color, Game, Move, MoveError};

/// A man is 5 to Sanmill and 100 to us.
const CP_PER_UNIT: i32 = 20;

/// What is recorded for its mate scores, whose distances are unreliable.
const MATE_CP: i32 = 1_000;

/// The share of its clock that Sanmill itself would give a move.
const MOVES_TO_GO: u32 = 30;

/// The first depth of its iterative deepening.
const FIRST_DEPTH: u32 = 2;

/// The extra time in which it chooses what to capture.
pub(super) fn capture_time(move_time: Duration) -> Duration {
    move_time / 4
}

pub(super) fn think(
    engine: &mut Conversation,
    game: &Game,
    setup: Setup,
    request: &Request,
) -> Result<Turn, Failure> {
    if game.position().idle_plies() >= MAX_IDLE_PLIES {
        return Err(void("draws after 200 plies without progress"));
    }
    if game.rules().is_pass_due(game.position()) {
        return Ok(Turn { mv: Move::PASS, score: None, bound: None, depth: None, time: Duration::ZERO });
    }
    let mover = game.position().side();
    let limit = match (request.limit, request.clocks[mover as usize]) {
        (Limit::Depth(depth), _) => SanmillLimit::Depth(depth),
        (Limit::Nodes(nodes), _) => SanmillLimit::Nodes(nodes),
        (Limit::MoveTime(time), _) => SanmillLimit::Time(time),
        (Limit::Clock { increment, .. }, clock) => {
            let left = clock.map_or(Duration::ZERO, |clock| clock.remaining);
            SanmillLimit::Time((left / MOVES_TO_GO + increment).min(left / 2))
        }
    };
    let mut search =
        TurnSearch { engine, game, setup, watch: Stopwatch::start(), deadline: request.deadline };
    let SanmillMove { mut text, score, depth } = search.run(limit)?;
    let mut last_part = text.clone();
    while matches!(game.parse_move(&text), Err(MoveError::MissingCapture | MoveError::MissingIntervention)) {
        search.setup.push(&last_part);
        last_part = search.run(limit.of_capture())?.text;
        text.push_str(&last_part);
    }
    let time = search.watch.read();
    if is_return_from_broken_mill(game, &text) {
        return Err(void("lifts the ban on going back once the new mill is broken"));
    }
    // Asked for a whole turn, it gives all its removals at once.
    let first = game.rules().first_turn(game.position(), &text).map(|(mv, _)| mv);
    Ok(Turn { mv: first.or_else(|_| legal_move(game, &text))?, score, bound: None, depth, time })
}

/// Ends a game in which Sanmill has kept to its own rules, and they differ from ours.
fn void(difference: &str) -> Failure {
    Failure::Fault(Termination::Void, format!("is Sanmill, which {difference}"))
}

/// Whether `text` is the banned move, by a man that no longer stands in a mill.
fn is_return_from_broken_mill(game: &Game, text: &str) -> bool {
    let (rules, position) = (game.rules(), game.position());
    let unbanned = rules.parse_move(&position.without_bans(), text).ok();
    let from = unbanned.filter(|_| game.parse_move(text).is_err()).and_then(|mv| mv.from());
    from.is_some_and(|from| !rules.board().mills(position.mover()).contains(from))
}

/// Whether one of the last two positions is a third occurrence to one who overlooks bans.
fn repeats_but_for_bans(game: &Game) -> bool {
    let keys: Vec<_> = game.positions().iter().map(|position| position.without_bans().key()).collect();
    let is_third = |key| keys.iter().filter(|&other| other == key).count() >= 3;
    let rules = game.rules();
    rules.has_bans() && rules.repetitions() != 0 && keys.iter().rev().take(2).any(is_third)
}

#[derive(Clone, Copy)]
enum SanmillLimit {
    Time(Duration),
    Depth(u32),
    Nodes(u64),
}

impl SanmillLimit {
    fn of_capture(self) -> Self {
        if let Self::Time(time) = self { Self::Time(capture_time(time)) } else { self }
    }

    /// Its own limits of time and nodes start anew at each iteration, so neither is used.
    fn go(self) -> String {
        let go = match self {
            Self::Time(_) => Go { infinite: true, ..Go::default() },
            Self::Depth(depth) => Go { depth: Some(depth), ..Go::default() },
            Self::Nodes(nodes) => return format!("go logical nodes {nodes}"),
        };
        Command::Go(go).spell(Dialect::Uci)
    }
}

/// The searches of one turn, which share a deadline.
struct TurnSearch<'a> {
    engine: &'a mut Conversation,
    game: &'a Game,
    setup: Setup,
    watch: Stopwatch,
    deadline: Duration,
}

impl TurnSearch<'_> {
    fn run(&mut self, limit: SanmillLimit) -> Result<SanmillMove, Failure> {
        self.engine.process.send([Command::Position(self.setup.clone()).spell(Dialect::Uci), limit.go()]);
        let line_read = match limit {
            SanmillLimit::Time(time) => self.listen_and_stop(time)?,
            SanmillLimit::Depth(_) | SanmillLimit::Nodes(_) => self.listen(self.deadline)?,
        };
        match (line_read, limit) {
            (SanmillLine::Move(answer), _) => Ok(answer),
            // It was stopped before it had any move, which is our doing.
            (SanmillLine::Error(error), SanmillLimit::Time(_)) if error.code == "search_missing_bestmove" => {
                self.run(SanmillLimit::Depth(FIRST_DEPTH))
            }
            (SanmillLine::Error(error), _)
                if error.token.as_ref().is_some_and(|token| self.is_early_flight(token)) =>
            {
                Err(void("flies only with an empty hand"))
            }
            _ if repeats_but_for_bans(self.game) => Err(void("overlooks bans when it counts repetitions")),
            (SanmillLine::Error(error), _) => Err(no_move(Some(&error.message))),
            (SanmillLine::GameOver, _) => Err(no_move(None)),
        }
    }

    fn listen_and_stop(&mut self, time: Duration) -> Result<SanmillLine, NoReply> {
        let stop_at = self.watch.read() + time;
        match self.listen(stop_at) {
            Err(NoReply::Timeout(_)) => self.engine.send(&[Command::Stop]),
            early => return early,
        }
        let line_read = self.listen(self.deadline)?;
        // If the answer crossed our `stop`, a stray `bestmove none` follows it.
        self.engine.synchronise(self.deadline).map_err(|silence| silence.cause)?;
        Ok(line_read)
    }

    fn listen(&mut self, until: Duration) -> Result<SanmillLine, NoReply> {
        loop {
            let line = self.engine.process.read_line(&mut self.watch, until)?;
            if let Some(line_read) = SanmillLine::parse(&line, self.game.position().side()) {
                return Ok(line_read);
            }
        }
    }

    /// Whether `token` is a flight of this game that was made with men in hand.
    fn is_early_flight(&self, token: &str) -> bool {
        let rules = self.game.rules();
        self.game.positions().iter().zip(self.game.moves()).any(|(position, &mv)| {
            let is_flight =
                mv.from().is_some_and(|from| !rules.board().neighbours(from.bit()).contains(mv.to()));
            is_flight && position.mover_hand() > 0 && rules.move_text(mv.bare()) == token
        })
    }
}

#[derive(Debug, PartialEq)]
enum SanmillLine {
    Move(SanmillMove),
    GameOver,
    Error(SanmillError),
}

#[derive(Debug, PartialEq)]
struct SanmillMove {
    text: String,
    score: Option<Score>,
    depth: Option<u32>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct SanmillError {
    code: String,
    message: String,
    /// The move that it would not take.
    token: Option<String>,
}

/// The answer to `go logical`. A finished game has none of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LogicalTurn {
    full_turn_actions: Vec<String>,
    completed_depth: Option<u32>,
    score_kind: Option<String>,
    score: Option<i32>,
}

impl SanmillLine {
    fn parse(line: &str, mover: Color) -> Option<Self> {
        if let Some(json) = line.strip_prefix("info string sanmill_error ") {
            return serde_json::from_str(json).ok().map(Self::Error);
        }
        let (text, score, depth) = if let Some(json) = line.strip_prefix("info string sanmill_logical_turn ")
        {
            let turn: LogicalTurn = serde_json::from_str(json).ok()?;
            let kind = if turn.score_kind.as_deref() == Some("mate") { Score::Mate } else { Score::Cp };
            (turn.full_turn_actions.concat(), turn.score.map(kind), turn.completed_depth)
        } else {
            // The depth in this line is only the cap.
            let (info, best) = line.split_once("bestmove ")?;
            let score = match Reply::parse(info, Dialect::Uci, mover) {
                Some(Reply::Info(info)) => info.score,
                Some(_) => return None,
                None => None,
            };
            (best.split_whitespace().next()?.to_owned(), score, None)
        };
        Some(match text.as_str() {
            "" | "none" | "draw" => Self::GameOver,
            _ => {
                Self::Move(SanmillMove { text, score: score.map(|score| on_our_scale(score, mover)), depth })
            }
        })
    }
}

/// Its scores are White's.
fn on_our_scale(score: Score, mover: Color) -> Score {
    let whites = match score {
        Score::Cp(units) => units.saturating_mul(CP_PER_UNIT),
        Score::Mate(moves) => moves.signum() * MATE_CP,
    };
    Score::Cp(if mover == Color::White { whites } else { whites.saturating_neg() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::client::Protocol;
    use crate::rules::{MillReturn, Rules, TakeFromMills};

    #[test]
    fn a_position_is_written_as_sanmill_writes_it() {
        let mut game = Game::new(Rules::default());
        game.play_all(["d6", "f4", "d2", "b4"]).unwrap();
        let written = Protocol::Sanmill.position(game.rules(), game.position());
        assert_eq!(written, "********/O*@*O*@*/******** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes");
    }

    #[test]
    fn its_two_differences_under_the_ban_are_recognised() {
        let rules = Rules::default().with_mill_return(MillReturn::Forbidden);
        let game = |moves: &str| {
            let fen = "WWW/W.W/.../B..B.B/BB./.../B.B w 0 0";
            let mut game = Game::from_fen(rules.with_take_from_mills(TakeFromMills::Always), fen).unwrap();
            game.play_all(moves.split_whitespace()).map(|()| game).unwrap()
        };
        assert!(is_return_from_broken_mill(&game("d7-d6xa1 e4-e3xb6"), "d6-d7xg1"));
        assert!(!is_return_from_broken_mill(&game("d7-d6xa1 g1-d1"), "d6-d7xd1"));

        let round = " a7-d7 d1-g1 d7-a7 g1-d1";
        let [once, twice] = [1, 2].map(|rounds| game(&format!("d7-d6xa1 g1-d1{}", round.repeat(rounds))));
        assert!(!repeats_but_for_bans(&once) && repeats_but_for_bans(&twice) && twice.outcome().is_none());
    }

    #[test]
    fn answers_are_read_for_the_mover_on_our_scale() {
        let answer = |text: &str, cp, depth| {
            Some(SanmillLine::Move(SanmillMove { text: text.to_owned(), score: Some(Score::Cp(cp)), depth }))
        };
        let line_read = |line| SanmillLine::parse(line, Color::Black);
        assert_eq!(line_read("info depth 30 score cp 2 nodes 9 bestmove d6"), answer("d6", -40, None));
        assert_eq!(line_read("info depth 30 score mate -3 nodes 9 bestmove xa4"), answer("xa4", 1000, None));
        let logical = r#"info string sanmill_logical_turn {"full_turn_actions":["d3","xa4"],"completed_depth":7,"score_kind":"cp","score":-5}"#;
        assert_eq!(line_read(logical), answer("d3xa4", 100, Some(7)));
        assert_eq!(line_read("info score 0 bestmove none"), Some(SanmillLine::GameOver));
        assert_eq!(line_read("info depth 30 score cp 0 nodes 0 bestmove draw"), Some(SanmillLine::GameOver));
        assert_eq!(line_read("info string no bestmove yet"), None);
    }
}
