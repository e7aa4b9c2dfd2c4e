//! Playing a match from its file to its folder, several games at a time.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{io, thread};

use thiserror::Error;

use super::child::{EngineLog, EnginePool, ProcessContext, StartError};
use super::config::{MatchSettings, OpeningSource};
use super::folder::{self, Folder, FolderError, JournalEntry};
use super::openings::{self, Book, Generator, Opening, OpeningsError};
use super::referee::Termination;
use super::schedule::Fixture;
use super::{Config, Scoreboard, Shard, pgn, report};
use crate::rules::Game;

/// How often the caller hears of the standings, and how often the reports are written anew.
const PROGRESS_EVERY: Duration = Duration::from_millis(250);
const REPORTS_EVERY: Duration = Duration::from_secs(30);

#[derive(Debug, Error)]
pub enum MatchError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error("{}", .0.display())]
    Openings(PathBuf, #[source] OpeningsError),
    #[error("no opening of that length leaves the game undecided: lower `plies`")]
    NoOpenings,
    #[error("engine `{0}`")]
    Engine(String, #[source] StartError),
    #[error("engine `{engine}` cannot be given the opening {fen} in its protocol")]
    Setup { engine: String, fen: String },
    #[error("cannot open the log {}", .0.display())]
    Log(PathBuf, #[source] io::Error),
}

/// What a match tells its caller on the way.
pub enum MatchEvent<'a> {
    Notice(&'a str),
    /// The match's totals, and how far this run has come.
    Progress {
        scoreboard: &'a Scoreboard,
        played: usize,
        to_play: usize,
    },
}

/// How a run ended.
pub struct RunResult {
    pub scoreboard: Scoreboard,
    /// Whether it was halted with games still to play.
    pub interrupted: bool,
}

/// One run of a match: all of it, a shard, or whatever an earlier run left.
pub struct Run<'a> {
    pub config: &'a Config,
    pub dir: &'a Path,
    pub shard: Shard,
    pub concurrency: usize,
    pub log: Option<&'a Path>,
    /// Set to end the run at once. Games under way are left for the next run.
    pub halt: Arc<AtomicBool>,
}

impl Run<'_> {
    pub fn play(&self, mut notify: impl FnMut(MatchEvent<'_>)) -> Result<RunResult, MatchError> {
        let config = self.config;
        let from_file = read_openings(config, &mut notify)?;
        let settings = MatchSettings::of(config, &from_file);
        // Nothing is written until the folder, the engines and the openings are known to be right.
        Folder::holds(self.dir, &settings)?;
        let pool = self.check_engines(&from_file, &mut notify)?;
        if generator(config).is_some_and(|mut generator| generator.next().is_none()) {
            return Err(MatchError::NoOpenings);
        }

        let mut folder = Folder::open(self.dir, config, &settings)?;
        let scoreboard = Scoreboard::of(config, folder.games());
        folder.rewrite_pgn(scoreboard.games)?;
        if scoreboard.games > 0 {
            notify(MatchEvent::Notice(&format!("{} games are already played", scoreboard.games)));
        }
        let schedule = config.schedule();
        let unplayed = schedule.fixtures(self.shard).filter(|fixture| !folder.has_game(fixture.index));
        let left = if scoreboard.is_complete() { 0 } else { unplayed.count() };
        let book = Book::new([from_file, folder.openings().to_vec()].concat(), generator(config));
        let fixtures = Box::new(schedule.fixtures(self.shard));
        let state =
            Mutex::new(MatchState { config, folder, book, scoreboard, fixtures, left, failure: None });
        self.supervise(&state, &pool, &settings, &mut notify);
        drop(pool);

        let MatchState { mut folder, left, failure, .. } =
            state.into_inner().expect("no worker has panicked");
        let scoreboard = publish(&mut folder, config, &settings);
        let scoreboard = failure.map_or(Ok(()), Err).and(scoreboard.map_err(MatchError::from))?;
        Ok(RunResult { interrupted: left > 0 && !scoreboard.is_complete(), scoreboard })
    }

    fn check_engines(
        &self,
        openings: &[Opening],
        notify: &mut impl FnMut(MatchEvent<'_>),
    ) -> Result<EnginePool<'_>, MatchError> {
        let log =
            self.log.map(|path| EngineLog::open(path).map_err(|error| MatchError::Log(path.into(), error)));
        let pool = EnginePool::new(
            &self.config.engines,
            self.config.rules,
            self.config.referee.timeout,
            ProcessContext { halt: self.halt.clone(), log: log.transpose()? },
        );
        let rules = self.config.rules;
        for (engine, spec) in self.config.engines.iter().enumerate() {
            for warning in pool.check(engine).map_err(|error| MatchError::Engine(spec.name.clone(), error))? {
                notify(MatchEvent::Notice(&format!("engine `{}`: {warning}", spec.name)));
            }
            let mut setups = openings.iter().map(Opening::start).filter(|&start| *start != rules.start());
            if let Some(start) = setups.find(|start| !spec.protocol.can_set_up(&rules, start)) {
                return Err(MatchError::Setup { engine: spec.name.clone(), fen: rules.fen(start) });
            }
        }
        Ok(pool)
    }

    /// Starts the workers, and keeps the caller and the reports up to date until the last has ended.
    fn supervise(
        &self,
        state: &Mutex<MatchState<'_>>,
        pool: &EnginePool<'_>,
        settings: &MatchSettings,
        notify: &mut impl FnMut(MatchEvent<'_>),
    ) {
        let (sender, notices) = mpsc::channel();
        let to_play = lock(state).left;
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency.min(to_play)) {
                scope.spawn(move || while self.play_next(state, pool, &sender).is_some() {});
            }
            let mut reported = Instant::now();
            loop {
                match notices.recv_timeout(PROGRESS_EVERY) {
                    Ok(notice) => notify(MatchEvent::Notice(&notice)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                self.update(state, |state| {
                    notify(MatchEvent::Progress {
                        scoreboard: &state.scoreboard,
                        played: to_play - state.left,
                        to_play,
                    });
                    if reported.elapsed() >= REPORTS_EVERY {
                        reported = Instant::now();
                        write_reports(&state.folder, self.config, settings, &state.scoreboard)?;
                    }
                    Ok(())
                });
            }
        });
    }

    /// Changes the shared state. The first error halts the run and bars every later step, since
    /// a failed write may leave a torn line, to which no other may be joined.
    fn update<'l, T>(
        &self,
        state: &Mutex<MatchState<'l>>,
        step: impl FnOnce(&mut MatchState<'l>) -> Result<T, MatchError>,
    ) -> Option<T> {
        let mut state = lock(state);
        if state.failure.is_some() {
            return None;
        }
        let value = step(&mut state).map_err(|error| state.failure = Some(error)).ok();
        if value.is_none() || state.scoreboard.verdict().is_some() {
            self.halt.store(true, Ordering::Relaxed);
        }
        value
    }

    /// Plays and records the next game, unless none is left or the run is halted.
    fn play_next(
        &self,
        state: &Mutex<MatchState<'_>>,
        pool: &EnginePool<'_>,
        notices: &Sender<String>,
    ) -> Option<()> {
        if self.halt.load(Ordering::Relaxed) {
            return None;
        }
        let (fixture, opening) = self.update(state, MatchState::next_game)??;
        let played = self.play_game(fixture, opening, pool, notices).transpose()?;
        self.update(state, |state| Ok(state.record(&played?)?))
    }

    /// Plays one game, unless the run is halted first.
    fn play_game(
        &self,
        fixture: Fixture,
        opening: Game,
        pool: &EnginePool<'_>,
        notices: &Sender<String>,
    ) -> Result<Option<JournalEntry>, MatchError> {
        let specs = fixture.engines.map(|engine| &self.config.engines[engine]);
        let borrow = |side: usize| match pool.borrow(fixture.engines[side]) {
            Err(error) if error.is_interruption() => Ok(None),
            client => client.map(Some).map_err(|error| MatchError::Engine(specs[side].name.clone(), error)),
        };
        let (Some(white), Some(black)) = (borrow(0)?, borrow(1)?) else { return Ok(None) };
        let mut clients = [white, black];
        let Some(played) = self.config.referee.play(opening, &mut clients, specs.map(|spec| spec.limit))
        else {
            return Ok(None);
        };

        let termination = played.ruling.termination;
        let is_irregular = termination.is_forfeit() || termination == Termination::Void;
        let culprit = is_irregular.then_some(played.game.position().side() as usize);
        for (side, client) in clients.into_iter().enumerate().filter(|&(side, _)| Some(side) != culprit) {
            pool.give_back(fixture.engines[side], client);
        }
        if is_irregular {
            let ([white, black], reason) = (specs.map(|spec| &spec.name), &played.ruling.reason);
            let notice =
                format!("game {}, {white} against {black}: {termination}: {reason}", fixture.index + 1);
            notices.send(notice.replace(char::is_control, " ")).ok();
        }
        Ok(Some(pgn::entry(self.config, fixture, played)))
    }
}

/// All that the workers share.
struct MatchState<'a> {
    config: &'a Config,
    folder: Folder,
    book: Book,
    scoreboard: Scoreboard,
    fixtures: Box<dyn Iterator<Item = Fixture> + Send + 'a>,
    left: usize,
    failure: Option<MatchError>,
}

