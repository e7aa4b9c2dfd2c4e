//! The `info` line: a search's progress.

use std::time::Duration;

use super::dialect::Dialect;
use super::go::{push_field, push_list};
use crate::engine::{Chances, Score};
use crate::rules::Color;

/// A man is about 100 to us and about 10 in GBGP.
pub(super) const CP_PER_GBGP_UNIT: i32 = 10;

/// The fields of an `info` line. Other engines leave out any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub multipv: Option<u32>,
    /// The mover's, whichever side the dialect scores for.
    pub score: Option<Score>,
    pub wdl: Option<Chances>,
    pub currmove: Option<String>,
    pub currmovenumber: Option<u32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    pub time: Option<Duration>,
    pub pv: Vec<String>,
}

impl Info {
    pub(super) fn spell(&self, dialect: Dialect, mover: Color) -> String {
        let mut line = String::from("info");
        push_field(&mut line, "depth", self.depth);
        push_field(&mut line, "seldepth", self.seldepth);
        push_field(&mut line, "multipv", self.multipv);
        if let Some(score) = self.score {
            let (unit, value) = spell_score(score, dialect, mover);
            push_field(&mut line, unit, Some(value));
        }
        push_field(
            &mut line,
            "wdl",
            self.wdl.map(|Chances { win, draw, loss }| format!("{win} {draw} {loss}")),
        );
        push_field(&mut line, "currmove", self.currmove.as_ref());
        push_field(&mut line, "currmovenumber", self.currmovenumber);
        push_field(&mut line, "nodes", self.nodes);
        push_field(&mut line, "nps", self.nps);
        push_field(&mut line, "hashfull", self.hashfull);
        push_field(&mut line, "tbhits", self.tbhits);
        push_field(&mut line, "time", self.time.map(|time| time.as_millis()));
        push_list(&mut line, "pv", &self.pv);
        line
    }
}

/// Turns the mover's value into White's, and back.
pub(super) fn flip_for_black(value: i32, mover: Color) -> i32 {
    match mover {
        Color::White => value,
        Color::Black => value.saturating_neg(),
    }
}

fn spell_score(score: Score, dialect: Dialect, mover: Color) -> (&'static str, i32) {
    match (dialect, score) {
        (Dialect::Gbgp, Score::Cp(cp)) => ("score eval", flip_for_black(cp / CP_PER_GBGP_UNIT, mover)),
        (Dialect::Gbgp, Score::Mate(moves)) => ("score win", flip_for_black(moves, mover)),
        (_, Score::Cp(cp)) => ("score cp", cp),
        (_, Score::Mate(moves)) => ("score mate", moves),
    }
}
