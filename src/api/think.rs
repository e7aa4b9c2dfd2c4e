//! What the engine says: its lines and its move in a position, its review of a game, the
//! tables' values, and puzzles.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::analysis::Fields;
use super::error::Refusal;
use super::game::GameData;
use super::json::to_json;
use super::record::ReviewData;
use super::rules::RulesData;
use super::search::LineData;
use crate::engine::{Engine, EngineOption, Limits, Report, Signals};
use crate::puzzles::{Finder, Puzzle};
use crate::review::Reviewer;
use crate::rules::{Game, Rules};
use crate::search::Skill;
use crate::tables::{Distance, Effort, Value, Wdl, proven_best};

/// The time in which any job is meant to end.
pub const LONGEST_JOB: Duration = Duration::from_secs(60);
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const UNHURRIED: Duration = Duration::from_millis(500);
const MOST_LINES: u8 = 5;
const MOST_PUZZLES: usize = 20;
/// For each position, in a game short enough to afford it.
const REVIEW_TIME: Duration = Duration::from_millis(100);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SearchRequest {
    game: GameData,
    /// In milliseconds.
    movetime: u64,
    #[serde(default)]
    lines: u8,
    skill: Option<i64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzlesRequest {
    #[serde(default)]
    rules: RulesData,
    seed: u64,
    count: usize,
}

/// One line of a job's answer.
#[derive(Serialize)]
#[serde(untagged)]
enum Event<'a> {
    Line {
        line: LineData,
    },
    BestMove {
        bestmove: Option<String>,
    },
    Reviewed {
        #[serde(flatten)]
        fields: &'a Fields,
        review: ReviewData,
    },
    Value {
        r#move: String,
        value: &'static str,
        plies: Option<u32>,
        until: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        spoiled: Option<&'static str>,
    },
    Puzzle {
        puzzle: PuzzleInfo,
    },
    /// Trouble that does not end the job, such as a damaged table.
    Error {
        error: String,
    },
}

#[derive(Serialize)]
struct PuzzleInfo {
    start: String,
    value: &'static str,
    moves: [String; 1],
    line: Vec<String>,
}

impl PuzzleInfo {
    fn new(puzzle @ Puzzle { rules, start, value, line }: &Puzzle) -> Self {
        let moves = [rules.move_text(puzzle.solution())];
        Self { start: rules.fen(start), value: value.name(), moves, line: rules.move_texts(line) }
    }
}

/// A request that needs an engine, with its game checked.
pub struct Job {
    game: Game,
    kind: Kind,
    lines: u8,
    skill: i64,
}

enum Kind {
    Search(Duration),
    Review,
    Values,
    Puzzles { seed: u64, count: usize },
}

impl Job {
    pub(super) fn search(request: SearchRequest) -> Result<Self, Refusal> {
        let time = Duration::from_millis(request.movetime).min(LONGEST_SEARCH);
        let job = Self::new(request.game.play()?, Kind::Search(time));
        Ok(Self {
            lines: request.lines.clamp(1, MOST_LINES),
            skill: request.skill.unwrap_or(job.skill),
            ..job
        })
    }

    pub(super) fn review(request: GameData) -> Result<Self, Refusal> {
        Ok(Self::new(request.play()?, Kind::Review))
    }

    /// Win, draw or loss for each legal move, best first, as far as the tables reach.
    pub(super) fn values(request: GameData) -> Result<Self, Refusal> {
        Ok(Self::new(request.play()?, Kind::Values))
    }

    pub(super) fn puzzles(PuzzlesRequest { rules, seed, count }: PuzzlesRequest) -> Result<Self, Refusal> {
        Ok(Self::new(rules.begin(None)?, Kind::Puzzles { seed, count: count.min(MOST_PUZZLES) }))
    }

    pub(super) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    fn new(game: Game, kind: Kind) -> Self {
        Self { game, kind, lines: 1, skill: Skill::MAX.into() }
    }

    /// Sets all options that a request can, so that none is left over from the request before. With
    /// the same `seed` every time, a weak level would make the same mistakes in every game.
    pub fn configure(&self, engine: &mut Engine, seed: u64) -> Result<(), Refusal> {
        engine.set_option("Skill", &self.skill.to_string())?;
        engine.set(EngineOption::MultiPv(self.lines.into()))?;
        engine.set(EngineOption::Seed(seed))?;
        Ok(())
    }

