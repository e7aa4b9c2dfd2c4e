//! The engines of a batch, made only if the machine has room for them all.

use crate::engine::{Engine, EngineConfig, OptionError, OptionKind};
use crate::native::memory::{Zeroed, spare_bytes};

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
    let each = number(config, "Hash") + number(config, "Threads") * THREAD_MEGABYTES;
    // An engine has the default hash until it is given its own.
    let megabytes = count * each + number(&EngineConfig::default(), "Hash");
    // Only a trial shows a limit on the address space. Its pages are never touched.
    let bytes = megabytes.saturating_mul(1 << 20);
    if spare_bytes().is_some_and(|spare| bytes as u64 > spare) || Zeroed::<u8>::new(bytes).is_err() {
        return Err(EnginesError::Memory { count, megabytes });
    }
    let built = (0..count).map(|_| config.build()).collect::<Result<Vec<_>, _>>()?;
    let (engines, notices): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    Ok((engines, notices.concat()))
}

/// The value that a numeric option will have. One that it does not take is refused later.
pub fn number(config: &EngineConfig, option: &str) -> usize {
    let spec = Engine::options().iter().find(|spec| spec.name == option);
    let Some(OptionKind::Spin { default, min, max }) = spec.map(|spec| spec.kind) else {
        unreachable!("{option} is a numeric option");
    };
    let given = config.get(option).and_then(|value| value.parse().ok());
    given.filter(|value| (min..=max).contains(value)).unwrap_or(default) as usize
}
