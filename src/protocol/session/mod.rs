//! The engine's side of a conversation: one command after another, each with its replies.

mod display;
mod options;
mod output;
mod search;
mod state;

use std::fmt::Display;
use std::io;
use std::ops::ControlFlow;

use output::EachLine;
pub(crate) use output::Output;
use state::{GameState, NoPosition, SetupError};

use super::command::{Command, Query, Setup, Show};
use super::dialect::Dialect;
use super::error::{Intent, ParseError};
use super::go::Go;
use super::parse::Parsed;
use super::reply::Reply;
use crate::engine::{Engine, Signals};
use crate::lines::Line;
use crate::rules::{Color, Game};

/// An engine that speaks UCI, UGI and GBGP: lines in, lines out, on the caller's thread.
///
/// ```
/// use merels::engine::{Engine, Signals};
/// use merels::protocol::Session;
///
/// let (mut session, mut replies) = (Session::new(Engine::new()), Vec::new());
/// let script = "setoption name Variant value three\ngo depth 9";
/// let _ = session.send(script, &Signals::new(), |line| replies.push(line.to_owned()));
/// assert!(replies.last().unwrap().starts_with("bestmove b2"));
/// ```
#[derive(Debug)]
pub struct Session {
    engine: Engine,
    state: GameState,
    /// Whether any rule option has been set.
    has_chosen_rules: bool,
}

impl Session {
    /// A session at the start of nine men's morris. The engine keeps its options.
    pub fn new(engine: Engine) -> Self {
        Self { engine, state: GameState::new(), has_chosen_rules: false }
    }

    /// Carries out each line of `text`, and calls `reply` with each line of the answers as it is
    /// made. It breaks at `quit`. A bad command is answered with an error line.
    ///
    /// A `go` returns only with its `bestmove`, so the commands `stop` and `ponderhit` come too late
    /// and do nothing. Give them through `signals`, or [`Host::should_stop`](crate::engine::Host::should_stop),
    /// or let [`serve`](super::serve) do so.
    pub fn send(&mut self, text: &str, signals: &Signals, reply: impl FnMut(&str)) -> ControlFlow<()> {
        let mut output = EachLine(reply);
        for Parsed { warning, command } in text.lines().filter_map(|line| Command::parse(&Line::from(line))) {
            self.reply(warning.as_slice(), &mut output).expect("a function takes every line");
            if command == Ok(Command::Quit) {
                return ControlFlow::Break(());
            }
            self.execute(command, signals, &mut output).expect("a function takes every line");
        }
        ControlFlow::Continue(())
    }

    /// Fails only if the output does.
    pub(crate) fn execute(
        &mut self,
        command: Result<Command, ParseError>,
        signals: &Signals,
        output: &mut dyn Output,
    ) -> io::Result<()> {
        let replies = match command {
            Ok(Command::Go(go)) => return self.search(&go, signals, output),
            Ok(Command::Perft(depth)) => return self.perft(depth, output),
            Ok(Command::Show(show)) => match self.show(show) {
                Ok(text) if show == Show::Eval => {
                    self.reply(self.network_error().as_slice(), output)?;
                    return output.send(text);
                }
                Ok(text) => return output.send(text),
                Err(cause) => vec![error(cause)],
            },
            Ok(Command::Handshake(dialect)) => self.shake_hands(dialect),
            Ok(Command::IsReady) => vec![Reply::ReadyOk],
            Ok(Command::NewGame) => {
                self.engine.new_game();
                complaint(self.state.set_position(Ok(Setup::default())))
            }
            Ok(Command::SetOption { name, value }) => self.set_option(&name, &value),
            Ok(Command::Position(setup)) => complaint(self.state.set_position(Ok(setup))),
            Ok(Command::Query(query)) => self.answer(query),
            Ok(Command::Debug(_) | Command::Stop | Command::PonderHit | Command::Quit) => Vec::new(),
            Err(cause) => self.reject(cause),
        };
        self.reply(&replies, output)
    }

    /// Sends replies that hold no score, and so are the same for either mover.
    fn reply(&self, replies: &[Reply], output: &mut dyn Output) -> io::Result<()> {
        let lines: Vec<_> =
            replies.iter().map(|reply| reply.spell(self.state.dialect(), Color::White)).collect();
        if lines.is_empty() { Ok(()) } else { output.send(lines.join("\n")) }
    }

