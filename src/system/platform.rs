//! The operating system, as an engine sees it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::memory::{self, Zeroed};
use super::tables::{Folder, list};
use super::weights;
use crate::eval::network::{Network, NetworkError};
use crate::host::{Host, Memory, Platform, Task, ThreadShortage};
use crate::params::{WeightsError, WeightsFile};
use crate::tables::storage::Storage;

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

impl Host for System {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }
}

impl Platform for System {
    fn host(&self) -> Option<&dyn Host> {
        Some(self)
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

    fn open_tables(&self, path: &Path) -> io::Result<Arc<dyn Storage>> {
        list(path).map(|_| Folder::to_read(path))
    }
}
