//! The commands that wait for their turn.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::protocol::{Command, Task};
use crate::sync::lock;

#[derive(Default)]
pub struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Task>,
    activity: Activity,
    closed: bool,
}

/// What the searching thread is doing.
#[derive(Clone, Copy, Default)]
enum Activity {
    #[default]
    Idle,
    Working,
    Searching,
}

impl Backlog {
    /// Queues a task, or hands it back if the caller may just as well do it now.
    pub fn offer(&self, task: Task) -> Option<Task> {
        let mut state = lock(&self.state);
        let may_go_ahead = match (&task, state.activity) {
            (Task::Execute(Ok(Command::Go(_)), _), _) => false,
            (_, Activity::Idle) | (Task::Interject(_), Activity::Searching) => true,
            _ => false,
        };
        if may_go_ahead && state.waiting.is_empty() {
            return Some(task);
        }
        state.waiting.push_back(task);
        drop(state);
        self.changed.notify_one();
        None
    }

    /// Says that no more tasks will come.
    pub fn close(&self) {
        lock(&self.state).closed = true;
        self.changed.notify_one();
    }

    /// Waits for a task; `None` once all are done.
    pub fn next(&self) -> Option<Task> {
        let mut state = lock(&self.state);
        state.activity = Activity::Idle;
        let nothing_to_do = |state: &mut State| state.waiting.is_empty() && !state.closed;
        state = self.changed.wait_while(state, nothing_to_do).unwrap_or_else(PoisonError::into_inner);
        state.activity = Activity::Working;
        state.waiting.pop_front()
    }

    /// Says that the present task has become a search, and sends the interjections that have
    /// waited for that: the search may go on until their sender has had them.
    pub fn begin_search(&self, send: impl Fn(String) -> io::Result<()>) -> io::Result<()> {
        let mut state = lock(&self.state);
        state.activity = Activity::Searching;
        while let Some(Task::Interject(line)) = state.waiting.front_mut() {
            send(std::mem::take(line))?;
            state.waiting.pop_front();
        }
        Ok(())
    }
}
