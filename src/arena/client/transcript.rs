//! The last lines that went to and from an engine, which explain a forfeit.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The most that is kept of each of the two lists. The newest line is always kept.
const MAX_LINES: usize = 30;
const MAX_BYTES: usize = 4096;

/// Room for the `position` of a game of 300 plies.
const MAX_LINE_BYTES: usize = 2048;

/// So that a talkative engine does not push out the question, only the end of an answer is kept.
const MAX_ANSWER_LINES: usize = 8;
const MAX_ANSWER_LINE_BYTES: usize = 200;

/// Stands for what was left out.
const GAP: &str = "…";

/// Which way a line went. It shows as its mark in a log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Sent,
    Received,
    Error,
}

impl Direction {
    pub fn mark(self) -> char {
        match self {
            Self::Sent => '<',
            Self::Received => '>',
            Self::Error => '!',
        }
    }
}

/// What an engine was told and said before it forfeited.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// Each line starts with its mark.
    pub traffic: Vec<String>,
    pub stderr: Vec<String>,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.traffic.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        self.stderr.iter().try_for_each(|line| writeln!(f, "{} {line}", Direction::Error.mark()))
    }
}

#[derive(Default)]
pub struct Transcript {
    traffic: VecDeque<String>,
    stderr: VecDeque<String>,
    /// The lines received since the last one was sent.
    answer_lines: usize,
}

impl Transcript {
    pub fn add(&mut self, direction: Direction, line: &str) {
        let (lines, room) = match direction {
            Direction::Sent => {
                self.answer_lines = 0;
                (&mut self.traffic, MAX_LINE_BYTES)
            }
            Direction::Received => {
                self.answer_lines += 1;
                self.shorten_answer();
                (&mut self.traffic, MAX_ANSWER_LINE_BYTES)
            }
            Direction::Error => (&mut self.stderr, MAX_LINE_BYTES),
        };
        // This runs for every line of a match, so the oldest line's memory serves again.
        let mut kept = if lines.len() < MAX_LINES { None } else { lines.pop_front() }.unwrap_or_default();
        kept.clear();
        if direction != Direction::Error {
            kept.extend([direction.mark(), ' ']);
        }
        kept.push_str(&line[..line.floor_char_boundary(room)]);
        if line.len() > room {
            kept.push_str(GAP);
        }
        lines.push_back(kept);
    }

    /// Makes room in a long answer, whose first place then marks the gap.
    fn shorten_answer(&mut self) {
        if self.answer_lines > MAX_ANSWER_LINES {
            let first = self.traffic.len() - MAX_ANSWER_LINES;
            self.traffic.remove(first);
            self.traffic[first].replace_range(.., GAP);
        }
    }

    /// Whether nothing has come since the last command.
    pub fn is_silent(&self) -> bool {
        self.answer_lines == 0
    }

    pub fn last_error_line(&self) -> Option<&str> {
        self.stderr.iter().map(String::as_str).rfind(|line| !line.trim().is_empty())
    }

    pub fn evidence(&self) -> Evidence {
        Evidence { traffic: last_lines(&self.traffic), stderr: last_lines(&self.stderr) }
    }
}

/// An engine's text, with no character that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// As many as fit.
fn last_lines(lines: &VecDeque<String>) -> Vec<String> {
    let mut bytes = 0;
    let too_old = lines.iter().rposition(|line| {
        bytes += line.len();
        bytes > MAX_BYTES
    });
    let kept = lines.iter().skip(too_old.map_or(0, |index| index + 1));
    kept.map(|line| printable(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_answer_leaves_the_question_and_its_own_end() {
        let mut transcript = Transcript::default();
        for _ in 0..5 {
            transcript.add(Direction::Sent, &"é".repeat(5000));
            transcript.add(Direction::Sent, "go");
            for number in 1..=100 {
                transcript.add(Direction::Received, &format!("{number} {}", "x".repeat(5000)));
                transcript.add(Direction::Error, &format!("{number}\u{1b}"));
            }
        }
        let Evidence { traffic, stderr } = transcript.evidence();
        let starts: Vec<String> = traffic.iter().map(|line| line.chars().take(4).collect()).collect();
        assert!(starts.join("|").ends_with("< éé|< go|…|> 94|> 95|> 96|> 97|> 98|> 99|> 10"), "{starts:?}");
        assert!(traffic.concat().len() <= MAX_BYTES);
        assert_eq!((stderr.len(), &stderr[MAX_LINES - 1][..]), (MAX_LINES, "100\u{fffd}"));
    }
}
