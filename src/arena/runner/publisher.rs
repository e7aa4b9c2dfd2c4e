//! Keeping `result.json` and `report.html` up to date.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::arena::matches::folder::{self, Folder, FolderError, Identity};
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::report::{self, GameList, Page};
use crate::system::output;

const RENEW_EVERY: Duration = Duration::from_secs(30);

/// A large page waits longer, so that its renewals never write more than this on average.
const BYTES_A_SECOND: usize = 100_000;

pub(super) struct Publisher<'a> {
    identity: &'a Identity<'a>,
    dir: &'a Path,
    result_written: Instant,
    page_written: Instant,
}

/// Reports that are ready to be written, which needs no lock on the match.
pub(super) struct Edition {
    result: Option<String>,
    page: Option<Page>,
}

impl<'a> Publisher<'a> {
    pub fn new(identity: &'a Identity<'a>, dir: &'a Path) -> Self {
        Self { identity, dir, result_written: Instant::now(), page_written: Instant::now() }
    }

    /// Those whose time has come. A device or FIFO gets only the last edition.
    pub fn due(&mut self, scoreboard: &Scoreboard, games: &GameList) -> Edition {
        let is_due = |written: &mut Instant, wait, name| {
            let is_due = written.elapsed() >= wait;
            *written = if is_due { Instant::now() } else { *written };
            is_due && !output::is_stream(&self.dir.join(name))
        };
        let page_wait = RENEW_EVERY.max(Duration::from_secs((games.bytes() / BYTES_A_SECOND) as u64));
        let result = is_due(&mut self.result_written, RENEW_EVERY, folder::RESULT);
        let page = is_due(&mut self.page_written, page_wait, folder::REPORT);
        Edition {
            result: result.then(|| report::json(self.identity.config, scoreboard)),
            page: page.then(|| self.page(scoreboard, games)),
        }
    }

    /// Writes all the files that people read, with the games in the schedule's order.
    pub fn finish(&self, folder: &mut Folder, mut games: GameList) -> Result<Scoreboard, FolderError> {
        let scoreboard = folder.scoreboard();
        folder.rewrite_pgn(scoreboard.games)?;
        if let Some(uncounted) = folder.games().nth(scoreboard.games) {
            games.truncate(uncounted.index);
        }
        let result = Some(report::json(self.identity.config, &scoreboard));
        self.write(&Edition { result, page: Some(self.page(&scoreboard, &games)) })?;
        Ok(scoreboard)
    }

    pub fn write(&self, Edition { result, page }: &Edition) -> Result<(), FolderError> {
        if let Some(result) = result {
            folder::replace(&self.dir.join(folder::RESULT), |file| file.write_all(result.as_bytes()))?;
        }
        page.iter()
            .try_for_each(|page| folder::replace(&self.dir.join(folder::REPORT), |file| page.write(file)))
    }

    fn page(&self, scoreboard: &Scoreboard, games: &GameList) -> Page {
        Page::new(self.identity.config, &self.identity.settings, self.dir, scoreboard, games)
    }
}
