//! The protocol on a single thread, which listens from inside its search.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::intake::{Intake, Queue, Task};
use super::session::{Output, Session};
use crate::engine::{Engine, Host, Limits, Signals};
use crate::lines::{Lines, MAX_LINE_BYTES};
use crate::sync::lock;
use crate::tables::FileBytes;

/// A [`Host`] with a way in and a way out, as the example of [`serve`] shows.
pub trait Terminal: Host {
    /// Whether [`receive`](Self::receive) would return at once. A search asks several times a
    /// millisecond.
    fn has_input(&self) -> bool;

    /// Waits for more text, which may end anywhere in a line. `None` is the end of the input.
    fn receive(&self) -> Option<String>;

    /// Sends one or more lines, without the last one's end.
    fn send(&self, lines: &str);
}

/// Runs an engine on this thread until `quit` or the end of the input. Unlike [`Session::send`] it
/// reads on while it searches, so that `stop`, `isready` and `ponderhit` work as in the program.
///
/// ```
/// use std::sync::Mutex;
/// use std::sync::mpsc::{Sender, channel};
/// use std::time::Duration;
///
/// use merels::engine::Host;
/// use merels::protocol::{self, Terminal};
///
/// struct Script(Mutex<Vec<&'static str>>, Sender<String>);
///
/// impl Host for Script {
///     fn now(&self) -> Duration {
///         Duration::ZERO
///     }
/// }
///
/// impl Terminal for Script {
///     fn has_input(&self) -> bool {
///         true
///     }
///
///     fn receive(&self) -> Option<String> {
///         self.0.lock().unwrap().pop().map(String::from)
///     }
///
///     fn send(&self, lines: &str) {
///         self.1.send(lines.into()).unwrap();
///     }
/// }
///
/// let (sender, replies) = channel();
/// protocol::serve(Script(Mutex::new(vec!["stop\n", "isready\n", "go infinite\n"]), sender));
/// let replies: Vec<_> = replies.iter().filter(|line| !line.starts_with("info")).collect();
/// assert!(replies[0] == "readyok" && replies[1].starts_with("bestmove"));
/// ```
pub fn serve(terminal: impl Terminal + 'static) {
    let link = Link { terminal: Arc::new(terminal), inbox: Arc::new(Mutex::new(Inbox::new())) };
    let mut session = Session::new(Engine::with_host(link.clone()));
    while let Some(task) = link.next_task() {
        match task {
            Task::Say(line) | Task::Interject(line) => link.terminal.send(&line),
            Task::Execute(command, signals) => {
                session.execute(command, &signals, &mut &link).expect("a terminal takes every line");
            }
        }
    }
}

/// The terminal as the loop, the engine and the session share it.
#[derive(Clone)]
struct Link {
    terminal: Arc<dyn Terminal>,
    inbox: Arc<Mutex<Inbox>>,
}

impl Link {
    /// Waits for a task; `None` once all are done.
    fn next_task(&self) -> Option<Task> {
        let mut inbox = lock(&self.inbox);
        inbox.intake.queue.is_busy = false;
        while inbox.intake.queue.tasks.is_empty() && !inbox.is_closed {
            inbox.take(self.terminal.receive());
        }
        inbox.intake.queue.is_busy = true;
        inbox.intake.queue.tasks.pop_front()
    }

    /// Waits for input in the middle of a search.
    fn listen(&self) {
        lock(&self.inbox).take(self.terminal.receive());
        self.interject();
    }

    /// Sends the replies that need not wait for the running search.
    fn interject(&self) {
        let tasks = &mut lock(&self.inbox).intake.queue.tasks;
        while let Some(Task::Interject(line)) = tasks.front() {
            self.terminal.send(line);
            tasks.pop_front();
        }
    }
}

impl Host for Link {
    fn now(&self) -> Duration {
        self.terminal.now()
    }

    /// A `stop` that it reads reaches the search through its signals.
    fn should_stop(&self) -> bool {
        if !lock(&self.inbox).is_closed && self.terminal.has_input() {
            self.listen();
        }
        self.terminal.should_stop()
    }

    fn asset(&self, name: &str) -> Option<Vec<u8>> {
        self.terminal.asset(name)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn FileBytes>> {
        self.terminal.open(path)
    }
}

impl Output for &Link {
    fn send(&mut self, text: String) -> io::Result<()> {
        self.terminal.send(&text);
        Ok(())
    }

    fn begin_search(&mut self) -> io::Result<()> {
        self.interject();
        Ok(())
    }

    /// The end of the input releases any search, so this cannot wait for ever.
    fn end_search(&mut self, limits: &Limits, signals: &Signals) {
        while signals.holds(limits) {
            self.listen();
        }
    }
}

/// The input, on its way from pieces of text to tasks.
struct Inbox {
    /// The beginning of a line: no more of it than shows that it is too long.
    unfinished: Vec<u8>,
    intake: Intake<Backlog>,
    is_closed: bool,
}

impl Inbox {
    fn new() -> Self {
        Self { unfinished: Vec::new(), intake: Intake::new(Backlog::default()), is_closed: false }
    }

    fn take(&mut self, text: Option<String>) {
        let Some(text) = text else {
            self.finish_line();
            return self.close();
        };
        for piece in text.split_inclusive('\n') {
            self.unfinished.extend_from_slice(piece.as_bytes());
            self.unfinished.truncate(MAX_LINE_BYTES + "\r\n".len());
            if piece.ends_with('\n') {
                self.finish_line();
            }
        }
    }

    fn finish_line(&mut self) {
        let bytes = std::mem::take(&mut self.unfinished);
        let Some(Ok(line)) = Lines::new(&bytes[..]).next() else { return };
        if !self.is_closed && self.intake.read(&line).is_ok_and(|flow| flow.is_break()) {
            self.close();
        }
    }

    fn close(&mut self) {
        self.intake.end_endless_search();
        self.is_closed = true;
    }
}

#[derive(Default)]
struct Backlog {
    tasks: VecDeque<Task>,
    /// Whether a task is being carried out.
    is_busy: bool,
}

impl Queue for Backlog {
    fn submit(&mut self, task: Task) -> io::Result<bool> {
        let is_idle = !self.is_busy && self.tasks.is_empty();
        self.tasks.push_back(task);
        Ok(is_idle)
    }
}