impl MatchState<'_> {
    fn next_game(&mut self) -> Result<Option<(Fixture, Game)>, MatchError> {
        let Some(fixture) = self.fixtures.find(|fixture| !self.folder.has_game(fixture.index)) else {
            return Ok(None);
        };
        let game = self.book.opening(fixture.round).ok_or(MatchError::NoOpenings)?.game(self.config.rules);
        if matches!(self.config.openings, OpeningSource::Generated { .. }) {
            self.folder.extend_openings(self.book.openings())?;
        }
        Ok(Some((fixture, game)))
    }

    fn record(&mut self, entry: &JournalEntry) -> Result<(), FolderError> {
        self.folder.add_game(entry)?;
        self.scoreboard.add(&entry.summary);
        self.left -= 1;
        Ok(())
    }
}

fn lock<'a, 'b>(state: &'a Mutex<MatchState<'b>>) -> MutexGuard<'a, MatchState<'b>> {
    state.lock().expect("no worker has panicked")
}

/// Gathers the games of `shards` in `dir`, as if they had been played there.
pub fn merge(config: &Config, dir: &Path, shards: &[PathBuf]) -> Result<Scoreboard, MatchError> {
    let settings = MatchSettings::of(config, &read_openings(config, &mut |_| {})?);
    Folder::holds(dir, &settings)?;
    for shard in shards {
        if !Folder::holds(shard, &settings)? {
            return Err(FolderError::NoMatch(shard.clone()).into());
        }
    }
    let mut folder = Folder::open(dir, config, &settings)?;
    shards.iter().try_for_each(|shard| folder.absorb(shard))?;
    Ok(publish(&mut folder, config, &settings)?)
}

