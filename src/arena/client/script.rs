//! What an engine was sent, as a shell command that sends it again.

use std::time::Duration;

/// The pause after a search that was answered at once, and at the end, which leaves time to start.
const LEAST_PAUSE: u64 = 1;
const LAST_PAUSE: u64 = 2;
/// Long enough to see that nothing comes.
const LONGEST_PAUSE: u64 = 5;

#[derive(Default)]
pub struct Script {
    /// Lines that go together, and the seconds that follow them.
    paused: Vec<(Vec<String>, u64)>,
    latest: Vec<String>,
}

impl Script {
    pub(super) fn add(&mut self, lines: &[String]) {
        self.latest.extend_from_slice(lines);
    }

    /// Leaves the engine at least `time`, up to a limit, before the next line.
    pub(super) fn pause(&mut self, time: Duration) {
        if !self.latest.is_empty() {
            let seconds = (time.as_secs() + 1).clamp(LEAST_PAUSE, LONGEST_PAUSE);
            self.paused.push((std::mem::take(&mut self.latest), seconds));
        }
    }

    /// For a POSIX shell. The engine writes to a pipe, as in a match: on a terminal it would flush
    /// each line without being told to.
    pub fn into_command(mut self, engine: &[String]) -> String {
        self.pause(Duration::ZERO);
        let Some((_, last)) = self.paused.last_mut() else { return quoted(engine) };
        *last = LAST_PAUSE.max(*last);
        let step =
            |(lines, seconds): &(Vec<_>, u64)| format!("printf '%s\\n' {}; sleep {seconds}", quoted(lines));
        let steps: Vec<_> = self.paused.iter().map(step).collect();
        format!("({}) | {} | cat", steps.join("; "), quoted(engine))
    }
}

fn quoted(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).expect("neither arguments nor options can hold a NUL")
}
