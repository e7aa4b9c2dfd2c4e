//! Putting the questions of one check, and judging the answers as a match would.

use std::mem::discriminant;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::fault::{Failure, Fault, sentence};
use crate::arena::client::{
    self, Answer, Conversation, NoReply, ProcessContext, Program, READY_TIMEOUT, standard,
};
use crate::arena::limit::Limit;
use crate::arena::referee::{Referee, Request};
use crate::engine::Clock;
use crate::protocol::{Command, Go, Query, Reply};
use crate::rules::{Color, Game, Move, Rules};

/// How long an answer is awaited whose time is not in question. No load explains more.
const PATIENCE: Duration = READY_TIMEOUT;
/// How long one is awaited that was due in a second or so, to say how late it was.
const PATIENCE_IF_TIMED: Duration = Duration::from_secs(3);
/// How often an engine must be late to fail, since once may be the machine's doing.
const TIMED_ATTEMPTS: usize = 3;
/// A `movetime` that is overstepped by more gives a warning, as does so many times the `nodes`.
const TIME_SLACK: Duration = Duration::from_millis(250);
const NODES_SLACK: u64 = 5;
/// The opponent's clock in the check of clocks. An engine that budgets from it is far too late.
const OPPONENTS_TIME: Duration = Duration::from_secs(600);
/// How long an endless search runs before it is stopped.
const TIME_TO_STOP: Duration = Duration::from_millis(200);
/// How soon after a nudge an answer must come, to count as one that was ready all along.
const NUDGE_TIME: Duration = Duration::from_millis(500);
/// Enough for a game to get well beyond the placing.
const GAME_PLIES: usize = 40;

/// An engine, and the terms on which it is to play.
pub struct Candidate {
    pub program: Program,
    pub rules: Rules,
    /// Ends the checks once it is set.
    pub halt: Arc<AtomicBool>,
}

/// Something to ask of an engine that has been introduced.
pub enum Case {
    /// Nothing more.
    Start,
    Search(Search),
    /// An endless search, perhaps with an `isready` before its `stop`.
    Stop {
        asks_ready: bool,
    },
    Query(Game),
    Quit,
}

pub struct Search {
    game: Game,
    limit: Limit,
    /// Whether it is the limit that is being checked.
    checks_limit: bool,
    /// Whether the last search was in the same game.
    continues: bool,
}

impl Search {
    pub fn new(game: Game, limit: Limit) -> Self {
        Self { game, limit, checks_limit: false, continues: false }
    }

    pub fn timed(game: Game, limit: Limit) -> Self {
        Self { checks_limit: true, ..Self::new(game, limit) }
    }

    /// The time after which a match would count the game as lost, if that is being checked.
    fn deadline(&self) -> Option<Duration> {
        let (Limit::MoveTime(time) | Limit::Clock { base: time, .. }) = self.limit else { return None };
        self.checks_limit.then(|| time + Referee::default().margin)
    }

    fn request(&self) -> Request {
        let clock = |side| {
            let Limit::Clock { base, increment } = self.limit else { return None };
            let is_opponents = self.checks_limit && side != self.game.position().side();
            Some(Clock {
                remaining: if is_opponents { OPPONENTS_TIME } else { base },
                increment,
                moves_to_go: None,
            })
        };
        let deadline = if self.deadline().is_some() { PATIENCE_IF_TIMED } else { PATIENCE };
        Request { limit: self.limit, clocks: Color::ALL.map(clock), deadline }
    }

    /// How the engine, by its own account or the watch, went far beyond the limit.
    fn excess(&self, answer: &Answer, replies: impl Iterator<Item = Reply>) -> Option<String> {
        let infos = replies.filter_map(|reply| if let Reply::Info(info) = reply { Some(info) } else { None });
        let excess = match self.limit {
            Limit::MoveTime(time) | Limit::Clock { base: time, .. } => {
                (answer.time > time + TIME_SLACK).then(|| format!("took {:.2} s", answer.time.as_secs_f64()))
            }
            Limit::Depth(limit) => {
                let depth = infos.filter_map(|info| info.depth).max().filter(|&depth| depth > limit);
                depth.map(|depth| format!("reported depth {depth}"))
            }
            Limit::Nodes(limit) => {
                let nodes =
                    infos.filter_map(|info| info.nodes).max().filter(|&nodes| nodes > NODES_SLACK * limit);
                nodes.map(|nodes| format!("reported {nodes} nodes"))
            }
        };
        excess.filter(|_| self.checks_limit)
    }
}

