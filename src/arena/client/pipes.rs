//! A child's three pipes, none of which can make us wait beyond a deadline.
//!
//! Waking another thread costs more than all else that the runner does for a move, so a move wakes
//! as few as can be.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fmt, mem, thread};

use super::log::EngineLog;
use super::transcript::{Direction, Transcript};
use crate::lines::{Line, Lines};
use crate::sync::lock;

/// More output than this after one command is a flood. A line counts for at least `LINE_COST`
/// bytes, which also caps the number of lines.
const MAX_OUTPUT: usize = 16 << 20;
const LINE_COST: usize = 64;

/// The events that may wait to be taken; after that the child waits.
const QUEUED_EVENTS: usize = 16;

/// Any pipe has room for this much, twice over. An engine is sent little before it must answer,
/// and cannot answer without reading, so a write of this size never blocks.
const FITS_ANY_PIPE: usize = 2048;

pub enum PipeEvent {
    /// From standard output.
    Lines(Vec<String>),
    Flood,
    Closed,
}

enum Input {
    Direct(ChildStdin),
    /// Through a thread, which may block in our place.
    Relayed(Sender<String>),
}

/// What the readers of the two outputs share with the writer.
struct Traffic {
    log: Option<EngineLog>,
    output_since_command: AtomicUsize,
    transcript: Mutex<Transcript>,
}

pub struct Pipes {
    input: Option<Input>,
    events: Receiver<PipeEvent>,
    traffic: Arc<Traffic>,
}

impl Pipes {
    /// Takes over the pipes that `child` was started with.
    pub fn attach(child: &mut Child, log: Option<EngineLog>) -> Self {
        let log = log.map(|log| log.for_process(child.id()));
        let traffic = Arc::new(Traffic { log, output_since_command: 0.into(), transcript: Mutex::default() });
        let (sender, events) = mpsc::sync_channel(QUEUED_EVENTS);
        if let Some(stderr) = child.stderr.take() {
            let (traffic, sender) = (Arc::clone(&traffic), sender.clone());
            thread::spawn(move || traffic.lines(stderr, Direction::Error, &sender).for_each(drop));
        }
        if let Some(stdout) = child.stdout.take() {
            let traffic = Arc::clone(&traffic);
            thread::spawn(move || traffic.read_output(stdout, &sender));
        }
        Self { input: child.stdin.take().map(Input::Direct), events, traffic }
    }

    /// A write that fails needs no report: the child is dead, and its output will close.
    pub fn send(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut text = String::with_capacity(FITS_ANY_PIPE / 2);
        for line in lines {
            self.traffic.record(Direction::Sent, &line);
            text.extend([&line, "\n"]);
        }
        self.traffic.output_since_command.store(0, Ordering::Relaxed);
        if text.len() > FITS_ANY_PIPE {
            self.input = self.input.take().map(Input::relayed);
        }
        match &mut self.input {
            Some(Input::Direct(stdin)) => _ = stdin.write_all(text.as_bytes()),
            Some(Input::Relayed(relay)) => _ = relay.send(text),
            None => {}
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn receive(&self, timeout: Duration) -> Result<PipeEvent, RecvTimeoutError> {
        self.events.recv_timeout(timeout)
    }

    /// Waits until both outputs of a child that has ended are read, but no longer than `patience`.
    pub fn drain(&self, patience: Duration) {
        let start = Instant::now();
        while patience.checked_sub(start.elapsed()).is_some_and(|left| self.receive(left).is_ok()) {}
    }

    pub fn transcript(&self) -> MutexGuard<'_, Transcript> {
        lock(&self.traffic.transcript)
    }

    pub fn remark(&self, text: fmt::Arguments<'_>) {
        if let Some(log) = &self.traffic.log {
            log.write('#', &text.to_string());
        }
    }
}

impl Input {
    fn relayed(self) -> Self {
        let Self::Direct(mut stdin) = self else { return self };
        let (relay, texts) = mpsc::channel::<String>();
        thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        Self::Relayed(relay)
    }
}

impl Traffic {
    fn record(&self, direction: Direction, line: &str) {
        lock(&self.transcript).add(direction, line);
        if let Some(log) = &self.log {
            log.write(direction.mark(), line);
        }
    }

    /// A pipe's lines, recorded, until its end or a flood, which is reported.
    fn lines<'a>(
        &'a self,
        pipe: impl Read + 'a,
        direction: Direction,
        events: &'a SyncSender<PipeEvent>,
    ) -> impl Iterator<Item = String> + 'a {
        let pipe = BufReader::new(Metered { pipe, output: &self.output_since_command, events });
        Lines::new(pipe).map_while(Result::ok).map(move |Line { text, .. }| {
            self.output_since_command.fetch_add(LINE_COST.saturating_sub(text.len() + 1), Ordering::Relaxed);
            self.record(direction, &text);
            text
        })
    }

    /// Passes lines on, but keeps reports of a search's progress until the line that ends it.
    fn read_output(&self, pipe: impl Read, events: &SyncSender<PipeEvent>) {
        let mut kept = Vec::new();
        for line in self.lines(pipe, Direction::Received, events) {
            // Sanmill's move is in such a report.
            let can_wait = line.starts_with("info depth ") && !line.contains("bestmove");
            kept.push(line);
            if !can_wait && events.send(PipeEvent::Lines(mem::take(&mut kept))).is_err() {
                return;
            }
        }
        events.send(PipeEvent::Closed).ok();
    }
}

/// A pipe that ends at a flood. It counts bytes and not lines, since a flood may have no line break.
struct Metered<'a, R> {
    pipe: R,
    output: &'a AtomicUsize,
    events: &'a SyncSender<PipeEvent>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        if self.output.fetch_add(count, Ordering::Relaxed) + count > MAX_OUTPUT {
            self.events.send(PipeEvent::Flood).ok();
            return Ok(0);
        }
        Ok(count)
    }
}
