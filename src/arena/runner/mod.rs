//! Playing a match from its file to its folder, several games at a time.

mod arena;
mod publisher;
mod rematch;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use arena::Arena;
use publisher::Publisher;
pub use rematch::Rematch;
use thiserror::Error;

use super::client::{LogError, StartError};
use super::config::{MatchSettings, OpeningSource};
use super::folder::{self, Folder, FolderError};
use super::openings::{self, Book, Generator, Opening, OpeningsError};
use super::pgn::FinishedGame;
use super::report::GameList;
use super::schedule::Fixture;
use super::{Config, Scoreboard, Shard};
use crate::rules::Game;
use crate::system::output::{self, Refusal};
use crate::tables::TableError;

/// How often the caller hears of the standings.
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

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
    #[error("there is no game {number}: the match has {games}, numbered from 1")]
    NoSuchGame { number: usize, games: usize },
    #[error("the tables")]
    Tables(#[from] TableError),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Output(#[from] Refusal),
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
        output::check(
            config.inputs(),
            folder::files(self.dir).into_iter().chain(self.log.map(Path::to_owned)),
        )?;
        let from_file = read_openings(config, &mut notify)?;
        let settings = MatchSettings::of(config, &from_file);
        // Nothing is written until the folder, the engines and the openings are known to be right.
        Folder::holds(self.dir, &settings)?;
        let arena = Arena::open(config, self.log, &self.halt, &mut notify)?;
        (0..config.engines.len())
            .try_for_each(|engine| arena.check_engine(engine, &from_file, &mut notify))?;
        if generator(config).is_some_and(|mut generator| generator.next().is_none()) {
            return Err(MatchError::NoOpenings);
        }

        let mut folder = Folder::open(self.dir, config, &settings)?;
        let scoreboard = Scoreboard::of(config, folder.games());
        folder.follow_in_pgn(scoreboard.games)?;
        let games = GameList::of(config, &mut folder)?;
        if scoreboard.games > 0 {
            notify(MatchEvent::Notice(&format!("{} games are already played", scoreboard.games)));
        }
        let schedule = config.schedule();
        let unplayed = schedule.fixtures(self.shard).filter(|fixture| !folder.has_game(fixture.index));
        let left = if scoreboard.is_complete() { 0 } else { unplayed.count() };
        let book = Book::new([from_file, folder.openings().to_vec()].concat(), generator(config));
        let fixtures = Box::new(schedule.fixtures(self.shard));
        let state =
            Mutex::new(MatchState { config, folder, book, scoreboard, games, fixtures, left, failure: None });
        let mut publisher = Publisher::new(config, &settings, self.dir);
        self.supervise(&state, &arena, &mut publisher, &mut notify);
        drop(arena);

        let MatchState { mut folder, games, left, failure, .. } =
            state.into_inner().expect("no worker has panicked");
        let scoreboard = publisher.finish(&mut folder, games);
        let scoreboard = failure.map_or(Ok(()), Err).and(scoreboard.map_err(MatchError::from))?;
        Ok(RunResult { interrupted: left > 0 && !scoreboard.is_complete(), scoreboard })
    }

    /// Starts the workers, and keeps the caller and the reports up to date until the last has ended.
    fn supervise(
        &self,
        state: &Mutex<MatchState<'_>>,
        arena: &Arena<'_>,
        publisher: &mut Publisher<'_>,
        notify: &mut impl FnMut(MatchEvent<'_>),
    ) {
        let (sender, notices) = mpsc::channel();
        let to_play = lock(state).left;
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, self.concurrency.min(to_play)) {
                scope.spawn(move || while self.play_next(state, arena, &sender).is_some() {});
            }
            loop {
                match notices.recv_timeout(PROGRESS_EVERY) {
                    Ok(notice) => notify(MatchEvent::Notice(&notice)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                let edition = self.update(state, |state| {
                    let (scoreboard, played) = (&state.scoreboard, to_play - state.left);
                    notify(MatchEvent::Progress { scoreboard, played, to_play });
                    Ok(publisher.due(scoreboard, &state.games))
                });
                if let Some(Err(error)) = edition.map(|edition| publisher.write(&edition)) {
                    self.update(state, |_| Err::<(), _>(error.into()));
                }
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
        arena: &Arena<'_>,
        notices: &Sender<String>,
    ) -> Option<()> {
        if self.halt.load(Ordering::Relaxed) {
            return None;
        }
        let (fixture, opening) = self.update(state, MatchState::next_game)??;
        let played = arena.play(fixture, opening).transpose()?;
        self.update(state, |state| {
            let game = played?;
            if game.entry.summary.termination.is_irregular() {
                notices.send(game.headline.clone()).ok();
            }
            state.record(game)?;
            arena.check_log()
        })
    }
}

/// All that the workers share.
struct MatchState<'a> {
    config: &'a Config,
    folder: Folder,
    book: Book,
    scoreboard: Scoreboard,
    games: GameList,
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

    fn record(&mut self, FinishedGame { entry, row, .. }: FinishedGame) -> Result<(), FolderError> {
        self.folder.add_game(&entry)?;
        self.scoreboard.add(&entry.summary);
        self.games.add(&entry.summary, row);
        self.left -= 1;
        Ok(())
    }
}

fn lock<'a, 'b>(state: &'a Mutex<MatchState<'b>>) -> MutexGuard<'a, MatchState<'b>> {
    state.lock().expect("no worker has panicked")
}

/// Gathers the games of `shards` in `dir`, as if they had been played there.
pub fn merge(config: &Config, dir: &Path, shards: &[PathBuf]) -> Result<Scoreboard, MatchError> {
    output::check(config.inputs(), folder::files(dir))?;
    let settings = MatchSettings::of(config, &read_openings(config, &mut |_| {})?);
    Folder::holds(dir, &settings)?;
    shards.iter().try_for_each(|shard| Folder::require(shard, &settings))?;
    let mut folder = Folder::open(dir, config, &settings)?;
    shards.iter().try_for_each(|shard| folder.absorb(shard))?;
    let games = GameList::of(config, &mut folder)?;
    Ok(Publisher::new(config, &settings, dir).finish(&mut folder, games)?)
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
