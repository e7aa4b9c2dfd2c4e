//! A child process that is spoken to in lines, and that can neither block us nor outlive us.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::group::Group;
use super::log::Tap;
use crate::lines::Lines;

/// With the cap on a line's length, this bounds what a child can cost us in memory.
const QUEUED_LINES: usize = 16;

/// More output than this after one command is a flood. A line counts for at least `LINE_COST`
/// bytes, which also caps the number of lines.
const MAX_OUTPUT: usize = 16 << 20;
const LINE_COST: usize = 64;

/// How often a wait looks for an order to halt.
const POLL: Duration = Duration::from_millis(50);

/// How long a child has to leave by itself before it is killed.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Debug, Error)]
pub enum Silence {
    #[error("gave no answer in {:.2} s", .0.as_secs_f64())]
    Timeout(Duration),
    #[error("stopped running ({0})")]
    Exit(String),
    #[error("flooded its output")]
    Flood,
    #[error("was interrupted")]
    Halt,
}

/// What all the children of a match share.
#[derive(Clone)]
pub struct Surroundings {
    /// Ends every wait once it is set.
    pub halt: Arc<AtomicBool>,
    pub log: Option<Tap>,
}

enum Event {
    Stdout(String),
    Stderr(String),
    Closed,
}

/// Each pipe has a thread of its own, so that all waiting is done on a channel, with a deadline.
pub struct Process {
    child: Child,
    _group: Group,
    input: Option<Sender<String>>,
    events: Receiver<Event>,
    surroundings: Surroundings,
    output_since_command: usize,
    /// The last line on standard error, which often says why a program died.
    last_words: String,
}

impl Process {
    pub fn spawn(mut command: Command, surroundings: Surroundings) -> io::Result<Self> {
        let group = Group::enclose(&mut command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (input, commands) = mpsc::channel::<String>();
        let (output, events) = mpsc::sync_channel(QUEUED_LINES);
        let process = Self {
            child,
            _group: group,
            input: Some(input),
            events,
            surroundings,
            output_since_command: 0,
            last_words: String::new(),
        };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped above")
        };
        let errors = output.clone();
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward(stderr, &errors, Event::Stderr))?;
        thread::Builder::new().spawn(move || {
            forward(stdout, &output, Event::Stdout);
            output.send(Event::Closed)
        })?;
        Ok(process)
    }

    /// Sends lines in one write. If the child is dead, the next `read_line` says so.
    pub fn send<S: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = S>) {
        let mut text = String::new();
        for line in lines {
            self.log('<', line.as_ref());
            text.extend([line.as_ref(), "\n"]);
        }
        self.output_since_command = 0;
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    /// The next line of standard output, if it comes before `watch` shows `deadline`.
    pub fn read_line(&mut self, watch: &mut Stopwatch, deadline: Duration) -> Result<String, Silence> {
        loop {
            if self.is_halted() {
                return Err(Silence::Halt);
            }
            let left = deadline.checked_sub(watch.read()).ok_or(Silence::Timeout(deadline))?;
            match self.events.recv_timeout(left.min(POLL)) {
                Ok(Event::Stdout(line)) => return self.take_in('>', &line).map(|()| line),
                Ok(Event::Stderr(line)) => self.hear_complaint(line)?,
                Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn is_halted(&self) -> bool {
        self.surroundings.halt.load(Ordering::Relaxed)
    }

    fn log(&self, direction: char, line: &str) {
        if let Some(log) = &self.surroundings.log {
            log.write(self.child.id(), direction, line);
        }
    }

    fn take_in(&mut self, direction: char, line: &str) -> Result<(), Silence> {
        self.log(direction, line);
        self.output_since_command += line.len().max(LINE_COST);
        if self.output_since_command > MAX_OUTPUT { Err(Silence::Flood) } else { Ok(()) }
    }

    fn hear_complaint(&mut self, line: String) -> Result<(), Silence> {
        self.take_in('!', &line)?;
        if !line.trim().is_empty() {
            self.last_words = line;
        }
        Ok(())
    }

    fn post_mortem(&mut self) -> Silence {
        // A job scheduler signals us and our children at once. Our own signal needs a moment to
        // arrive, lest the shutdown be scored as a crash.
        thread::sleep(POLL);
        if self.is_halted() {
            return Silence::Halt;
        }
        for _ in 0..QUEUED_LINES {
            if let Ok(Event::Stderr(line)) = self.events.try_recv() {
                self.hear_complaint(line).ok();
            }
        }
        let status = match self.child.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "output closed".to_owned(),
        };
        Silence::Exit(match self.last_words.as_str() {
            "" => status,
            words => format!("{status}; last words: {words:.200}"),
        })
    }

    /// Closes the child's input, which starts its time to leave.
    pub fn hang_up(&mut self) {
        self.input = None;
    }

    /// Waits a little for a child that was told at `since` to leave.
    pub fn await_exit(&mut self, since: Instant) {
        while since.elapsed() < GRACE && matches!(self.child.try_wait(), Ok(None)) {
            if let Ok(Event::Stdout(line)) = self.events.try_recv() {
                self.log('>', &line);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn forward(pipe: impl Read, events: &SyncSender<Event>, event: fn(String) -> Event) {
    let mut lines = Lines::new(BufReader::new(pipe)).map_while(Result::ok);
    lines.try_for_each(|line| events.send(event(line.text))).ok();
}

/// Time spent waiting for a child, less any time for which we were suspended ourselves: Ctrl-Z or
/// a closed laptop is no engine's fault.
pub struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    /// A wait reads its watch every `POLL`, so a lap this long means that we were not running.
    const SUSPENSION: Duration = Duration::from_secs(1);

    pub fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        let lap = now - std::mem::replace(&mut self.last_reading, now);
        if lap < Self::SUSPENSION {
            self.elapsed += lap;
        }
        self.elapsed
    }
}
