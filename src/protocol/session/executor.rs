//! Carrying out one command after another.

use std::fmt::Display;
use std::io;

use super::backlog::{Backlog, Task};
use super::stage::{NoPosition, SetupError, Stage};
use super::{Output, display, options, thinking};
use crate::engine::{Engine, Signals};
use crate::protocol::command::{Intent, ParseError, Show};
use crate::protocol::{Dialect, Go, Query, Reply, Setup};
use crate::rules::{Color, Game};

pub struct Executor {
    engine: Engine,
    stage: Stage,
    output: Output,
}

impl Executor {
    pub fn new(output: Output) -> Self {
        Self { engine: Engine::new(), stage: Stage::new(), output }
    }

    /// Fails only if the output does: a bad command is answered with an error line.
    pub fn run(&mut self, task: Task, backlog: &Backlog) -> io::Result<()> {
        match task {
            Task::Say(line) | Task::Interject(line) => self.output.send(line),
            Task::Search(go, signals) => self.search(&go, &signals, backlog),
            Task::Handshake(dialect) => self.shake_hands(dialect),
            Task::NewGame => {
                self.engine.new_game();
                self.change_stage(|stage| stage.set_position(Ok(Setup::default())))
            }
            Task::SetOption { name, value } => self.set_option(&name, &value),
            Task::Position(setup) => self.change_stage(|stage| stage.set_position(Ok(setup))),
            Task::Perft(depth) => self.perft(depth),
            Task::Query(query) => self.reply([Reply::Response(self.answer(query).to_owned())]),
            Task::Show(show) => match self.show(show) {
                Ok(text) => self.output.send(text),
                Err(cause) => self.reply([error(cause)]),
            },
            Task::Reject(cause) => self.reject(cause),
        }
    }

    /// Sends replies that hold no score, and so are the same for either mover.
    fn reply(&self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        let spell = |reply: Reply| reply.spell(self.stage.dialect(), Color::White);
        self.output.send(replies.into_iter().map(spell).collect::<Vec<_>>().join("\n"))
    }

    fn reject(&mut self, cause: ParseError) -> io::Result<()> {
        match cause.intent {
            Intent::Position => self.change_stage(|stage| stage.set_position(Err(cause.mistake))),
            Intent::Search => self.reply([error(cause), Reply::NO_MOVE]),
            Intent::Query => self.reply([error(cause), Reply::Response("none".to_owned())]),
            Intent::Other | Intent::Unknown => self.reply([error(cause)]),
        }
    }

    fn shake_hands(&mut self, dialect: Dialect) -> io::Result<()> {
        self.stage.set_dialect(dialect);
        let identity = [
            Reply::Name(concat!("Merels ", env!("CARGO_PKG_VERSION")).to_owned()),
            Reply::Author("the Merels authors".to_owned()),
        ];
        let options = options::declared(dialect).into_iter().map(Reply::Option);
        self.reply(identity.into_iter().chain(options).chain([Reply::HandshakeOk]))
    }

    fn change_stage(&mut self, change: impl FnOnce(&mut Stage) -> Result<(), SetupError>) -> io::Result<()> {
        change(&mut self.stage).or_else(|cause| self.reply([error(cause)]))
    }

    fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        match options::change_rules(self.stage.rules(), name, value) {
            Ok(Some(rules)) => self.change_stage(|stage| stage.set_rules(rules)),
            Err(cause) => self.reply([error(cause)]),
            Ok(None) => match self.engine.set_option(name, value) {
                Ok(None) => Ok(()),
                Ok(Some(notice)) => self.reply([Reply::Notice(notice)]),
                Err(cause) => self.reply([error(cause)]),
            },
        }
    }

    fn search(&mut self, go: &Go, signals: &Signals, backlog: &Backlog) -> io::Result<()> {
        let dialect = self.stage.dialect();
        let game = match self.stage.game() {
            Ok(game) => game,
            Err(cause) => return self.reply([error(cause), Reply::NO_MOVE]),
        };
        match thinking::limits(go, game, dialect) {
            Err(cause) => self.reply([error(cause), Reply::NO_MOVE]),
            Ok(_) if game.outcome().is_some() => self.reply([Reply::NO_MOVE]),
            Ok(limits) => {
                backlog.begin_search(&self.output)?;
                thinking::think(&mut self.engine, game, &limits, signals, dialect, &self.output)
            }
        }
    }

    fn perft(&self, depth: u32) -> io::Result<()> {
        let (rules, position) = match self.stage.game() {
            Ok(game) => (game.rules(), game.position()),
            Err(cause) => return self.reply([error(cause)]),
        };
        let Some(below) = depth.checked_sub(1) else {
            return self.output.send("Nodes searched: 1".to_owned());
        };
        let mut total = 0;
        for mv in rules.moves(position) {
            let count = rules.perft(&position.play(mv), below);
            self.output.send(format!("{}: {count}", rules.move_text(mv)))?;
            total += count;
        }
        self.output.send(format!("Nodes searched: {total}"))
    }

    /// Without a position the game counts as drawn, so that a manager moves on to the next.
    fn answer(&self, query: Query) -> &'static str {
        let game = self.stage.game().ok();
        let winner = || game.map_or(Some(None), |game| Game::outcome(game).map(|outcome| outcome.winner));
        let truth = |holds| if holds { "true" } else { "false" };
        match query {
            Query::P1Turn => truth(game.is_none_or(|game| game.position().side() == Color::White)),
            Query::GameOver => truth(winner().is_some()),
            Query::Result => match winner() {
                Some(Some(Color::White)) => "p1win",
                Some(Some(Color::Black)) => "p2win",
                Some(None) => "draw",
                None => "none",
            },
        }
    }

    fn show(&self, show: Show) -> Result<String, NoPosition> {
        let rules = self.stage.rules();
        let position = || self.stage.game().map(Game::position);
        Ok(match show {
            Show::Fen => format!("fen {}", rules.fen(position()?)),
            Show::Moves => display::moves(&rules, position()?),
            Show::Board => display::board(self.stage.game()?),
            Show::Eval => display::evaluation(&self.engine.evaluate(&rules, position()?), position()?.side()),
            Show::Params => display::tunables(&self.engine.tunables(rules.variant())),
            Show::Help => display::HELP.to_owned(),
        })
    }
}

fn error(cause: impl Display) -> Reply {
    Reply::Error(cause.to_string())
}
