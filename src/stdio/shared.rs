//! What the two threads share: the session, the commands that wait for it, and the way out.

use std::io::{self, Write};
use std::sync::Mutex;

use super::backlog::Backlog;
use crate::protocol::{Output, Queue, Session, Task};
use crate::sync::lock;

pub struct Shared {
    pub backlog: Backlog,
    session: Mutex<Session>,
    stream: Mutex<Box<dyn Write + Send>>,
}

impl Shared {
    pub fn new(session: Session, stream: impl Write + Send + 'static) -> Self {
        Self {
            backlog: Backlog::default(),
            session: Mutex::new(session),
            stream: Mutex::new(Box::new(stream)),
        }
    }

    pub fn run(&self, task: Task) -> io::Result<()> {
        match task {
            Task::Say(line) | Task::Interject(line) => self.write(line),
            Task::Execute(command, signals) => lock(&self.session).execute(command, &signals, &mut &*self),
        }
    }

    fn write(&self, mut text: String) -> io::Result<()> {
        text.push('\n');
        let mut stream = lock(&self.stream);
        stream.write_all(text.as_bytes())?;
        stream.flush()
    }
}

impl Queue for &Shared {
    fn submit(&mut self, task: Task) -> io::Result<bool> {
        let Some(task) = self.backlog.offer(task) else { return Ok(false) };
        let is_idle = !matches!(task, Task::Interject(_));
        self.run(task).map(|()| is_idle)
    }
}

impl Output for &Shared {
    fn send(&mut self, text: String) -> io::Result<()> {
        self.write(text)
    }

    fn begin_search(&mut self) -> io::Result<()> {
        self.backlog.begin_search(|line| self.write(line))
    }
}
