//! What comes before any work on a match.

use std::path::Path;

use super::event::{MatchError, MatchEvent};
use crate::arena::matches::config::{Config, OpeningSource};
use crate::arena::matches::folder::{self, Identity};
use crate::arena::matches::openings::{self, Opening};
use crate::arena::matches::settings::MatchSettings;
use crate::system::clash;

/// Refuses outputs that would replace an input. Gives the match's identity, and the openings of its
/// file if it names one.
pub(super) fn prepare<'a>(
    config: &'a Config,
    dir: Option<&Path>,
    log: Option<&Path>,
    notify: &mut impl FnMut(MatchEvent<'_>),
) -> Result<(Identity<'a>, Vec<Opening>), MatchError> {
    clash::check(config.inputs(), dir.into_iter().flat_map(folder::files).chain(log.map(Path::to_owned)))?;
    let from_file = read_openings(config, notify)?;
    Ok((Identity { config, settings: MatchSettings::of(config, &from_file) }, from_file))
}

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
