//! The engines, the judge and the log of a match, and one game played with them.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::event::{MatchError, MatchEvent};
use crate::arena::client::{Client, EngineLog, EnginePool, EngineSpec, ProcessContext};
use crate::arena::matches::config::Config;
use crate::arena::matches::folder::JournalEntry;
use crate::arena::matches::openings::Opening;
use crate::arena::matches::pgn;
use crate::arena::matches::schedule::Fixture;
use crate::arena::referee::{Judge, PlayedGame};
use crate::arena::report::GameRow;
use crate::rules::{Color, Game};

pub(super) struct Arena<'a> {
    config: &'a Config,
    pool: EnginePool<'a>,
    judge: Option<Judge>,
    log: Option<EngineLog>,
}

impl<'a> Arena<'a> {
    pub fn open(
        config: &'a Config,
        log: Option<&Path>,
        halt: &Arc<AtomicBool>,
        notify: &mut impl FnMut(MatchEvent<'_>),
    ) -> Result<Self, MatchError> {
        let judge = config.tables.as_ref().map(|rule| Judge::open(rule, &config.rules)).transpose()?;
        if let Some(advice) = judge.as_ref().and_then(Judge::take_advice) {
            notify(MatchEvent::Notice(&advice));
        }
        let log = log.map(EngineLog::open).transpose()?;
        let context = ProcessContext { halt: Arc::clone(halt), log: log.clone() };
        let pool = EnginePool::new(&config.engines, config.rules, config.referee.timeout, context);
        Ok(Self { config, pool, judge, log })
    }

    /// Starts an engine to see that it can play, and from `openings`.
    pub fn check_engine(
        &self,
        engine: usize,
        openings: &[Opening],
        notify: &mut impl FnMut(MatchEvent<'_>),
    ) -> Result<(), MatchError> {
        let (EngineSpec { name, program, .. }, rules) = (&self.config.engines[engine], self.config.rules);
        for warning in self.pool.check(engine).map_err(|error| MatchError::Engine(name.clone(), error))? {
            notify(MatchEvent::Notice(&format!("engine `{name}`: {warning}")));
        }
        let mut setups = openings.iter().map(Opening::start).filter(|&start| *start != rules.start());
        if let Some(start) = setups.find(|start| !program.protocol.can_set_up(&rules, start)) {
            return Err(MatchError::Setup { engine: name.clone(), fen: rules.fen(start) });
        }
        self.check_log()
    }

    pub fn check_log(&self) -> Result<(), MatchError> {
        Ok(self.log.as_ref().map_or(Ok(()), EngineLog::check)?)
    }

    /// Plays one game, unless the run is halted first.
    pub fn play(&self, fixture: Fixture, opening: Game) -> Result<Option<FinishedGame>, MatchError> {
        let specs = fixture.engines.map(|engine| &self.config.engines[engine]);
        let borrow = |side: usize| match self.pool.borrow(fixture.engines[side]) {
            Err(error) if error.is_interruption() => Ok(None),
            client => client.map(Some).map_err(|error| MatchError::Engine(specs[side].name.clone(), error)),
        };
        let (Some(white), Some(black)) = (borrow(0)?, borrow(1)?) else { return Ok(None) };
        let (mut clients, number) = ([white, black], fixture.number());
        for (client, color) in clients.iter().zip(Color::ALL) {
            client.remark(format_args!("game {number}: {color} against {}", specs[!color as usize].name));
        }
        let limits = specs.map(|spec| spec.limit);
        let played = self.config.referee.play_judged(opening, &mut clients, limits, self.judge.as_ref());
        let finished = played.map(|played| self.finish(fixture, played, clients));
        // A game that damaged tables have judged must not be kept.
        self.judge.as_ref().map_or(Ok(()), Judge::check)?;
        Ok(finished)
    }

    /// An engine that broke the game off is ended, and the others may play again.
    fn finish(&self, fixture: Fixture, played: PlayedGame, clients: [Client; 2]) -> FinishedGame {
        let culprit = played.ruling.termination.is_irregular().then(|| played.game.position().side());
        let (mut evidence, has_new_process) = (None, clients.iter().any(Client::is_new));
        for ((client, color), engine) in clients.into_iter().zip(Color::ALL).zip(fixture.engines) {
            client.remark(format_args!("game {}: {}", fixture.number(), played.ruling));
            if Some(color) == culprit {
                evidence = Some(client.into_evidence());
            } else {
                self.pool.give_back(engine, client);
            }
        }
        let engines = fixture.engines.map(|engine| &self.config.engines[engine]);
        let players @ [(white, _), (black, _)] =
            engines.map(|engine| (engine.name.as_str(), Some(engine.limit)));
        let headline = format!("game {}, {white} against {black}: {}", fixture.number(), played.ruling);
        let (summary, record) = (pgn::summary(fixture, &played), pgn::record(fixture, players, played));
        let entry = JournalEntry { summary, pgn: record.to_string(), evidence };
        FinishedGame { row: GameRow::new(fixture, &entry, &record), entry, headline, has_new_process }
    }
}

/// A game in each form in which it is kept or told.
pub(super) struct FinishedGame {
    pub entry: JournalEntry,
    pub row: GameRow,
    /// The game's number, its players and its end, in one line.
    pub headline: String,
    /// Whether it was the first game of either engine's process.
    pub has_new_process: bool,
}
