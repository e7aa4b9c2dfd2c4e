//! Playing one game of a match again, with no change to its folder.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::arena::Arena;
use super::event::{MatchError, MatchEvent};
use super::prepare::prepare;
use crate::arena::matches::config::Config;
use crate::arena::matches::folder::{self, FolderError};
use crate::arena::matches::openings::Book;
use crate::arena::matches::scoreboard::Summary;

pub struct Rematch<'a> {
    pub config: &'a Config,
    /// The game's number, from 1.
    pub number: usize,
    /// The match's folder, which has the openings that were really played and the game to compare.
    pub dir: Option<&'a Path>,
    pub log: Option<&'a Path>,
    pub halt: Arc<AtomicBool>,
}

impl Rematch<'_> {
    /// The game as PGN, unless it is interrupted.
    pub fn play(&self, mut notify: impl FnMut(MatchEvent<'_>)) -> Result<Option<String>, MatchError> {
        let (config, schedule) = (self.config, self.config.schedule());
        if !(1..=schedule.games()).contains(&self.number) {
            return Err(MatchError::NoSuchGame { number: self.number, games: schedule.games() });
        }
        let fixture = schedule.fixture(self.number - 1);
        let (identity, from_file) = prepare(config, self.dir, self.log, &mut notify)?;
        let stored = self.dir.map(|dir| {
            let provenance = identity.find_in(dir)?.ok_or_else(|| FolderError::NoMatch(dir.to_owned()))?;
            provenance.doubts(&config.engines).iter().for_each(|doubt| notify(MatchEvent::Notice(doubt)));
            folder::look_up(dir, config, fixture.index)
        });
        let (generated, before) = stored.transpose()?.unwrap_or_default();

        let arena = Arena::open(config, self.log, &self.halt, &mut notify)?;
        fixture.engines.iter().try_for_each(|&engine| arena.check_engine(engine, &from_file, &mut notify))?;
        let mut book = Book::new([from_file, generated].concat(), config.generator());
        let opening = book.opening(fixture.round).ok_or(MatchError::NoOpenings)?.game(config.rules);
        let Some(game) = arena.play(fixture, opening)? else { return Ok(None) };
        arena.check_log()?;

        notify(MatchEvent::Notice(&game.headline));
        if let Some(evidence) = &game.entry.evidence {
            notify(MatchEvent::Notice(evidence.to_string().trim_end()));
        }
        if self.dir.is_some() {
            notify(MatchEvent::Notice(comparison(before, game.entry.summary)));
        }
        Ok(Some(game.entry.pgn))
    }
}

fn comparison(before: Option<Summary>, now: Summary) -> &'static str {
    match before {
        None => "the match has not played this game yet",
        Some(before) if before.fingerprint != now.fingerprint => "the match's game had other moves",
        Some(before) if before.termination != now.termination => "the match's game had another ending",
        Some(_) => "the match's game had the same moves and the same ending",
    }
}
