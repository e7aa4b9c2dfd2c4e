//! The engine that a worker holds. Each method answers the request of its name.

use merels::api::{
    self, Fields, GameData, LimitsData, LineData, Pairs, RecordData, SearchData, from_json, to_json,
};
use merels::engine::{EngineOption, Limits, Report, Signals};
use merels::review::{Analysis, Reviewer};
use merels::rules::{Game, Rules};
use merels::web::Backend;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::host::{Host, random_seed};

#[wasm_bindgen]
pub struct Engine {
    engine: merels::engine::Engine,
    host: Host,
    /// Only the static page of the board has one.
    backend: Option<Backend>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Self {
        Self { engine: merels::engine::Engine::with_host(host.clone()), host, backend: None }
    }

    pub fn configure(&mut self, options: &str) -> Result<()> {
        for (name, value) in from_json::<Pairs>(options)?.0 {
            api::set_option(&mut self.engine, &name, &value)?.inspect(|notice| self.host.warn(notice));
        }
        Ok(())
    }

    /// An empty path stands for none. A file that is no pack is refused at once.
    #[wasm_bindgen(js_name = useTables)]
    pub fn use_tables(&mut self, path: &str) -> Result<()> {
        if !path.is_empty() {
            self.describe_pack(path)?;
        }
        // Another file may have come under the same name.
        self.engine.set(EngineOption::TablesPath(None))?;
        Ok(self.engine.set(EngineOption::TablesPath((!path.is_empty()).then(|| path.into()))).map(drop)?)
    }

    #[wasm_bindgen(js_name = newGame)]
    pub fn new_game(&mut self) {
        self.engine.new_game();
    }

    pub fn play(&mut self, game: &str, limits: &str) -> Result<String> {
        let (game, limits) = self.prepare(game, limits)?;
        if limits.is_endless() {
            return Err(JsError::new("play needs a limit: depth, nodes, movetime, clock or mate"));
        }
        self.search(&game, &limits)
    }

    pub fn analyse(&mut self, game: &str, limits: &str) -> Result<String> {
        let (game, limits) = self.prepare(game, limits)?;
        self.search(&game, &limits)
    }

    pub fn review(&mut self, record: &str, limits: &str) -> Result<()> {
        let (game, mut news) = (RecordData::read(record)?.game, News::new(&self.host));
        fetch_assets(&mut self.engine, &self.host, &game)?;
        let limits = from_json::<LimitsData>(limits)?.for_review(&mut self.engine, &game)?;
        for (index, analysis) in
            Reviewer::new(&mut self.engine, &limits, &news.signals.clone()).game(&game).enumerate()
        {
            news.analysis(index, &analysis);
        }
        news.answer(())
    }

    pub fn annotate(&mut self, record: &str, limits: &str) -> Result<String> {
        let (mut record, mut news) = (RecordData::read(record)?, News::new(&self.host));
        fetch_assets(&mut self.engine, &self.host, &record.game)?;
        let limits = from_json::<LimitsData>(limits)?.for_review(&mut self.engine, &record.game)?;
        Reviewer::new(&mut self.engine, &limits, &news.signals.clone())
            .annotate(&mut record, |index, analysis| news.analysis(index, analysis));
        news.answer(to_json(&RecordData::of(record)))
    }

    /// Emits what `merels serve` would send for the route.
    pub fn board(&mut self, route: &str, body: &str) -> Result<()> {
        let host = self.host.clone();
        Ok(self.backend().answer(route, body, &Signals::new(), |text| host.emit(&text))?)
    }

    /// Gives the board these packs, in place of those that it had.
    #[wasm_bindgen(js_name = usePacks)]
    pub fn use_packs(&mut self, paths: Vec<String>) {
        self.backend().use_packs(paths);
    }

    #[wasm_bindgen(js_name = describePack)]
    pub fn describe_pack(&self, path: &str) -> Result<String> {
        Ok(api::describe_pack(&self.engine, path)?)
    }

    fn backend(&mut self) -> &mut Backend {
        self.backend.get_or_insert_with(|| {
            let engine = merels::engine::Engine::with_host(self.host.clone());
            Backend::new(engine, Rules::default(), random_seed())
        })
    }

    fn prepare(&mut self, game: &str, limits: &str) -> Result<(Game, Limits)> {
        let game = GameData::read(game)?;
        fetch_assets(&mut self.engine, &self.host, &game)?;
        let limits = from_json::<LimitsData>(limits)?.for_search(&mut self.engine, &game)?;
        Ok((game, limits))
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Result<String> {
        let mut news = News::new(&self.host);
        let result = self.engine.search(game, limits, &news.signals.clone(), |report| match report {
            Report::Line(line) => self.host.emit(&to_json(&LineData::new(game.rules(), &line))),
            Report::Notice(notice) => self.host.warn(&notice),
            Report::Error(error) => news.fail(&error),
            _ => {}
        });
        news.answer(to_json(&SearchData::new(game.rules(), &result)))
    }
}

/// A request whose assets are yet to come is made again, so it must end before it has any effect.
fn fetch_assets(engine: &mut merels::engine::Engine, host: &Host, game: &Game) -> Result<()> {
    engine.fetch_assets(game.rules());
    if host.lacks_assets() { Err(JsError::new("an asset is yet to come")) } else { Ok(()) }
}

/// What comes up during one request. An error stops it, and becomes its answer.
struct News<'a> {
    host: &'a Host,
    signals: Signals,
    failure: Option<JsError>,
}

impl<'a> News<'a> {
    fn new(host: &'a Host) -> Self {
        Self { host, signals: Signals::new(), failure: None }
    }

    fn fail(&mut self, error: &str) {
        self.failure.get_or_insert_with(|| JsError::new(error));
        self.signals.stop();
    }

    fn analysis(&mut self, index: usize, analysis: &Analysis) {
        analysis.notices.iter().for_each(|notice| self.host.warn(notice));
        match analysis.errors.first() {
            Some(error) => self.fail(error),
            None if analysis.played.is_some() => self.host.emit(&to_json(&Fields::at(analysis, index))),
            None => {}
        }
    }

    fn answer<T>(self, answer: T) -> Result<T> {
        self.failure.map_or(Ok(answer), Err)
    }
}
