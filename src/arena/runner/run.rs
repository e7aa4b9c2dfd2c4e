//! One run of a match, several games at a time.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::arena::{Arena, FinishedGame};
use super::event::{MatchError, MatchEvent};
use super::prepare::prepare;
use super::publisher::Publisher;
use crate::arena::matches::config::{Config, OpeningSource};
use crate::arena::matches::folder::{Folder, FolderError};
use crate::arena::matches::openings::Book;
use crate::arena::matches::provenance::Provenance;
use crate::arena::matches::schedule::{Fixture, Shard};
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::report::GameList;
use crate::rules::Game;
use crate::sync::lock;

/// How often the caller hears of the standings.
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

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
        let (identity, from_file) = prepare(config, Some(self.dir), self.log, &mut notify)?;
        // Nothing is written until the folder, the engines and the openings are known to be right.
        let stored = identity.find_in(self.dir)?.filter(|stored| *stored != Provenance::default());
        let mut provenance = stored.unwrap_or_else(|| Provenance::of(&config.engines));
        let arena = Arena::open(config, self.log, &self.halt, &mut notify)?;
        (0..config.engines.len())
            .try_for_each(|engine| arena.check_engine(engine, &from_file, &mut notify))?;
        provenance.forget_changed_files(&config.engines);
        if config.generator().is_some_and(|mut generator| generator.next().is_none()) {
            return Err(MatchError::NoOpenings);
        }

        let mut folder = Folder::open(self.dir, &identity, provenance)?;
        let scoreboard = folder.scoreboard();
        folder.follow_in_pgn(scoreboard.games)?;
        let games = GameList::of(config, &mut folder)?;
        if scoreboard.games > 0 {
            notify(MatchEvent::Notice(&format!("{} games are already played", scoreboard.games)));
        }
        let schedule = config.schedule();
        let unplayed = schedule.fixtures(self.shard).filter(|fixture| !folder.has_game(fixture.index));
        let left = if scoreboard.is_complete() { 0 } else { unplayed.count() };
        if left > 0 {
            scoreboard.doubts.iter().for_each(|doubt| notify(MatchEvent::Notice(doubt)));
        }
        let book = Book::new([from_file, folder.openings().to_vec()].concat(), config.generator());
        let fixtures = Box::new(schedule.fixtures(self.shard));
        let state =
            Mutex::new(MatchState { config, folder, book, scoreboard, games, fixtures, left, failure: None });
        let mut publisher = Publisher::new(&identity, self.dir);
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
            state.record(fixture, game)?;
            arena.check_log()
        })
    }
}

/// All that the workers share.
struct MatchState<'a> {
    config: &'a Config,
    folder: Folder<'a>,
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

    fn record(&mut self, fixture: Fixture, game: FinishedGame) -> Result<(), FolderError> {
        let FinishedGame { entry, row, has_new_process, .. } = game;
        if has_new_process {
            self.folder.admit(fixture.engines.map(|engine| &self.config.engines[engine]))?;
        }
        self.folder.add_game(&entry)?;
        self.scoreboard.add(&entry.summary);
        self.games.add(&entry.summary, row);
        self.left -= 1;
        Ok(())
    }
}
