//! What an engine did wrong, in words for its author.

use std::fmt;
use std::time::Duration;

use crate::arena::client::{Silence, StartError, printable};
use crate::rules::{Game, MoveError};
use crate::text::excerpt;

/// The most legal moves that are listed, and lines of standard error.
const MAX_MOVES: usize = 12;
const MAX_ERROR_LINES: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{}", sentence(.0))]
    Start(StartError),
    #[error("{}", sentence(.0))]
    NoAnswer(Silence),
    #[error(
        "Its `{awaited}` came only when {nudge}. End each line with a line break, and flush standard output \
         after it: `print(line, flush=True)`, `std::endl`, `fflush(stdout)`."
    )]
    Unflushed { awaited: &'static str, nudge: &'static str },
    #[error(
        "It answered `{sent}` after {:.2} s. With the usual margin, a match counts that as a loss after {:.2} s.",
        took.as_secs_f64(), allowed.as_secs_f64()
    )]
    Late { sent: String, took: Duration, allowed: Duration },
    #[error("It answered `{}`: {cause}.{}", excerpt(line), split_capture_hint(line))]
    IllegalMove { line: String, cause: MoveError },
    #[error("It gave no move, although the game is not over.{}", it_said(complaint))]
    NoMove { complaint: Option<String> },
    #[error("It answered `{}`, and must answer `bestmove none`: the game is over.", excerpt(.0))]
    MoveAfterEnd(String),
    #[error("It gave a second `bestmove` for one `go`. A match would take that for its next move.")]
    SecondMove,
    #[error("It answered `{sent}` with `{}`, and the right answer is `{right}`.", excerpt(given))]
    WrongResponse { sent: String, given: String, right: &'static str },
    #[error("It was still running {} s after `quit`.", .0.as_secs())]
    Lingers(Duration),
}

impl Fault {
    fn is_timeout(&self) -> bool {
        matches!(self, Self::NoAnswer(silence) if silence.is_timeout())
    }

    /// Whether a right engine could do this on a machine that is busy enough.
    pub fn is_slowness(&self) -> bool {
        self.is_timeout() || matches!(self, Self::Late { .. } | Self::Unflushed { .. })
    }
}

impl From<Silence> for Fault {
    fn from(silence: Silence) -> Self {
        Self::NoAnswer(silence)
    }
}

impl From<StartError> for Fault {
    fn from(error: StartError) -> Self {
        if let StartError::Silent(silence) = error { Self::NoAnswer(silence) } else { Self::Start(error) }
    }
}

/// The client's words, which are made to follow a colon, as a sentence of their own.
pub(super) fn sentence(clause: impl fmt::Display) -> String {
    let mut text = format!("{clause}.");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

fn it_said(complaint: &Option<String>) -> String {
    complaint.as_ref().map(|text| format!(" It said: `{:.300}`", printable(text))).unwrap_or_default()
}

fn split_capture_hint(line: &str) -> &'static str {
    let is_split = line.split_whitespace().nth(2).is_some_and(|word| word.starts_with(['x', 'X']));
    if is_split { " Write a move and its capture as one word." } else { "" }
}

/// A fault, with all that helps to find its cause.
pub struct Failure {
    pub(super) fault: Fault,
    /// The game that it was asked about, if the fault is in its answer.
    pub(super) game: Option<Game>,
    pub(super) stderr: Vec<String>,
    /// A shell command that sends the engine the same lines.
    pub(super) replay: String,
    /// Whether a new process, asked only the last question, did not show the fault.
    pub(super) needs_history: bool,
}

impl Failure {
    pub(super) fn is_unflushed(&self) -> bool {
        matches!(self.fault, Fault::Unflushed { .. })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.fault)?;
        if let Some(game) = &self.game {
            writeln!(f, "The position: {}", game.fen())?;
            write_choice(f, game)?;
        }
        if !self.stderr.is_empty() {
            writeln!(f, "Its standard error ends with:")?;
            let last_lines = &self.stderr[self.stderr.len().saturating_sub(MAX_ERROR_LINES)..];
            last_lines.iter().try_for_each(|line| writeln!(f, "  {line:.300}"))?;
        }
        if self.needs_history {
            writeln!(
                f,
                "A new process did not do this, so it depends on the earlier commands or on chance."
            )?;
        }
        writeln!(f, "To see it again:\n  {}", self.replay)
    }
}

fn write_choice(f: &mut fmt::Formatter<'_>, game: &Game) -> fmt::Result {
    if let Some(outcome) = game.outcome() {
        return writeln!(f, "{outcome}.");
    }
    let moves = game.legal_moves();
    let listed: Vec<_> = moves.iter().take(MAX_MOVES).map(|&mv| game.move_text(mv)).collect();
    match moves.len() - listed.len() {
        0 => writeln!(f, "The legal moves: {}", listed.join(" ")),
        more => writeln!(f, "The legal moves: {} and {more} more", listed.join(" ")),
    }
}
