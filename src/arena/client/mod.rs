//! Engines that are child processes, as players for the referee.

mod group;
mod handshake;
mod log;
mod pipes;
mod pool;
mod process;
mod sanmill;
pub mod standard;
mod transcript;

use std::fmt;
use std::time::Duration;

pub use handshake::StartError;
pub use log::{EngineLog, LogError};
pub use pool::EnginePool;
pub use process::{NoReply, Process, ProcessContext, Stopwatch};
pub use transcript::{Evidence, printable};

use super::config::Protocol;
use super::referee::{Failure, Player, Request, Termination, Turn};
use crate::protocol::{Command, Reply, Setup};
use crate::rules::{Color, Game, Move, Position, Rules};
use crate::text::excerpt;

/// How long an engine has for the handshake, and to get ready for a game.
pub const READY_TIMEOUT: Duration = Duration::from_secs(10);

/// What is asked when an engine says nothing at all.
pub const FLUSH_HINT: &str = "does it flush its output after each line?";

impl Protocol {
    /// A position in this protocol's format.
    pub fn position(self, rules: &Rules, position: &Position) -> String {
        match self {
            Self::Uci | Self::Ugi => rules.fen(position),
            Self::Gbgp => standard::gbgp_position(rules, position),
            Self::Sanmill => sanmill::position(position),
        }
    }

    /// Whether an engine can be told of `position`. GBGP's format leaves out the hands, and only
    /// our own carries a ban.
    pub fn can_set_up(self, rules: &Rules, position: &Position) -> bool {
        rules.parse_position(&self.position(rules, position)).is_ok_and(|read| read.key() == position.key())
    }
}

/// A running engine that has been given the match's rules and its own options.
pub struct Client {
    process: Process,
    protocol: Protocol,
    /// The present game as the engine was last told it; `None` between games.
    sent_game: Option<SentGame>,
}

#[derive(Default)]
struct SentGame {
    setup: Setup,
    plies: usize,
}

impl Client {
    /// Puts a remark into the log, among this engine's lines.
    pub fn remark(&self, text: fmt::Arguments<'_>) {
        self.process.remark(text);
    }

    /// Ends the engine, and gives its last lines.
    pub fn into_evidence(self) -> Evidence {
        self.process.into_evidence()
    }

    fn send(&mut self, commands: &[Command]) {
        let dialect = self.protocol.dialect();
        self.process.send(commands.iter().map(|command| command.spell(dialect)));
    }

    /// The next line that means something, with any score as `mover` sees it.
    fn reply(&mut self, mover: Color, watch: &mut Stopwatch, deadline: Duration) -> Result<Reply, NoReply> {
        loop {
            let line = self.process.read_line(watch, deadline)?;
            if let Some(reply) = Reply::parse(&line, self.protocol.dialect(), mover) {
                return Ok(reply);
            }
        }
    }

    /// Sends `command` and waits until the engine is ready. Whatever it says before that is shown
    /// to `on_reply`, so that no stale answer is left to be mistaken for a new one.
    fn synchronise(
        &mut self,
        command: Option<Command>,
        timeout: Duration,
        mut on_reply: impl FnMut(Reply),
    ) -> Result<(), NoReply> {
        self.send(&command.into_iter().chain([Command::IsReady]).collect::<Vec<_>>());
        let mut watch = Stopwatch::start();
        loop {
            match self.reply(Color::White, &mut watch, timeout)? {
                Reply::ReadyOk => return Ok(()),
                other => on_reply(other),
            }
        }
    }

    fn ask_for_move(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure> {
        if self.sent_game.is_none() {
            self.synchronise(Some(Command::NewGame), READY_TIMEOUT, drop)?;
        }
        match self.protocol {
            Protocol::Sanmill => sanmill::think(self, game, request),
            _ => standard::think(self, game, request),
        }
    }

    /// The arguments of `position` for `game`, of which only the new moves need spelling.
    fn setup(&mut self, game: &Game) -> Setup {
        let (rules, start, protocol) = (game.rules(), &game.positions()[0], self.protocol);
        let sent_game = self.sent_game.get_or_insert_with(|| {
            let start = (*start != rules.start()).then(|| protocol.position(rules, start));
            SentGame { setup: Setup { start, moves: String::new() }, plies: 0 }
        });
        for &mv in &game.moves()[sent_game.plies..] {
            let text = rules.move_text(mv);
            append(
                &mut sent_game.setup,
                &if protocol == Protocol::Sanmill { text.replace('x', " x") } else { text },
            );
        }
        sent_game.plies = game.moves().len();
        sent_game.setup.clone()
    }
}

fn append(setup: &mut Setup, token: &str) {
    if !setup.moves.is_empty() {
        setup.moves.push(' ');
    }
    setup.moves.push_str(token);
}

impl Player for Client {
    fn think(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure> {
        match self.ask_for_move(game, request) {
            Err(Failure::Fault(Termination::Time, what)) if self.process.is_silent() => {
                Err(Failure::Fault(Termination::Time, format!("{what}; if it had one, {FLUSH_HINT}")))
            }
            answer => answer,
        }
    }

    fn turn_time(&self, movetime: Duration) -> Duration {
        match self.protocol {
            Protocol::Sanmill => movetime + sanmill::capture_time(movetime),
            _ => movetime,
        }
    }
}

impl From<NoReply> for Failure {
    fn from(cause: NoReply) -> Self {
        let termination = match cause {
            NoReply::Halt => return Self::Interrupted,
            NoReply::Timeout(_) => Termination::Time,
            NoReply::Exit(_) => Termination::Crash,
            NoReply::Flood => Termination::Flood,
        };
        Self::Fault(termination, cause.to_string())
    }
}

fn legal_move(game: &Game, text: &str) -> Result<Move, Failure> {
    game.parse_move(text).map_err(|cause| {
        Failure::Fault(Termination::IllegalMove, format!("played {}: {cause}", excerpt(text)))
    })
}

fn no_move(error_message: Option<&str>) -> Failure {
    let error_message =
        error_message.map(|text| format!(", and said: {:.200}", printable(text))).unwrap_or_default();
    Failure::Fault(Termination::NoMove, format!("gave no move in a live game{error_message}"))
}
