//! An exam's result: the errors, and their share in each phase.

use std::fmt;

use serde::Serialize;

use super::questions::Question;
use crate::arena::stats::wilson_interval;
use crate::patterns::{BoardMasks, Patterns, Phase};
use crate::rules::Move;

const VERSION: u32 = 1;

/// As text, it lists the errors and then counts them.
#[derive(Debug, Serialize)]
pub struct Marks {
    version: u32,
    all: Tally,
    placing: Tally,
    moving: Tally,
    flying: Tally,
    /// The positions that the engine's protocol cannot set up.
    left_out: usize,
    /// Whether Merels had its opening book. It is not known of other engines.
    book: Option<bool>,
    errors: Vec<Error>,
}

#[derive(Debug, Default, Serialize)]
struct Tally {
    positions: u64,
    errors: u64,
    /// The 95% interval of the share of errors.
    interval: Option<[f64; 2]>,
}

#[derive(Debug, Serialize)]
struct Error {
    line: usize,
    position: String,
    right: Vec<String>,
    /// The engine's move, or else how it failed to give one.
    played: Option<String>,
    failure: Option<String>,
}

impl Marks {
    pub(in crate::arena) fn new(left_out: usize, book: Option<bool>) -> Self {
        let [all, placing, moving, flying] = Default::default();
        Self { version: VERSION, all, placing, moving, flying, left_out, book, errors: Vec::new() }
    }

    pub(in crate::arena) fn add(
        &mut self,
        Question { line, game, answer }: &Question,
        reply: Result<Move, String>,
    ) {
        let is_right = answer.accepts(reply.as_ref().ok().copied());
        let of_phase = match Patterns::new(&BoardMasks::new(game.rules()), game.position()).phase {
            Phase::Placing => &mut self.placing,
            Phase::Moving => &mut self.moving,
            Phase::Flying => &mut self.flying,
        };
        for tally in [of_phase, &mut self.all] {
            tally.positions += 1;
            tally.errors += u64::from(!is_right);
            tally.interval = Some(wilson_interval(tally.errors, tally.positions));
        }
        if !is_right {
            let right = answer.moves().iter().map(|&mv| game.move_text(mv)).collect();
            let played = reply.as_ref().ok().map(|&mv| game.move_text(mv));
            self.errors.push(Error {
                line: *line,
                position: game.fen(),
                right,
                played,
                failure: reply.err(),
            });
        }
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Error { line, position, right, played, failure } in &self.errors {
            let what =
                played.as_ref().map(|mv| format!("played {mv}")).or(failure.clone()).unwrap_or_default();
            writeln!(f, "line {line}: {position}: {what}; right: {}", right.join(" "))?;
        }
        writeln!(f, "Phase    Positions  Errors   Share  95% interval")?;
        let rows = [
            ("placing", &self.placing),
            ("moving", &self.moving),
            ("flying", &self.flying),
            ("all", &self.all),
        ];
        for (phase, Tally { positions, errors, interval }) in rows {
            let Some([low, high]) = interval.map(|ends| ends.map(|share| 100.0 * share)) else { continue };
            let share = 100.0 * *errors as f64 / *positions as f64;
            writeln!(f, "{phase:7}  {positions:9}  {errors:6}  {share:5.1}%  {low:.1}% to {high:.1}%")?;
        }
        if let Some(is_on) = self.book {
            writeln!(f, "The opening book was {}.", if is_on { "on" } else { "off" })?;
        }
        match self.left_out {
            0 => Ok(()),
            count => writeln!(f, "Left out, since the engine's protocol cannot set them up: {count}"),
        }
    }
}
