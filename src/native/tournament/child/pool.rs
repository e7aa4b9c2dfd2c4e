//! The running engines of a match, kept from one game to the next.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::{Client, ProcessContext, StartError};
use crate::native::tournament::config::EngineSpec;
use crate::protocol::Command;
use crate::rules::Rules;
use crate::sync::lock;

/// Lends out engines, and starts another whenever none of the kind is idle.
pub struct EnginePool<'a> {
    engines: &'a [EngineSpec],
    rules: Rules,
    /// The time that setting one option may take.
    timeout: Duration,
    context: ProcessContext,
    /// For each engine of the match, its idle processes.
    idle: Mutex<Vec<Vec<Client>>>,
}

impl<'a> EnginePool<'a> {
    pub fn new(engines: &'a [EngineSpec], rules: Rules, timeout: Duration, context: ProcessContext) -> Self {
        Self {
            engines,
            rules,
            timeout,
            context,
            idle: Mutex::new(engines.iter().map(|_| Vec::new()).collect()),
        }
    }

    /// Starts an engine to see that it can play, and gives any warnings about it.
    pub fn check(&self, engine: usize) -> Result<Vec<String>, StartError> {
        let (client, warnings) = self.start(engine)?;
        self.give_back(engine, client);
        Ok(warnings)
    }

    pub fn borrow(&self, engine: usize) -> Result<Client, StartError> {
        let idle = self.idle()[engine].pop();
        idle.map_or_else(|| self.start(engine).map(|(client, _)| client), Ok)
    }

    /// Takes back an engine that behaved. One that is dropped instead is killed.
    pub fn give_back(&self, engine: usize, mut client: Client) {
        client.sent_game = None;
        self.idle()[engine].push(client);
    }

    fn start(&self, engine: usize) -> Result<(Client, Vec<String>), StartError> {
        let spec = &self.engines[engine];
        let log = self.context.log.as_ref().map(|log| log.for_engine(&spec.name));
        let context = ProcessContext { log, ..self.context.clone() };
        Client::start(spec, &self.rules, self.timeout, context)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Vec<Client>>> {
        lock(&self.idle)
    }
}

impl Drop for EnginePool<'_> {
    /// Asks all the engines to quit, before any that lingers is killed.
    fn drop(&mut self) {
        let mut clients: Vec<Client> = self.idle().drain(..).flatten().collect();
        for client in &mut clients {
            client.send(&[Command::Quit]);
            client.process.close_input();
        }
        let asked = Instant::now();
        clients.iter_mut().for_each(|client| client.process.await_exit(asked));
    }
}
