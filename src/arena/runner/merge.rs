//! Putting the shards of a match together.

use std::path::{Path, PathBuf};

use super::event::MatchError;
use super::prepare::prepare;
use super::publisher::Publisher;
use crate::arena::matches::config::Config;
use crate::arena::matches::folder::Folder;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::report::GameList;

/// Gathers the games of `shards` in `dir`, as if they had been played there.
pub fn merge(config: &Config, dir: &Path, shards: &[PathBuf]) -> Result<Scoreboard, MatchError> {
    let (identity, _) = prepare(config, Some(dir), None, &mut |_| {})?;
    let mut folder = Folder::open(dir, &identity, identity.gather(dir, shards)?)?;
    shards.iter().try_for_each(|shard| folder.absorb(shard))?;
    let games = GameList::of(config, &mut folder)?;
    Ok(Publisher::new(&identity, dir).finish(&mut folder, games)?)
}
