//! The operating system, as an engine sees it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::memory::{self, Zeroed};
use super::tables::{self, Folder};
use super::weights;
use crate::eval::network::{Network, NetworkError};
use crate::host::{Memory, Platform, Task, ThreadShortage};
use crate::params::{WeightsError, WeightsFile};
use crate::rules::Rules;
use crate::tables::Tables;

/// Far more than a network takes.
const MAX_NETWORK_BYTES: u64 = 8 << 20;

pub(crate) struct System {
    epoch: Instant,
}

impl Default for System {
    fn default() -> Self {
        Self { epoch: Instant::now() }
    }
}

impl Platform for System {
    fn now(&self) -> Option<Duration> {
        Some(self.epoch.elapsed())
    }

    fn spare_bytes(&self) -> Option<u64> {
        memory::spare_bytes()
    }

    fn allocate(&self, words: usize) -> io::Result<Memory> {
        Ok(Box::new(Zeroed::new(words)?))
    }

    fn has_threads(&self) -> bool {
        true
    }

    fn run_parallel<'a>(
        &self,
        helpers: &mut dyn Iterator<Item = Task<'a>>,
        main: &mut dyn FnMut(Option<ThreadShortage>),
    ) {
        thread::scope(|scope| {
            main(helpers.zip(1..).find_map(|(helper, started)| {
                let cause = thread::Builder::new().spawn_scoped(scope, helper).err()?;
                Some(ThreadShortage { started, cause })
            }));
        });
    }

    fn read_network(&self, path: &Path) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_NETWORK_BYTES).read_to_end(&mut bytes))
            .and_then(|_| Network::from_bytes(&bytes))
            .map_err(|cause| NetworkError::in_file(path, cause))
    }

    fn read_weights(&self, path: &Path) -> Result<WeightsFile, WeightsError> {
        weights::read(path)
    }

    fn list_tables(&self, dir: &Path) -> io::Result<Vec<PathBuf>> {
        tables::list(dir)
    }

    fn open_tables(&self, dir: &Path, rules: &Rules) -> Option<Tables> {
        Some(Tables::new(&Folder::new(dir).storage(), rules))
    }
}
