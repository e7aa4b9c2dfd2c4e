//! What the core needs from outside: time, a stop signal, memory, threads and files.

use std::borrow::Cow;
use std::fmt;
use std::io;
use std::ops::DerefMut;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::assets;
use crate::eval::network::{Network, NetworkError};
use crate::params::{WeightsError, WeightsFile};
use crate::tables::storage::{FileBytes, LonePack, Storage};

/// A clock and a stop signal, for an engine that runs without an operating system.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use merels::engine::{Engine, Host, Limits, Signals};
/// use merels::rules::{Game, Rules};
///
/// // In a browser this would call `performance.now()`.
/// struct Stopwatch(Instant);
///
/// impl Host for Stopwatch {
///     fn now(&self) -> Duration {
///         self.0.elapsed()
///     }
/// }
///
/// let mut engine = Engine::with_host(Stopwatch(Instant::now()));
/// let time = Duration::from_millis(20);
/// let result = engine.search(&Game::new(Rules::default()), &Limits::movetime(time), &Signals::new(), drop);
/// assert!(result.best.is_some() && result.stats.time >= time);
/// ```
pub trait Host: Send + Sync {
    /// The time since any fixed moment. It must never go back. See the trait's example.
    fn now(&self) -> Duration;

    /// Whether the search should end, as by [`Signals::stop`](crate::engine::Signals::stop). It is
    /// asked several times a millisecond, so that a caller without a second thread can stop a search.
    /// [`Engine::with_host`](crate::engine::Engine::with_host) has an example.
    fn should_stop(&self) -> bool {
        false
    }

    /// The bytes of a file of the project's `assets` folder, such as `twelve.network`. A build
    /// without the feature `all-assets` has only those of nine and three, and asks for the others
    /// before each search that needs them, until it gets them. Meanwhile it plays without.
    fn asset(&self, _name: &str) -> Option<Vec<u8>> {
        None
    }

    /// Opens the pack that `TablesPath` names, to be read by block.
    ///
    /// # Errors
    ///
    /// If there is no such file. A host that leaves this method out has none.
    fn open(&self, _path: &str) -> io::Result<Box<dyn FileBytes>> {
        Err(no_files())
    }
}

/// A large array, which starts as zeros.
pub(crate) type Memory = Box<dyn DerefMut<Target = [u64]> + Send + Sync>;

/// Work for another thread.
pub(crate) type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// A [`Host`], and what an operating system adds to it. The provided methods are those of a machine
/// with one thread, a heap and no files.
pub(crate) trait Platform: Send + Sync {
    fn host(&self) -> Option<&dyn Host>;

    /// The bytes that can still be allocated, if that is known.
    fn spare_bytes(&self) -> Option<u64> {
        None
    }

    fn allocate(&self, words: usize) -> io::Result<Memory> {
        let zeros = bytemuck::try_zeroed_slice_box(words).map_err(|()| io::ErrorKind::OutOfMemory)?;
        Ok(Box::new(zeros))
    }

    fn has_threads(&self) -> bool {
        false
    }

    /// Starts each of `helpers` on a thread, runs `main` on this one, and waits for them all.
    /// `main` is told if a thread could not start; no later helper is then taken.
    fn run_parallel<'a>(
        &self,
        _helpers: &mut dyn Iterator<Item = Task<'a>>,
        main: &mut dyn FnMut(Option<ThreadShortage>),
    ) {
        main(None);
    }

    fn read_network(&self, path: &Path) -> Result<Network, NetworkError> {
        Err(NetworkError::in_file(path, no_files()))
    }

    fn read_weights(&self, path: &Path) -> Result<WeightsFile, WeightsError> {
        Err(WeightsError::Read { path: path.into(), cause: no_files() })
    }

    /// A folder of tables, or a pack.
    fn open_tables(&self, path: &Path) -> io::Result<Arc<dyn Storage>>;
}

impl dyn Platform + '_ {
    /// `None` without a clock.
    pub fn now(&self) -> Option<Duration> {
        self.host().map(Host::now)
    }

    pub fn should_stop(&self) -> bool {
        self.host().is_some_and(Host::should_stop)
    }

    pub fn asset(&self, name: &str) -> Option<Cow<'static, [u8]>> {
        assets::built_in(name).map(Cow::from).or_else(|| self.host()?.asset(name).map(Cow::from))
    }
}

impl fmt::Debug for dyn Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Platform")
    }
}

#[derive(Debug, thiserror::Error)]
#[error("only {started} threads could start: {cause}")]
pub(crate) struct ThreadShortage {
    /// With the caller's own.
    pub started: usize,
    pub cause: io::Error,
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "this engine has no file system")
}

/// The platform that has only what a caller's [`Host`] gives, if there is one.
#[derive(Default)]
pub(crate) struct Bare(pub Option<Arc<dyn Host>>);

impl Platform for Bare {
    fn host(&self) -> Option<&dyn Host> {
        self.0.as_deref()
    }

    fn open_tables(&self, path: &Path) -> io::Result<Arc<dyn Storage>> {
        let host = self.0.clone().ok_or_else(no_files)?;
        let open = move |path: &Path| host.open(&path.to_string_lossy());
        open(path)?;
        Ok(Arc::new(LonePack { path: path.to_owned(), open }))
    }
}
