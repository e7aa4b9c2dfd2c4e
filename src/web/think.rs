//! What the engine says: its lines and its move in a position, and its review of a game.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::Shared;
use super::error::Refusal;
use super::game::GameRequest;
use super::pool::{LONGEST_WORK, Page};
use crate::engine::{Engine, Limits, Line, OptionKind, Report};
use crate::review::{Fields, JsonScore, Reviewer};
use crate::rules::Rules;

const LONGEST_SEARCH: Duration = Duration::from_secs(30);
const MOST_LINES: u8 = 5;
/// For each position, in a game short enough to afford it.
const REVIEW_TIME: Duration = Duration::from_millis(100);

pub(super) fn skills() -> RangeInclusive<i64> {
    let range = Engine::options().iter().find_map(|spec| match spec.kind {
        OptionKind::Spin { min, max, .. } if spec.name == "Skill" => Some(min..=max),
        _ => None,
    });
    range.expect("the engine has a Skill option")
}

/// All options that a request can set, so that none is left over from the request before.
fn options(lines: u8, skill: Option<i64>) -> [(&'static str, i64); 3] {
    [
        ("MultiPV", lines.clamp(1, MOST_LINES).into()),
        ("Skill", skill.unwrap_or(*skills().end())),
        // Or a weak level would make the same mistakes in every game.
        ("Seed", rand::random::<u16>().into()),
    ]
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Search {
    game: GameRequest,
    /// In milliseconds.
    movetime: u64,
    #[serde(default)]
    lines: u8,
    skill: Option<i64>,
}

pub(super) async fn search(
    State(shared): State<Arc<Shared>>,
    Json(request): Json<Search>,
) -> Result<Response, Refusal> {
    let game = request.game.play()?;
    let limits = Limits::movetime(Duration::from_millis(request.movetime).min(LONGEST_SEARCH));
    let work = move |engine: &mut Engine, page: &Page| {
        let rules = game.rules();
        let result = engine.search(&game, &limits, &page.signals, |report| match report {
            Report::Line(line) => send_line(page, rules, &line),
            Report::Error(error) => page.warn([error]),
            Report::Notice(_) => {}
        });
        page.send(&json!({ "bestmove": result.best.map(|mv| rules.move_text(mv)) }));
    };
    shared.engines.stream(&options(request.lines, request.skill), work).await
}

fn send_line(page: &Page, rules: &Rules, line: &Line) {
    let pv: Vec<_> = line.pv.iter().map(|&mv| rules.move_text(mv)).collect();
    let (score, nps) = (JsonScore::from(line.score), line.stats.nps());
    page.send(
        &json!({ "line": { "rank": line.rank, "depth": line.depth, "score": score, "pv": pv, "nps": nps } }),
    );
}

pub(super) async fn review(
    State(shared): State<Arc<Shared>>,
    Json(request): Json<GameRequest>,
) -> Result<Response, Refusal> {
    let whole = request.play()?;
    // A move may take two searches, and a third share is left for what they overrun.
    let share = LONGEST_WORK / (3 * whole.moves().len().max(1)) as u32;
    let limits = Limits::movetime(share.min(REVIEW_TIME));
    let work = move |engine: &mut Engine, page: &Page| {
        for (ply, analysis) in (1..).zip(Reviewer::new(engine, &limits, &page.signals).game(&whole)) {
            page.send(&Fields { ply: Some(ply), ..Fields::new(&analysis) });
            page.warn(analysis.errors);
        }
    };
    shared.engines.stream(&options(1, None), work).await
}

/// Win, draw or loss for each legal move, as far as the tables reach.
pub(super) async fn values(
    State(shared): State<Arc<Shared>>,
    Json(request): Json<GameRequest>,
) -> Result<Response, Refusal> {
    let game = request.play()?;
    let work = move |engine: &mut Engine, page: &Page| {
        let limits = Limits::default();
        let mut reviewer = Reviewer::new(engine, &limits, &page.signals);
        for mv in game.rules().moves(game.position()) {
            if let Some(value) = reviewer.value_of(mv, &game) {
                page.send(&json!({ "move": game.rules().move_text(mv), "value": value.to_string() }));
            }
        }
    };
    shared.engines.stream(&[], work).await
}
