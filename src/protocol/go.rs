//! The arguments of `go`.

use std::fmt::{Display, Write};
use std::time::Duration;

use super::error::SyntaxError;
use crate::text::excerpt;

/// A search as it is asked for, before it is known whose clock runs and which moves are legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// White's and Black's remaining time. A clock below zero reads as zero.
    pub time: [Option<Duration>; 2],
    /// White's and Black's increment.
    pub increment: [Option<Duration>; 2],
    pub movestogo: Option<u32>,
    pub mate: Option<u32>,
    pub searchmoves: Vec<String>,
    pub ponder: bool,
    pub infinite: bool,
}

impl Go {
    /// Whether only `stop` ends the search, even after `ponderhit`.
    pub fn is_endless(&self) -> bool {
        self.infinite
            || (self.depth.is_none()
                && self.nodes.is_none()
                && self.movetime.is_none()
                && self.mate.is_none()
                && self.time == [None, None])
    }

    /// Unknown words are added to `skipped`.
    pub(super) fn parse<'a>(arguments: &'a str, skipped: &mut Vec<&'a str>) -> Result<Self, SyntaxError> {
        let mut words = arguments.split_whitespace();
        let mut go = Self::default();
        let mut in_searchmoves = false;
        while let Some(written) = words.next() {
            let word = &*written.to_ascii_lowercase();
            let mut number = || number(word, words.next());
            let small = |n: u64| u32::try_from(n).unwrap_or(u32::MAX);
            match word {
                "depth" => go.depth = Some(small(number()?)),
                "nodes" => go.nodes = Some(number()?),
                "movetime" => go.movetime = Some(millis(number()?)),
                "wtime" | "p1time" => go.time[0] = Some(millis(number()?)),
                "btime" | "p2time" => go.time[1] = Some(millis(number()?)),
                "winc" | "p1inc" => go.increment[0] = Some(millis(number()?)),
                "binc" | "p2inc" => go.increment[1] = Some(millis(number()?)),
                "movestogo" => go.movestogo = Some(small(number()?)),
                "mate" => go.mate = Some(small(number()?)),
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {}
                _ if in_searchmoves => {
                    go.searchmoves.push(word.to_owned());
                    continue;
                }
                _ => skipped.push(written),
            }
            in_searchmoves = word == "searchmoves";
        }
        Ok(go)
    }
}

/// Appends ` name value`, if there is a value.
pub(super) fn push_field(line: &mut String, name: impl Display, value: Option<impl Display>) {
    if let Some(value) = value {
        // Writing to a string cannot fail.
        let _ = write!(line, " {name} {value}");
    }
}

/// Appends ` name item item ...`, if there is an item.
pub(super) fn push_list(line: &mut String, name: &str, items: &[String]) {
    push_field(line, name, (!items.is_empty()).then(|| items.join(" ")));
}

/// Any number is a limit: fractions are dropped, and the ends of the range stand for all beyond.
fn number(limit: &str, word: Option<&str>) -> Result<u64, SyntaxError> {
    let word = word.ok_or_else(|| SyntaxError::MissingNumber(limit.to_owned()))?;
    let loosely = || word.parse().ok().filter(|n: &f64| n.is_finite());
    word.parse()
        .ok()
        .or_else(|| loosely().map(|n| n as u64))
        .ok_or_else(|| SyntaxError::NotANumber { limit: limit.to_owned(), word: excerpt(word) })
}

/// Caps a time at about 35 years, so that no sum with an `Instant` can overflow.
fn millis(millis: u64) -> Duration {
    Duration::from_millis(millis.min(1 << 40))
}