/// The openings of the match's file, if it names one.
fn read_openings(
    config: &Config,
    notify: &mut impl FnMut(MatchEvent<'_>),
) -> Result<Vec<Opening>, MatchError> {
    let OpeningSource::File { path, plies } = &config.openings else { return Ok(Vec::new()) };
    let warn = |warning| notify(MatchEvent::Notice(&format!("{}: warning: {warning}", path.display())));
    let (openings, duplicates) = openings::read_file(path, config.rules, *plies, warn)
        .map_err(|error| MatchError::Openings(path.clone(), error))?;
    let (path, count, rounds) = (path.display(), openings.len(), config.games / 2);
    if duplicates > 0 {
        notify(MatchEvent::Notice(&format!(
            "{path}: left out {duplicates} openings that repeat others, perhaps turned or mirrored"
        )));
    }
    if count < rounds {
        notify(MatchEvent::Notice(&format!(
            "{path}: {count} openings serve up to {rounds} pairs of games, so they will repeat"
        )));
    }
    Ok(openings)
}

fn generator(config: &Config) -> Option<Generator> {
    let OpeningSource::Generated { balance, plies } = config.openings else { return None };
    Some(Generator::new(config.rules, balance, plies, config.seed))
}

/// Writes the files that people read, with the games in the schedule's order.
fn publish(
    folder: &mut Folder,
    config: &Config,
    settings: &MatchSettings,
) -> Result<Scoreboard, FolderError> {
    let scoreboard = Scoreboard::of(config, folder.games());
    folder.rewrite_pgn(scoreboard.games)?;
    write_reports(folder, config, settings, &scoreboard)?;
    Ok(scoreboard)
}

fn write_reports(
    folder: &Folder,
    config: &Config,
    settings: &MatchSettings,
    scoreboard: &Scoreboard,
) -> Result<(), FolderError> {
    folder.write(folder::RESULT, &report::json(config, scoreboard))?;
    folder.write(folder::REPORT, &report::html(config, settings, scoreboard))
}
