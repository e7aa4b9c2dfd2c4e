//! A child process that is spoken to in lines, and that can neither block us nor outlive us.

use std::collections::VecDeque;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};
use std::{fmt, io, thread};

use thiserror::Error;

use super::group::ProcessGroup;
use super::log::EngineLog;
use super::pipes::{PipeEvent, Pipes};
use super::transcript::{Evidence, printable};

/// How often a wait looks for an order to halt.
const POLL: Duration = Duration::from_millis(50);

/// How long a child has to leave by itself before it is killed.
const GRACE: Duration = Duration::from_millis(500);

/// Why no line came.
#[derive(Debug, Error)]
pub enum NoReply {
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
pub struct ProcessContext {
    /// Ends every wait once it is set.
    pub halt: Arc<AtomicBool>,
    pub log: Option<EngineLog>,
}

/// A running child. Dropping it kills it, and whatever it has started.
pub struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    pipes: Pipes,
    unread: VecDeque<String>,
    halt: Arc<AtomicBool>,
}

impl Process {
    pub fn spawn(mut command: Command, ProcessContext { halt, log }: ProcessContext) -> io::Result<Self> {
        ProcessGroup::prepare(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = Pipes::attach(&mut child, log);
        let mut process = Self { child, group: None, pipes, unread: VecDeque::new(), halt };
        process.group = Some(ProcessGroup::guard(&process.child)?);
        Ok(process)
    }

    /// Sends lines in one write. If the child is dead, the next `read_line` says so.
    pub fn send(&mut self, lines: impl IntoIterator<Item = String>) {
        self.pipes.send(lines);
    }

    /// The next line of standard output, if it comes before `watch` shows `deadline`.
    pub fn read_line(&mut self, watch: &mut Stopwatch, deadline: Duration) -> Result<String, NoReply> {
        loop {
            if let Some(line) = self.unread.pop_front() {
                return Ok(line);
            }
            if self.is_halted() {
                return Err(NoReply::Halt);
            }
            let left = deadline.checked_sub(watch.read()).ok_or(NoReply::Timeout(deadline))?;
            match self.pipes.receive(left.min(POLL)) {
                Ok(PipeEvent::Lines(lines)) => self.unread = lines.into(),
                Ok(PipeEvent::Flood) => return Err(NoReply::Flood),
                Ok(PipeEvent::Closed) | Err(RecvTimeoutError::Disconnected) => return Err(self.exit_cause()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn is_halted(&self) -> bool {
        self.halt.load(Ordering::Relaxed)
    }

    fn exit_cause(&mut self) -> NoReply {
        // A job scheduler signals us and our children at once. Our own signal needs a moment to
        // arrive, lest the shutdown be scored as a crash.
        thread::sleep(POLL);
        if self.is_halted() {
            return NoReply::Halt;
        }
        let status = match self.child.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "output closed".to_owned(),
        };
        self.pipes.drain(GRACE);
        NoReply::Exit(match self.pipes.transcript().last_error_line() {
            Some(words) => format!("{status}; last words: {:.200}", printable(words)),
            None => status,
        })
    }

    /// Whether the child has said nothing since the last command.
    pub fn is_silent(&self) -> bool {
        self.pipes.transcript().is_silent()
    }

    pub(super) fn remark(&self, text: fmt::Arguments<'_>) {
        self.pipes.remark(text);
    }

    /// Kills the child first, so that all that it has written is read, a line without an end too.
    pub fn into_evidence(mut self) -> Evidence {
        self.kill();
        self.pipes.drain(GRACE);
        self.pipes.transcript().evidence()
    }

    fn kill(&mut self) {
        self.group = None;
        self.child.kill().ok();
        self.child.wait().ok();
    }

    /// Closes the child's input, which starts its time to leave.
    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// Waits a little for a child that was told at `since` to leave.
    pub fn await_exit(&mut self, since: Instant) {
        while since.elapsed() < GRACE && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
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
