//! The engines of a batch, made only if the machine has room for them all.

use crate::engine::{Engine, EngineConfig, OptionError};
use crate::system::memory::{Zeroed, spare_bytes};

/// Beside the hash: a search thread's stack, move lists and cache of evaluations, rounded up.
const THREAD_MEGABYTES: usize = 4;

#[derive(Debug, thiserror::Error)]
pub enum EnginesError {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(
        "{count} searches at once need {megabytes} MB, which the system cannot spare: lower --threads or --hash"
    )]
    Memory { count: usize, megabytes: usize },
}

/// `count` like engines, and what they had to say about their options.
pub fn engines(config: &EngineConfig, count: usize) -> Result<(Vec<Engine>, Vec<String>), EnginesError> {
    let each = config.number("Hash") + config.number("Threads") * THREAD_MEGABYTES;
    // An engine has the default hash until it is given its own.
    let megabytes = count * each + EngineConfig::default().number("Hash");
    // Only a trial shows a limit on the address space. Its pages are never touched.
    let bytes = megabytes.saturating_mul(1 << 20);
    if spare_bytes().is_some_and(|spare| bytes as u64 > spare) || Zeroed::<u8>::new(bytes).is_err() {
        return Err(EnginesError::Memory { count, megabytes });
    }
    let built = (0..count).map(|_| config.build()).collect::<Result<Vec<_>, _>>()?;
    let (engines, notices): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    Ok((engines, notices.concat()))
}
