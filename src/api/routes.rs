//! The board's routes.

use super::coach::{first_lesson, rate};
use super::collection::collection;
use super::error::Refusal;
use super::import::import;
use super::json::{from_json, to_json};
use super::record::RecordData;
use super::rules::in_force;
use super::setup::Setup;
use super::think::Job;
use super::view::position;
use crate::engine::Signals;
use crate::rules::Rules;
use crate::text::excerpt;

/// What a route gives.
pub enum Answer {
    Json(String),
    Pgn(String),
    /// Work for an engine, which gives lines of JSON.
    Job(Job),
}

/// All that the routes know beside their requests.
#[derive(Clone, Copy, Debug)]
pub struct Routes {
    /// Those of a new page's first game.
    pub rules: Rules,
    pub has_tables: bool,
}

impl Routes {
    /// Answers the JSON `body` of a request to `/api/ROUTE`. `signals` stop the reading of a file.
    pub fn answer(&self, route: &str, body: &str, signals: &Signals) -> Result<Answer, Refusal> {
        Ok(match route {
            "setup" => Answer::Json(to_json(&Setup::new(&self.rules, self.has_tables))),
            "rules" => Answer::Json(to_json(&in_force(from_json(body)?)?)),
            "position" => Answer::Json(to_json(&position(from_json(body)?)?)),
            "import" => Answer::Json(to_json(&import(from_json(body)?, signals)?)),
            "collection" => Answer::Json(to_json(&collection(from_json(body)?, signals)?)),
            "export" => Answer::Pgn(RecordData::read(body)?.to_string()),
            "search" => Answer::Job(Job::search(from_json(body)?)?),
            "review" => Answer::Job(Job::review(from_json(body)?)?),
            "values" => Answer::Job(Job::values(from_json(body)?)?),
            "puzzles" => Answer::Job(Job::puzzles(from_json(body)?)?),
            "explore" => Answer::Job(Job::explore(from_json(body)?)?),
            "report" => Answer::Job(Job::report(from_json(body)?)?),
            "rate" => Answer::Json(to_json(&rate(from_json(body)?))),
            "lesson" => Answer::Json(to_json(&first_lesson())),
            _ => return Err(Refusal::UnknownRoute(excerpt(route))),
        })
    }
}