    /// Hands `reply` each event as a line of JSON.
    pub fn run(&self, engine: &mut Engine, signals: &Signals, reply: &mut dyn FnMut(String)) {
        let send = &mut |event: Event| reply(to_json(&event));
        match self.kind {
            Kind::Search(time) => {
                let limits = self.limits(engine, time, signals);
                search(engine, &self.game, &limits, signals, send);
            }
            Kind::Review => review(engine, &self.game, signals, send),
            Kind::Values => values(engine, &self.game, signals, send),
            Kind::Puzzles { seed, count } => {
                let mut finder = Finder::new(engine, signals);
                let puzzles = finder.in_own_games(*self.game.rules(), seed).take(count);
                puzzles.for_each(|puzzle| send(Event::Puzzle { puzzle: PuzzleInfo::new(&puzzle) }));
            }
        }
        engine.take_table_errors().into_iter().for_each(|error| send(Event::Error { error }));
    }

    /// On a slow device a proof may need more than the move's time. Unless that is short, as it is
    /// when a clock runs low, the top level takes what it needs to keep the value.
    fn limits(&self, engine: &mut Engine, time: Duration, signals: &Signals) -> Limits {
        let is_top_level = self.skill == i64::from(Skill::MAX) && self.lines == 1;
        if !(is_top_level && time >= UNHURRIED && engine.has_tables() && self.game.position().is_placing()) {
            return Limits::movetime(time);
        }
        let ranked = engine.ranked_moves(&self.game, usize::MAX, Effort::Full, signals);
        let best = proven_best(&ranked).map(|(_, value)| value.wdl);
        let keeping = ranked.iter().filter(|(_, verdict)| best.is_some() && verdict.wdl() == best);
        Limits { searchmoves: keeping.map(|&(mv, _)| mv).collect(), ..Limits::movetime(time) }
    }
}

/// The line for a fault that does not end a job.
pub(super) fn trouble(fault: &Refusal) -> String {
    to_json(&Event::Error { error: fault.to_string() })
}

fn search(engine: &mut Engine, game: &Game, limits: &Limits, signals: &Signals, send: &mut dyn FnMut(Event)) {
    let rules = game.rules();
    let result = engine.search(game, limits, signals, |report| match report {
        Report::Line(line) => send(Event::Line { line: LineData::new(rules, &line) }),
        Report::Error(error) => send(Event::Error { error }),
        Report::Notice(_) | Report::CurrentMove { .. } => {}
    });
    send(Event::BestMove { bestmove: result.best.map(|mv| rules.move_text(mv)) });
}

fn review(engine: &mut Engine, game: &Game, signals: &Signals, send: &mut dyn FnMut(Event)) {
    // A move may take two searches and two halves, and a fourth share is left for what they overrun.
    let share = LONGEST_JOB / (4 * game.moves().len().max(1)) as u32;
    let limits = Limits::movetime(share.min(REVIEW_TIME));
    for (index, analysis) in Reviewer::new(engine, &limits, signals).game(game).enumerate() {
        let review = ReviewData::of(game.rules(), analysis.review());
        send(Event::Reviewed { fields: &Fields::at(&analysis, index), review });
        analysis.errors.into_iter().for_each(|error| send(Event::Error { error }));
    }
}

fn values(engine: &mut Engine, game: &Game, signals: &Signals, send: &mut dyn FnMut(Event)) {
    let ranked = engine.ranked_moves(game, usize::MAX, Effort::Full, signals);
    for (mv, value) in ranked.into_iter().filter_map(|(mv, verdict)| Some((mv, verdict.proven()?))) {
        let Value { wdl, distance, spoiled, .. } = value;
        let until = |distance| if matches!(distance, Distance::End(_)) { "end" } else { "progress" };
        send(Event::Value {
            r#move: game.move_text(mv),
            value: wdl.name(),
            plies: distance.map(Distance::plies),
            until: distance.map(until),
            spoiled: spoiled.map(Wdl::name),
        });
    }
}
