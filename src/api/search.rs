//! A search: the engine's options, the limits, and what it finds.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::game::legal_move;
use super::json::Text;
use crate::engine::{Clock, Engine, Limits, Line, Score, SearchResult, Stats};
use crate::review::DEFAULT_NODES;
use crate::rules::{Game, RuleOption, Rules};
use crate::text::excerpt;

/// As [`Engine::set_option`], but refuses what a package takes elsewhere or has no use for.
pub fn set_option(engine: &mut Engine, name: &str, value: &str) -> Result<Option<String>, Refusal> {
    let reason = match name.replace(['_', ' '], "").to_ascii_lowercase().as_str() {
        "multipv" => "is an option of each search, not of the engine",
        "ponder" => "is for GUIs, and has no meaning here",
        _ if RuleOption::find(name).is_some() => "is an option of the board, not of the engine",
        _ => return Ok(engine.set_option(name, value)?),
    };
    Err(Refusal::Unfit(format!("{} {reason}", excerpt(name))))
}

/// These limits, with a default if nothing else would end the search.
pub fn bounded(limits: Limits) -> Limits {
    if limits.is_endless() { Limits { nodes: Some(DEFAULT_NODES), ..limits } } else { limits }
}

/// Times are in milliseconds.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsData {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<f64>,
    pub clock: Option<ClockData>,
    pub mate: Option<u32>,
    pub searchmoves: Option<Vec<String>>,
    pub multipv: Option<Text>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ClockData {
    remaining: f64,
    #[serde(default)]
    increment: f64,
    moves_to_go: Option<u32>,
}

impl LimitsData {
    /// Checks the limits for a search of `game`, and gives `engine` the number of lines.
    pub fn for_search(&self, engine: &mut Engine, game: &Game) -> Result<Limits, Refusal> {
        // The search would ignore illegal moves, and take none for all.
        if self.searchmoves.as_ref().is_some_and(Vec::is_empty) {
            return Err(Refusal::Unfit("the list of moves to choose among is empty".into()));
        }
        let mut limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            movetime: self.movetime.map(|time| duration("movetime", time)).transpose()?,
            clock: self.clock.as_ref().map(ClockData::read).transpose()?,
            mate: self.mate,
            ..Limits::default()
        };
        for text in self.searchmoves.iter().flatten() {
            limits.searchmoves.push(legal_move(game, text)?);
        }
        engine.set_option("MultiPV", self.multipv.as_ref().map_or("1", |lines| &lines.0))?;
        Ok(limits)
    }

    /// The same, for each search of a review.
    pub fn for_review(&self, engine: &mut Engine, game: &Game) -> Result<Limits, Refusal> {
        if self.clock.is_some() || self.mate.is_some() || self.searchmoves.is_some() {
            return Err(Refusal::Unfit("the limits of a review are depth, nodes and movetime".into()));
        }
        self.for_search(engine, game)
    }
}

impl ClockData {
    fn read(&self) -> Result<Clock, Refusal> {
        Ok(Clock {
            remaining: duration("remaining", self.remaining)?,
            increment: duration("increment", self.increment)?,
            moves_to_go: self.moves_to_go,
        })
    }
}

fn duration(name: &str, milliseconds: f64) -> Result<Duration, Refusal> {
    Duration::try_from_secs_f64(milliseconds / 1000.0)
        .map_err(|_| Refusal::Unfit(format!("{name}: {milliseconds} is no number of milliseconds")))
}

fn milliseconds(stats: Stats) -> f64 {
    stats.time.as_micros() as f64 / 1000.0
}

/// `{"cp":12}` or `{"mate":-3}`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JsonScore {
    Cp(i32),
    Mate(i32),
}

impl From<Score> for JsonScore {
    fn from(score: Score) -> Self {
        match score {
            Score::Cp(cp) => Self::Cp(cp),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct LineData {
    rank: usize,
    depth: u32,
    seldepth: u32,
    score: JsonScore,
    pv: Vec<String>,
    nodes: u64,
    time: f64,
    nps: u64,
}

impl LineData {
    pub fn new(rules: &Rules, line: &Line) -> Self {
        Self {
            rank: line.rank,
            depth: line.depth,
            seldepth: line.seldepth,
            score: line.score.into(),
            pv: rules.move_texts(&line.pv),
            nodes: line.stats.nodes,
            time: milliseconds(line.stats),
            nps: line.stats.nps(),
        }
    }

    pub fn all(rules: &Rules, lines: &[Line]) -> Vec<Self> {
        lines.iter().map(|line| Self::new(rules, line)).collect()
    }
}

/// The move that a search has chosen, with its own score and line.
#[derive(Debug, Serialize)]
pub struct SearchData {
    r#move: Option<String>,
    ponder: Option<String>,
    score: Option<JsonScore>,
    depth: u32,
    pv: Vec<String>,
    lines: Vec<LineData>,
    nodes: u64,
    time: f64,
}

impl SearchData {
    pub fn new(rules: &Rules, result: &SearchResult) -> Self {
        // A limited skill need not play the best line.
        let played = result.lines.iter().find(|line| line.pv.first() == result.best.as_ref());
        Self {
            r#move: result.best.map(|mv| rules.move_text(mv)),
            ponder: result.ponder.map(|mv| rules.move_text(mv)),
            score: played.map(|line| line.score.into()),
            depth: played.map_or(0, |line| line.depth),
            pv: rules.move_texts(played.map_or(result.best.as_slice(), |line| &line.pv)),
            lines: LineData::all(rules, &result.lines),
            nodes: result.stats.nodes,
            time: milliseconds(result.stats),
        }
    }
}
