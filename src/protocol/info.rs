//! The `info` line: a search's progress.

use std::time::Duration;

use super::dialect::Dialect;
use super::go::{push_field, push_list};
use crate::engine::Score;
use crate::rules::Color;

/// A man is about 100 to us and about 10 in GBGP.
const CP_PER_GBGP_UNIT: i32 = 10;

/// The fields of an `info` line. Other engines leave out any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub multipv: Option<u32>,
    /// The mover's, whichever side the dialect scores for.
    pub score: Option<Score>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    pub time: Option<Duration>,
    pub pv: Vec<String>,
}

impl Info {
    /// Takes the fields that it knows, and passes over the rest.
    pub(super) fn parse(fields: &str, mover: Color) -> Self {
        let mut info = Self::default();
        let mut words = fields.split_whitespace();
        while let Some(field) = words.next() {
            match field {
                "depth" => info.depth = number(&mut words),
                "seldepth" => info.seldepth = number(&mut words),
                "multipv" => info.multipv = number(&mut words),
                "score" => info.score = parse_score(&mut words, mover),
                "nodes" => info.nodes = number(&mut words),
                "nps" => info.nps = number(&mut words),
                "hashfull" => info.hashfull = number(&mut words),
                "tbhits" => info.tbhits = number(&mut words),
                "time" => info.time = number(&mut words).map(Duration::from_millis),
                "pv" => info.pv = words.by_ref().map(str::to_owned).collect(),
                "string" => break,
                _ => {}
            }
        }
        info
    }

    pub(super) fn spell(&self, dialect: Dialect, mover: Color) -> String {
        let mut line = String::from("info");
        push_field(&mut line, "depth", self.depth);
        push_field(&mut line, "seldepth", self.seldepth);
        push_field(&mut line, "multipv", self.multipv);
        if let Some(score) = self.score {
            let (unit, value) = spell_score(score, dialect, mover);
            push_field(&mut line, unit, Some(value));
        }
        push_field(&mut line, "nodes", self.nodes);
        push_field(&mut line, "nps", self.nps);
        push_field(&mut line, "hashfull", self.hashfull);
        push_field(&mut line, "tbhits", self.tbhits);
        push_field(&mut line, "time", self.time.map(|time| time.as_millis()));
        push_list(&mut line, "pv", &self.pv);
        line
    }
}

fn number<'a, T: std::str::FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    words.next()?.parse().ok()
}

/// Turns the mover's value into White's, and back.
fn flip_for_black(value: i32, mover: Color) -> i32 {
    match mover {
        Color::White => value,
        Color::Black => value.saturating_neg(),
    }
}

fn parse_score<'a>(words: &mut impl Iterator<Item = &'a str>, mover: Color) -> Option<Score> {
    let (unit, value) = (words.next()?, number(words)?);
    match unit {
        "cp" => Some(Score::Cp(value)),
        "mate" => Some(Score::Mate(value)),
        "eval" => Some(Score::Cp(flip_for_black(value, mover).saturating_mul(CP_PER_GBGP_UNIT))),
        "win" => Some(Score::Mate(flip_for_black(value, mover))),
        _ => None,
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