/// One check under way. The engine is started when it is needed, and again after a fault.
pub struct Trial<'a> {
    candidate: &'a Candidate,
    conversation: Option<Conversation>,
    warnings: Vec<String>,
}

impl<'a> Trial<'a> {
    pub fn new(candidate: &'a Candidate) -> Self {
        Self { candidate, conversation: None, warnings: Vec::new() }
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        self.warnings.dedup();
        self.warnings
    }

    /// A game with each colour, against random moves.
    pub fn play_games(&mut self, limit: Limit) -> Result<(), Box<Failure>> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for side in Color::ALL {
            let mut game = Game::new(self.candidate.rules);
            while game.outcome().is_none() && game.moves().len() < GAME_PLIES {
                let mv = if game.position().side() == side {
                    let continues = game.moves().len() > 1;
                    self.attempt(&Case::Search(Search { continues, ..Search::new(game.clone(), limit) }))?
                } else {
                    game.legal_moves().choose(&mut rng).copied()
                };
                game.play(mv.expect("a game that is not over has a move"));
            }
        }
        Ok(())
    }

    /// Gives the engine's move, if the case asks for one and there is one.
    pub fn attempt(&mut self, case: &Case) -> Result<Option<Move>, Box<Failure>> {
        let has_history = self.conversation.is_some();
        let mut result = self.attempt_once(case);
        if matches!(case, Case::Search(search) if search.deadline().is_some()) {
            for _ in 1..TIMED_ATTEMPTS {
                if result.as_ref().is_err_and(|failure| failure.fault.is_slowness()) {
                    self.warnings
                        .push("It was too late at first, perhaps because the machine is busy.".to_owned());
                    result = self.attempt_once(case);
                }
            }
        }
        // The shorter script is the more useful, if it shows the same.
        result.map_err(|failure| {
            match (has_history && !failure.fault.is_slowness()).then(|| self.attempt_once(case)) {
                None => failure,
                Some(Err(alone)) if discriminant(&alone.fault) == discriminant(&failure.fault) => alone,
                Some(_) => Box::new(Failure { needs_history: true, ..*failure }),
            }
        })
    }

    fn attempt_once(&mut self, case: &Case) -> Result<Option<Move>, Box<Failure>> {
        self.converse(case).map_err(|fault| {
            let (mut fault, mut script, mut stderr) = (fault, None, Vec::new());
            if let Some(mut engine) = self.conversation.take() {
                // The script shows the fault, and not the search for its cause.
                script = engine.script.take();
                // A nudge may well end an endless search, and so bring what `stop` did not.
                if !matches!(case, Case::Stop { .. }) {
                    fault = unflushed_or(fault, &mut engine);
                }
                stderr = engine.process.into_evidence().stderr;
            }
            let game = match (case, &fault) {
                (
                    Case::Search(Search { game, .. }),
                    Fault::IllegalMove { .. } | Fault::NoMove { .. } | Fault::MoveAfterEnd(_),
                )
                | (Case::Query(game), Fault::WrongResponse { .. }) => Some(game.clone()),
                _ => None,
            };
            let replay = script.unwrap_or_default().into_command(&self.candidate.program.words);
            Box::new(Failure { fault, game, stderr, replay, needs_history: false })
        })
    }

    fn converse(&mut self, case: &Case) -> Result<Option<Move>, Fault> {
        let (Candidate { program, rules, halt }, warnings) = (self.candidate, &mut self.warnings);
        let engine = match &mut self.conversation {
            Some(engine) => engine,
            empty @ None => {
                let engine =
                    empty.insert(client::start(program, ProcessContext { halt: halt.clone(), log: None })?);
                engine.script = Some(Default::default());
                let introduction = client::introduce(engine, program, rules, Referee::default().timeout)?;
                if matches!(case, Case::Start) {
                    warnings.extend(introduction.warnings.iter().map(sentence));
                }
                engine
            }
        };
        if !matches!(case, Case::Search(search) if search.continues) {
            engine.new_game()?;
        }
        match case {
            Case::Start => Ok(None),
            Case::Search(case) => search(engine, case, warnings),
            Case::Stop { asks_ready } => stop(engine, &Game::new(*rules), *asks_ready, warnings),
            Case::Query(game) => query(engine, game).map(|()| None),
            Case::Quit => quit(engine).map(|()| None),
        }
    }
}

