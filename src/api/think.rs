//! What the engine says: its lines and its move in a position, its review of a game, the
//! tables' values, and the coach's work.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::analysis::Fields;
use super::coach::{Exploration, ExploreRequest, PuzzlesRequest, ReportRequest, Reporting};
use super::error::Refusal;
use super::game::{GameData, legal_move};
use super::json::to_json;
use super::record::ReviewData;
use super::rules::RulesData;
use super::search::LineData;
use crate::engine::{Engine, EngineOption, Limits, Report, Signals};
use crate::review::Reviewer;
use crate::rules::{Game, Move, Rules};
use crate::search::Skill;
use crate::tables::{Distance, Effort, Value, Wdl, proven_best};

/// The time in which any job is meant to end.
pub const LONGEST_JOB: Duration = Duration::from_secs(60);
const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const UNHURRIED: Duration = Duration::from_millis(500);
const MOST_LINES: u8 = 5;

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

/// A game, of which the moves before the ply `first` are only its past.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ReviewRequest {
    rules: RulesData,
    #[serde(alias = "fen")]
    start: Option<String>,
    moves: Vec<String>,
    first: Option<NonZeroUsize>,
    /// What is known of the position of the last move, if that alone is reviewed.
    answer: Option<AnswerData>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerData {
    value: Wdl,
    moves: Vec<String>,
}

struct ReviewPlan {
    /// The moves before the first to review.
    past: usize,
    answer: Option<(Wdl, Vec<Move>)>,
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
    /// Trouble that does not end the job, such as a damaged table.
    Error {
        error: String,
    },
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
    Review(ReviewPlan),
    Values,
    Puzzles(Box<PuzzlesRequest>),
    Explore(Box<Exploration>),
    Report(Box<Reporting>),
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

    pub(super) fn review(request: ReviewRequest) -> Result<Self, Refusal> {
        let ReviewRequest { rules, start, moves, first, answer } = request;
        let (plies, past) = (moves.len(), first.map_or(0, |first| first.get() - 1));
        if first.is_some() && past >= plies {
            return Err(Refusal::Unfit(format!("first: the game has no ply {}", past + 1)));
        }
        if answer.is_some() && past + 1 != plies {
            return Err(Refusal::Unfit("answer: it is for a review of the last move alone".into()));
        }
        let game = GameData { rules, start, moves }.play()?;
        let read = |AnswerData { value, moves }| {
            let before = Game::from_position(*game.rules(), game.positions()[past]);
            moves
                .iter()
                .map(|text| legal_move(&before, text))
                .collect::<Result<_, _>>()
                .map(|right| (value, right))
        };
        let answer = answer.map(read).transpose()?;
        Ok(Self::new(game, Kind::Review(ReviewPlan { past, answer })))
    }

    /// Win, draw or loss for each legal move, best first, as far as the tables reach.
    pub(super) fn values(request: GameData) -> Result<Self, Refusal> {
        Ok(Self::new(request.play()?, Kind::Values))
    }

    pub(super) fn puzzles(request: PuzzlesRequest) -> Result<Self, Refusal> {
        Ok(Self::new(request.rules.begin(None)?, Kind::Puzzles(Box::new(request))))
    }

    pub(super) fn explore(request: ExploreRequest) -> Result<Self, Refusal> {
        request.read().map(|(game, exploration)| Self::new(game, Kind::Explore(Box::new(exploration))))
    }

    pub(super) fn report(request: ReportRequest) -> Result<Self, Refusal> {
        request.read().map(|(game, reporting)| Self::new(game, Kind::Report(Box::new(reporting))))
    }

    pub(super) fn rules(&self) -> &Rules {
        self.game.rules()
    }

    fn new(game: Game, kind: Kind) -> Self {
        Self { game, kind, lines: 1, skill: Skill::MAX.into() }
    }

    /// Sets all options that a request can, so that none is left over from the request before. With
    /// the same `seed` every time, a weak level would make the same mistakes in every game; but
    /// a review should always be the same.
    pub fn configure(&self, engine: &mut Engine, seed: u64) -> Result<(), Refusal> {
        engine.set_option("Skill", &self.skill.to_string())?;
        engine.set(EngineOption::MultiPv(self.lines.into()))?;
        engine.set(EngineOption::Seed(if matches!(self.kind, Kind::Search(_)) { seed } else { 0 }))?;
        Ok(())
    }

    /// Hands `reply` each event as a line of JSON.
    pub fn run(&self, engine: &mut Engine, signals: &Signals, reply: &mut dyn FnMut(String)) {
        let (game, send) = (&self.game, &mut |event: Event| reply(to_json(&event)));
        match &self.kind {
            Kind::Search(time) => {
                let limits = self.limits(engine, *time, signals);
                search(engine, game, &limits, signals, send);
            }
            Kind::Review(plan) => review(engine, game, plan, signals, send),
            Kind::Values => values(engine, game, signals, send),
            Kind::Puzzles(request) => request.answer(*game.rules(), engine, signals, reply),
            Kind::Explore(exploration) => exploration.answer(game, engine, signals, reply),
            Kind::Report(reporting) => reporting.answer(engine, signals, reply),
        }
        engine.take_table_errors().into_iter().for_each(|error| reply(to_json(&Event::Error { error })));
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

fn review(
    engine: &mut Engine,
    game: &Game,
    plan: &ReviewPlan,
    signals: &Signals,
    send: &mut dyn FnMut(Event),
) {
    let (limits, indices) = (Limits::default(), plan.past..game.moves().len());
    let mut reviewer = Reviewer::new(engine, &limits, signals)
        .within(LONGEST_JOB, indices.len())
        .knowing(plan.answer.clone());
    let analyses = indices.map(|index| (index, reviewer.ply(game, index)));
    for (index, analysis) in analyses.take_while(|_| !signals.is_stopped()) {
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
