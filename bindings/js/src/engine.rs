//! The engine that a worker holds. Each method answers the request of its name.

use merels::engine::{EngineOption, Limits, Report, Signals};
use merels::record::Record;
use merels::review::{Analysis, Reviewer};
use merels::rules::{Game, RuleOption, Rules};
use merels::web::Backend;
use serde::Deserialize;
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use crate::game::Setup;
use crate::host::{Host, random_seed};
use crate::limits::LimitValues;
use crate::record::RecordData;
use crate::{Result, json, report};

/// For each position of a review that names no limit, as in `merels analyse`.
const REVIEW_NODES: u64 = 500_000;

#[wasm_bindgen]
pub struct Engine {
    engine: merels::engine::Engine,
    host: Host,
    /// Only the static page of the board has one.
    backend: Option<Backend>,
}

#[derive(Deserialize)]
struct SearchRequest {
    game: Setup,
    limits: Value,
    multipv: Option<Value>,
}

#[derive(Deserialize)]
struct ReviewRequest {
    record: RecordData,
    limits: Value,
}

#[derive(Deserialize)]
struct BoardRequest {
    route: String,
    body: String,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Self {
        Self { engine: merels::engine::Engine::with_host(host.clone()), host, backend: None }
    }

    pub fn configure(&mut self, options: &str) -> Result<()> {
        for (name, value) in &json::read::<Map<String, Value>>(options)? {
            if name.eq_ignore_ascii_case("MultiPV") {
                return Err(JsError::new("multipv is an option of each search, not of the engine"));
            }
            if RuleOption::find(name).is_some() {
                return Err(JsError::new(&format!("{name} is an option of the board, not of the engine")));
            }
            if let Some(notice) = self.engine.set_option(name, &json::option_text(name, value)?)? {
                self.host.warn(&notice);
            }
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    pub fn play(&mut self, request: &str) -> Result<String> {
        let (game, limits) = self.prepare_search(request)?;
        if limits.is_endless() {
            return Err(JsError::new("play needs a limit: depth, nodes, movetime, clock or mate"));
        }
        self.search(&game, &limits)
    }

    pub fn analyse(&mut self, request: &str) -> Result<String> {
        let (game, limits) = self.prepare_search(request)?;
        self.search(&game, &limits)
    }

    pub fn review(&mut self, request: &str) -> Result<()> {
        let (record, limits) = self.prepare_review(request)?;
        self.judge(&record.game, record.game.moves().len(), &limits).map(drop)
    }

    pub fn annotate(&mut self, request: &str) -> Result<String> {
        let (mut record, limits) = self.prepare_review(request)?;
        // As in `merels analyse`, an unfinished game gets a word on its last position.
        let positions = record.game.moves().len() + usize::from(record.game.outcome().is_none());
        for (index, analysis) in self.judge(&record.game, positions, &limits)?.iter().enumerate() {
            analysis.annotate(&mut record, index);
        }
        Ok(json::write(&RecordData::of(record)))
    }

    /// Emits what `merels serve` would send for the route.
    pub fn board(&mut self, request: &str) -> Result<()> {
        let BoardRequest { route, body } = json::read(request)?;
        let backend = self.backend.get_or_insert_with(|| {
            let engine = merels::engine::Engine::with_host(self.host.clone());
            Backend::new(engine, Rules::default(), random_seed())
        });
        Ok(backend.answer(&route, &body, &Signals::new(), |text| self.host.emit(&text))?)
    }

    fn prepare_search(&mut self, request: &str) -> Result<(Game, Limits)> {
        let SearchRequest { game, limits, multipv } = json::read(request)?;
        let game = game.play()?;
        let limits = json::convert::<LimitValues>(limits)?.read(&game)?;
        self.engine.set_option("MultiPV", &json::option_text("multipv", &multipv.unwrap_or(1.into()))?)?;
        Ok((game, limits))
    }

    fn prepare_review(&mut self, request: &str) -> Result<(Record, Limits)> {
        let ReviewRequest { record, limits } = json::read(request)?;
        let record = record.into_record()?;
        let limits = json::convert::<LimitValues>(limits)?.read(&record.game)?;
        if limits.clock.is_some() || limits.mate.is_some() || !limits.searchmoves.is_empty() {
            return Err(JsError::new("the limits of a review are depth, nodes and movetime"));
        }
        self.engine.set(EngineOption::MultiPv(1))?;
        Ok((record, if limits.is_endless() { Limits::nodes(REVIEW_NODES) } else { limits }))
    }

    /// Analyses the game's first `positions`, or those before a stop, and emits each move's analysis.
    fn judge(&mut self, game: &Game, positions: usize, limits: &Limits) -> Result<Vec<Analysis>> {
        let (signals, mut analyses) = (Signals::new(), Vec::new());
        let mut reviewer = Reviewer::new(&mut self.engine, limits, &signals);
        for index in 0..positions {
            let analysis = reviewer.ply(game, index);
            if let Some(error) = analysis.errors.first() {
                return Err(JsError::new(error));
            }
            if signals.is_stopped() {
                break;
            }
            analysis.notices.iter().for_each(|notice| self.host.warn(notice));
            if analysis.played.is_some() {
                self.host.emit(&json::write(&report::reviewed_move(index + 1, &analysis)));
            }
            analyses.push(analysis);
        }
        Ok(analyses)
    }

    /// Emits each line.
    fn search(&mut self, game: &Game, limits: &Limits) -> Result<String> {
        let (signals, mut failure) = (Signals::new(), None);
        let result = self.engine.search(game, limits, &signals, |news| match news {
            Report::Line(line) => self.host.emit(&json::write(&report::line(game.rules(), &line))),
            Report::Notice(notice) => self.host.warn(&notice),
            Report::Error(error) => {
                failure = Some(JsError::new(&error));
                signals.stop();
            }
            _ => {}
        });
        failure.map_or_else(|| Ok(json::write(&report::search(game.rules(), &result))), Err)
    }
}