/// Tells an answer that sits in a buffer from one that was never given. A `bestmove` comes with the
/// next line that is flushed, and any other when the program ends.
fn unflushed_or(fault: Fault, engine: &mut Conversation) -> Fault {
    let awaited = match &fault {
        Fault::NoAnswer(silence) if silence.is_timeout() => silence.awaited,
        _ => return fault,
    };
    let nudge = if awaited == "bestmove" {
        engine.send(&[Command::IsReady]);
        "it was sent another command"
    } else {
        engine.close_input();
        "its input was closed"
    };
    engine.await_line(awaited, NUDGE_TIME).map_or(fault, |_| Fault::Unflushed { awaited, nudge })
}

fn go(engine: &mut Conversation, game: &Game, go: Go) {
    engine.send(&[Command::Position(engine.protocol.setup(game)), Command::Go(go)]);
}

fn has_moved(engine: &Conversation) -> bool {
    engine.replies().any(|reply| matches!(reply, Reply::BestMove { .. }))
}

fn search(
    engine: &mut Conversation,
    search: &Search,
    warnings: &mut Vec<String>,
) -> Result<Option<Move>, Fault> {
    let (game, request) = (&search.game, search.request());
    go(engine, game, standard::go(&request, game.position().side(), engine.protocol));
    let answer = engine.await_line("bestmove", request.deadline)?;
    if let Some(allowed) = search.deadline().filter(|&allowed| answer.time > allowed) {
        return Err(Fault::Late { sent: engine.sent(), took: answer.time, allowed });
    }
    let excess = search.excess(&answer, engine.replies());
    warnings.extend(excess.map(|excess| format!("For `{}` it {excess}.", engine.sent())));
    judge(engine, game, answer)
}

/// The move of a `bestmove`, which must be legal and the only one.
fn judge(engine: &mut Conversation, game: &Game, answer: Answer) -> Result<Option<Move>, Fault> {
    let Answer { line, reply, .. } = answer;
    let mv = match (reply, game.outcome()) {
        (Reply::BestMove { best: Some(_), .. }, Some(_)) => return Err(Fault::MoveAfterEnd(line)),
        (Reply::BestMove { best: Some(text), .. }, None) => {
            Some(game.parse_move(&text).map_err(|cause| Fault::IllegalMove { line, cause })?)
        }
        (_, Some(_)) => None,
        (_, None) => return Err(Fault::NoMove { complaint: engine.complaint() }),
    };
    engine.synchronise(PATIENCE)?;
    if has_moved(engine) { Err(Fault::SecondMove) } else { Ok(mv) }
}

fn stop(
    engine: &mut Conversation,
    game: &Game,
    asks_ready: bool,
    warnings: &mut Vec<String>,
) -> Result<Option<Move>, Fault> {
    go(engine, game, Go { infinite: true, ..Go::default() });
    let mut has_answered = match engine.await_line("bestmove", TIME_TO_STOP) {
        Err(silence) if silence.is_timeout() => false,
        answer => answer.map(|_| true)?,
    };
    if asks_ready {
        engine.synchronise(PATIENCE)?;
        has_answered |= has_moved(engine);
    }
    if has_answered {
        warnings.push("It answered `go infinite` without waiting for `stop`.".to_owned());
        return Ok(None);
    }
    engine.send(&[Command::Stop]);
    let answer = engine.await_line("bestmove", PATIENCE)?;
    judge(engine, game, answer)
}

fn query(engine: &mut Conversation, game: &Game) -> Result<(), Fault> {
    engine.send(&[Command::Position(engine.protocol.setup(game))]);
    for query in [Query::GameOver, if game.outcome().is_some() { Query::Result } else { Query::P1Turn }] {
        let right = query.answer(game);
        engine.send(&[Command::Query(query)]);
        match engine.await_line("response", PATIENCE)?.reply {
            Reply::Response(given) if given != right => {
                return Err(Fault::WrongResponse { sent: engine.sent(), given, right });
            }
            _ => {}
        }
    }
    Ok(())
}

fn quit(engine: &mut Conversation) -> Result<(), Fault> {
    engine.send(&[Command::Quit]);
    // No line starts with an empty word, so this waits for the end of the output.
    match engine.await_line("", PATIENCE) {
        Err(silence) if matches!(silence.cause, NoReply::Exit(_)) => Ok(()),
        _ => Err(Fault::Lingers(PATIENCE)),
    }
}