    fn network_error(&self) -> Option<Reply> {
        self.engine.network_error(&self.state.rules()).map(Reply::Error)
    }

    fn reject(&mut self, cause: ParseError) -> Vec<Reply> {
        match cause.intent {
            Intent::Position => complaint(self.state.set_position(Err(cause.error))),
            Intent::Search => vec![error(cause), Reply::NO_MOVE],
            Intent::Query => vec![error(cause), Reply::Response("none".to_owned())],
            Intent::Other | Intent::Unknown => vec![error(cause)],
        }
    }

    fn shake_hands(&mut self, dialect: Dialect) -> Vec<Reply> {
        self.state.set_dialect(dialect);
        let identity = [
            Reply::Name(concat!("Merels ", env!("CARGO_PKG_VERSION")).to_owned()),
            Reply::Author("the Merels authors".to_owned()),
        ];
        let options = options::declared(dialect).into_iter().map(Reply::Option);
        identity.into_iter().chain(options).chain([Reply::HandshakeOk]).collect()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Vec<Reply> {
        match options::change_rules(self.state.rules(), name, value) {
            Ok(Some(rules)) => {
                self.has_chosen_rules = true;
                complaint(self.state.set_rules(rules))
            }
            Err(cause) => vec![error(cause)],
            Ok(None) => match self.engine.set_option(name, value) {
                // Until the rules are chosen, the network's variant may yet be.
                Ok(_) if self.has_chosen_rules && name.eq_ignore_ascii_case("NetworkFile") => {
                    self.network_error().into_iter().collect()
                }
                Ok(notice) => notice.map(Reply::Notice).into_iter().collect(),
                Err(cause) => vec![error(cause)],
            },
        }
    }

    fn search(&mut self, go: &Go, signals: &Signals, output: &mut dyn Output) -> io::Result<()> {
        let dialect = self.state.dialect();
        let game = match self.state.game() {
            Ok(game) => game,
            Err(cause) => return self.reply(&[error(cause), Reply::NO_MOVE], output),
        };
        match search::limits(go, game, dialect) {
            Err(cause) => self.reply(&[error(cause), Reply::NO_MOVE], output),
            Ok(_) if game.outcome().is_some() => self.reply(&[Reply::NO_MOVE], output),
            Ok(limits) => {
                output.begin_search()?;
                search::run(&mut self.engine, game, &limits, signals, dialect, output)
            }
        }
    }

    fn perft(&self, depth: u32, output: &mut dyn Output) -> io::Result<()> {
        let (rules, position) = match self.state.game() {
            Ok(game) => (game.rules(), game.position()),
            Err(cause) => return self.reply(&[error(cause)], output),
        };
        let Some(below) = depth.checked_sub(1) else {
            return output.send("Nodes searched: 1".to_owned());
        };
        let mut total = 0;
        for mv in rules.moves(position) {
            let count = rules.perft(&position.play(mv), below);
            output.send(format!("{}: {count}", rules.move_text(mv)))?;
            total += count;
        }
        output.send(format!("Nodes searched: {total}"))
    }

    /// Without a position there is no result. The game counts as over even so, since cutegames would
    /// otherwise ask for moves without end; it scores no game whose result is `none`.
    fn answer(&self, query: Query) -> Vec<Reply> {
        let response = |word: &str| Reply::Response(word.to_owned());
        let game = match self.state.game() {
            Ok(game) => game,
            Err(cause) => {
                return vec![error(cause), response(if query == Query::GameOver { "true" } else { "none" })];
            }
        };
        vec![response(query.answer(game))]
    }

    fn show(&self, show: Show) -> Result<String, NoPosition> {
        let rules = self.state.rules();
        let position = || self.state.game().map(Game::position);
        Ok(match show {
            Show::Fen => format!("fen {}", rules.fen(position()?)),
            Show::Moves => display::moves(&rules, position()?),
            Show::Board => crate::diagram::text(self.state.game()?),
            Show::Eval => display::evaluation(&self.engine.evaluate(&rules, position()?), position()?.side()),
            Show::Params => display::tunables(&self.engine.tunables(rules.variant())),
            Show::Help => display::HELP.to_owned(),
        })
    }
}

fn error(cause: impl Display) -> Reply {
    Reply::Error(cause.to_string())
}

fn complaint(result: Result<(), SetupError>) -> Vec<Reply> {
    result.err().map(error).into_iter().collect()
}
