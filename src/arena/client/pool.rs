//! The running engines of a match, kept from one game to the next.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::handshake::StartError;
use super::player::{Client, EngineSpec};
use super::process::ProcessContext;
use crate::protocol::Command;
use crate::rules::Rules;
use crate::sync::lock;

/// The idle processes that are kept beyond one of each engine. Without a limit, a round robin would
/// end up with as many of every engine as there are games at a time.
const MAX_SPARES: usize = 32;

/// Lends out engines, and starts another whenever none of the kind is idle.
pub struct EnginePool<'a> {
    engines: &'a [EngineSpec],
    rules: Rules,
    /// The time that setting one option may take.
    timeout: Duration,
    context: ProcessContext,
    idle: Mutex<Idle<Client>>,
}

/// The processes that are in no game.
struct Idle<T> {
    /// One for each engine of the match.
    kept: Vec<Option<T>>,
    /// The others with their engines, oldest first.
    spares: VecDeque<(usize, T)>,
}

impl<T> Idle<T> {
    fn new(engines: usize) -> Self {
        Self { kept: (0..engines).map(|_| None).collect(), spares: VecDeque::new() }
    }

    fn take(&mut self, engine: usize) -> Option<T> {
        let spare = self.spares.iter().rposition(|&(owner, _)| owner == engine);
        let spare = spare.and_then(|place| self.spares.remove(place));
        spare.map(|(_, process)| process).or_else(|| self.kept[engine].take())
    }

    /// Gives the process for which there is no more room, if any.
    fn add(&mut self, engine: usize, process: T) -> Option<T> {
        self.spares.extend(self.kept[engine].replace(process).map(|older| (engine, older)));
        let surplus = (self.spares.len() > MAX_SPARES).then(|| self.spares.pop_front());
        surplus.flatten().map(|(_, process)| process)
    }

    fn take_all(&mut self) -> Vec<T> {
        let spares = self.spares.drain(..).map(|(_, process)| process);
        self.kept.iter_mut().filter_map(Option::take).chain(spares).collect()
    }
}

impl<'a> EnginePool<'a> {
    pub fn new(engines: &'a [EngineSpec], rules: Rules, timeout: Duration, context: ProcessContext) -> Self {
        Self { engines, rules, timeout, context, idle: Mutex::new(Idle::new(engines.len())) }
    }

    /// Starts an engine to see that it can play, and gives any warnings about it.
    pub fn check(&self, engine: usize) -> Result<Vec<String>, StartError> {
        let (client, warnings) = self.start(engine)?;
        self.keep(engine, client);
        Ok(warnings)
    }

    pub fn borrow(&self, engine: usize) -> Result<Client, StartError> {
        let idle = self.idle().take(engine);
        idle.map_or_else(|| self.start(engine).map(|(client, _)| client), Ok)
    }

    /// Takes back an engine that behaved. One that is dropped instead is killed.
    pub fn give_back(&self, engine: usize, mut client: Client) {
        client.end_game();
        self.keep(engine, client);
    }

    fn keep(&self, engine: usize, client: Client) {
        let surplus = self.idle().add(engine, client);
        dismiss(surplus.into_iter().collect());
    }

    fn start(&self, engine: usize) -> Result<(Client, Vec<String>), StartError> {
        let spec = &self.engines[engine];
        let log = self.context.log.as_ref().map(|log| log.for_engine(&spec.name));
        let context = ProcessContext { log, ..self.context.clone() };
        Client::start(spec, &self.rules, self.timeout, context)
    }

    fn idle(&self) -> MutexGuard<'_, Idle<Client>> {
        lock(&self.idle)
    }
}

impl Drop for EnginePool<'_> {
    fn drop(&mut self) {
        dismiss(self.idle().take_all());
    }
}

/// Asks all these engines to quit, before any that lingers is killed.
fn dismiss(mut clients: Vec<Client>) {
    for client in &mut clients {
        client.engine.send(&[Command::Quit]);
        client.engine.close_input();
    }
    let asked = Instant::now();
    clients.iter_mut().for_each(|client| client.engine.process.await_exit(asked));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_spares_make_room_and_every_engine_keeps_a_process() {
        let mut idle = Idle::new(100);
        let processes = (0..100).flat_map(|engine| (0..8).map(move |copy| (engine, copy)));
        let ended: Vec<_> = processes.filter_map(|process| idle.add(process.0, process)).collect();
        assert!(ended.len() == 700 - MAX_SPARES && ended.is_sorted());
        assert_eq!([idle.take(0), idle.take(0)], [Some((0, 7)), None]);
        assert_eq!(std::iter::from_fn(|| idle.take(99)).count(), 8);
        assert_eq!(idle.take_all().len(), 100 + MAX_SPARES - 9);
    }
}
